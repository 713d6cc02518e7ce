"""Scoring many tables, on their live state with the accepted comments and keys over it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial

from ..display import counted, some
from ..errors import LakevetError
from ..model.live import ObjectState
from ..parallel import in_parallel
from ..profile import NotScanned, Profiler, TableProfile
from ..profile.options import ProfileOptions, jobs_on
from ..profile.queries import Sample
from ..progress import Progress, silent
from ..prose.weak import weakness
from ..review.accepted import with_accepted
from ..review.measurements import keep_measured
from ..targets.view_restrictions import restrictions_on
from ..warehouse.base import Unavailable
from ..warehouse.reasons import reason_for
from ..warehouse.restrictions import read_restrictions
from ..workbench import Workbench
from .freshness import FRESH_DAYS, freshness
from .keys import foreign_key, unique_keys
from .score import (
    COMPLETENESS,
    CONSISTENCY,
    DOCUMENTATION,
    FRESHNESS,
    KEY_INTEGRITY,
    OF_THE_DATA,
    TOPIC,
    UNIQUENESS,
    Finding,
    Quality,
)
from .subject import Subject
from .values import values

_NOTHING_TO_MEASURE = {
    KEY_INTEGRITY: "it has no primary or foreign key",
    CONSISTENCY: "it has no text, and no time of arrival",
}


def score_tables(
    bench: Workbench,
    states: Sequence[ObjectState],
    options: ProfileOptions,
    fresh_days: int = FRESH_DAYS,
    progress: Progress = silent,
) -> list[Quality]:
    """One for each table, in order. With no review file, no profile is kept."""
    warehouse, review = bench.warehouse(progress), bench.review if bench.has_review else None
    states = with_accepted(review, states) if review else states
    restrictions = restrictions_on(warehouse, states, progress)
    parents = {key.ref_table for state in states for key in state.foreign_keys if key.ref_table}
    restrictions |= read_restrictions(warehouse, parents - restrictions.keys())
    hidden = {
        state.name: "is a metric view" if state.type == "METRIC_VIEW" else why
        for state in states
        if (why := restrictions[state.name].hides(state.columns)) or state.type == "METRIC_VIEW"
    }
    seen = [state for state in states if state.name not in hidden]
    with closing(Profiler(warehouse, review, options).profile(seen, progress)) as outcomes:
        profiles = dict(zip((state.name for state in seen), outcomes, strict=True))
    has_history = not bench.require_address().local

    def score(state: ObjectState) -> Quality:
        name, documented = state.name, _documentation(state)
        if name in hidden:
            return Quality(name, [*_unknown(OF_THE_DATA, f"it {hidden[name]}"), *documented])
        profile: TableProfile | NotScanned = profiles[name]
        if isinstance(profile, NotScanned):
            unread = _unknown(OF_THE_DATA, "it could not be read")
            return Quality(name, [*unread, *documented], error=profile.reason)
        sample = Sample(name, options.sample_rows, profile.drawn_from)
        subject = Subject(warehouse, state, profile, sample, restrictions, has_history)
        found, error = _of_the_data(subject, fresh_days)
        return Quality(name, [*found, *documented], profile.rows, profile.sampled, error)

    jobs = jobs_on(warehouse, options.jobs)
    scored = list(in_parallel(score, states, jobs, "Scoring", progress, warehouse.cancel))
    if review and not review.read_only:
        with review.transaction():
            for each in scored:
                keep_measured(review, TOPIC, each.table, each.score)
    return scored


def _of_the_data(subject: Subject, fresh_days: int) -> tuple[list[Finding], str | None]:
    if not subject.profile.sampled:
        empty = "it has no rows"
        return [Finding(COMPLETENESS, 0, empty), *_unknown(OF_THE_DATA[1:], empty)], None
    tests: list[tuple[Callable[[], Iterator[Finding]], tuple[str, ...]]] = [
        (partial(values, subject), (COMPLETENESS, CONSISTENCY)),
        (partial(unique_keys, subject), (UNIQUENESS,)),
        (partial(freshness, subject, fresh_days), (FRESHNESS,)),
    ]
    for key in subject.state.foreign_keys:
        tests.append((partial(foreign_key, subject, key), (KEY_INTEGRITY,)))
    found, error = [], None
    for test, dimensions in tests:
        try:
            found += list(test())
        except Unavailable:
            raise
        except LakevetError as failure:
            error = reason_for(failure)
            found += _unknown(dimensions, f"a query failed: {error}")
    spoken_of = {each.dimension for each in found}
    found += [Finding(d, None, why) for d, why in _NOTHING_TO_MEASURE.items() if d not in spoken_of]
    return found, error


def _unknown(dimensions: Iterable[str], why: str) -> list[Finding]:
    return [Finding(dimension, None, why) for dimension in dimensions]


def _documentation(state: ObjectState) -> list[Finding]:
    """The table's comment counts as much as all its columns' together."""

    def fault(column: str | None, text: str | None) -> str | None:
        return weakness(state.name, column, text.strip()) if text and text.strip() else "is missing"

    own = fault(None, state.comment)
    found = [Finding(DOCUMENTATION, float(not own), f"the table's comment {own or 'is there'}")]
    if columns := state.columns.values():
        bare = [column.name for column in columns if fault(column.name, column.comment)]
        text = f"no useful comment on {len(bare):,} of {counted(len(columns), 'column')}"
        found += [Finding(DOCUMENTATION, 1 - len(bare) / len(columns), f"{text}: {some(bare)}")]
    return found
