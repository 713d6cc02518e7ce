"""What other features ask of the PII rules."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ..errors import LakevetError
from ..model import sensitivity
from ..model.live import ObjectState
from ..profile import ColumnProfile, NotScanned, Probe, Profiler, TableProfile, family_of
from ..profile.options import ProfileOptions
from ..progress import Progress, silent
from ..settings import Settings
from ..workbench import Workbench
from .births import could_be_births
from .classify import classify
from .rule import Rule
from .rulebook import Rulebook, load_rulebook

_FREE_TEXT_LENGTH = 40


class ClassColumns(NamedTuple):
    columns: dict[str, list[str]]
    """Table to its columns of the class, as stored; tables with none are left out."""
    not_scanned: dict[str, str]
    """Table to reason. These were judged by their names alone."""


def pii_probes(settings: Settings) -> list[Probe]:
    """Profile with these for `sensitive_looking` to see the values' classes too."""
    return load_rulebook(settings).probes


def sensitive_looking(
    settings: Settings, state: ObjectState, columns: Iterable[str], profile: TableProfile | None
) -> set[str]:
    """Those of the columns, in lowercase, whose values must not be shown to a model.

    It errs towards yes. Beside what a scan would tag, that is: a live sensitivity tag, a name that
    only mentions something personal, a single personal value, and free text or nested values, which
    can hold anything. With no profile, only names and tags are judged. Each call judges the whole
    table, so ask for all its columns at once.
    """
    book, keys = load_rulebook(settings), {column.lower() for column in columns}
    counted = profile.columns if profile else {}
    has_sign = cache(lambda: any(_is_telling(book, counts) for counts in counted.values()))

    def by_itself(key: str) -> bool:
        found, counts = state.column(key), counted.get(key, ColumnProfile())
        if found is None or sensitivity.is_sensitive(found.tags, settings.tags):
            return True
        if family_of(found.type) in ("nested", "binary", "other"):
            return True
        rules = list(filter(_is_guarded, book.bearing_on(found.name, None, counts.matches)))
        return (
            any(book.namings[rule.name].is_mentioned(found.name) for rule in rules)
            or (counts.mean_length or 0) > _FREE_TEXT_LENGTH
            or any(rule.name in counts.matches for rule in rules if not rule.is_statistical)
            or could_be_births(counts)
            or (any(_needs_only_a_neighbour(rule, counts) for rule in rules) and has_sign())
        )

    if (found := set(filter(by_itself, keys))) == keys:
        return found
    matches = classify(book, state, profile)
    return found | {key for key in keys - found if any(_is_guarded(m.rule) for m in matches[key])}


def _is_guarded(rule: Rule) -> bool:
    return rule.private or rule.type != sensitivity.NOT_SENSITIVE


def _needs_only_a_neighbour(rule: Rule, counts: ColumnProfile) -> bool:
    beside = rule.beside
    return bool(beside and not beside.unnamed and rule.is_borne_out(counts, beside.enough))


def _is_telling(book: Rulebook, counts: ColumnProfile) -> bool:
    """Whether the values alone are personal."""
    return any(
        rule.type != sensitivity.NOT_SENSITIVE and rule.is_borne_out(counts, rule.enough)
        for rule in book.bearing_on("", None, counts.matches)
    )


def columns_of_class(
    bench: Workbench, name: str, states: Sequence[ObjectState], progress: Progress = silent
) -> ClassColumns:
    """The columns that belong to a class such as `email`, by their names or their values."""
    book = load_rulebook(bench.settings)
    if name not in book.classes:
        raise LakevetError(f"There is no class {name!r}. There are: {', '.join(book.classes)}.")
    review = bench.review if bench.has_review else None
    profiler = Profiler(bench.warehouse(progress), review, ProfileOptions(), book.probes)
    found = ClassColumns({}, {})
    for state, profile in zip(states, profiler.profile(states, progress), strict=True):
        if isinstance(profile, NotScanned):
            found.not_scanned[state.name], profile = profile.reason, None
        for column, matches in classify(book, state, profile).items():
            if any(match.rule.group == name for match in matches):
                found.columns.setdefault(state.name, []).append(state.spelling(column))
    return found
