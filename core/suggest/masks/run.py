"""Offering a mask for each sensitive column that has none."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...display import counted, some
from ...kinds.mask import MaskKind, fits
from ...model import sensitivity
from ...model.claim import ClaimResult
from ...model.live import VIEW_TYPES, ColumnState, ObjectState, Unread
from ...model.masks import Function
from ...model.names import catalog_of, is_hive, object_name
from ...model.suggestion import Suggestion
from ...model.target import Target
from ...personal.classify import classify
from ...personal.marks import marks_of, renamed_keys
from ...personal.rulebook import load_rulebook
from ...profile import NotScanned, Profiler
from ...progress import Progress, silent
from ...review.findings import keep_evidence, keep_results, reconsidering
from ...review.refresh import store_live
from ...review.rows import table_rows
from ...review.standing import as_accepted
from ...targets.masks import MASKS, POLICIES, masks_of
from ...targets.read import read_objects
from ...warehouse.functions import no_such_function, read_functions
from ...warehouse.policies import Policies
from ...workbench import Workbench
from ..options import SuggestOptions
from ..report import SuggestReport
from ..survey import Survey
from .starter import name_for, starter_script, type_key

_CLASS_TAGS = {
    "email_address": "email",
    "phone_number": "phone",
    "us_ssn": "national_id",
    "uk_nino": "national_id",
    "iban_code": "bank_account",
    "us_bank_number": "bank_account",
}
"""Databricks' `class.` tags that lakevet's classes call otherwise."""
_LEFT_OUT = {
    "view": "on views, which take no mask",
    "masked": "masked already",
    "policy": "masked by a policy",
    "undecided": "whose sensitivity is not accepted yet",
}


class _Bare(NamedTuple):
    """A sensitive column with no mask, as it is once the accepted tags are written."""

    table: ObjectState
    column: ColumnState

    @property
    def target(self) -> Target:
        return Target(self.table.name, self.column.name)


def suggest_masks(
    bench: Workbench, pattern: str, options: SuggestOptions, progress: Progress = silent
) -> SuggestReport:
    named = {
        key.lower(): [object_name(name, "function", 3) for name in _listed(names)]
        for key, names in bench.settings.masks.items()
    }
    with Survey(bench, "masks", options, progress) as survey:
        masker = _Masker(survey, named)
        masker.offer(list(masker.bare_columns(survey.select(pattern))))
    return survey.report


def _listed(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


class _Masker:
    def __init__(self, survey: Survey, named: dict[str, list[str]]) -> None:
        self.survey, self.report, self.named = survey, survey.report, named
        self.settings = survey.bench.settings
        self.left_out: Counter[str] = Counter()
        self.live: dict[str, ObjectState] = {}

    def _as_accepted(self, state: ObjectState) -> tuple[ObjectState, list[ColumnState], int]:
        """With its accepted tags; its sensitive columns; and how many more are only suggested."""
        review, tags = self.survey.review, self.settings.tags
        rows = table_rows(review, state.name) if review else []
        after, renamed = as_accepted(review, state), renamed_keys(rows)
        found = [
            c for c in after.columns.values() if sensitivity.is_sensitive(c.tags, tags, renamed)
        ]
        marked = marks_of(after, rows, tags).keys() & after.columns.keys()
        return after, found, len(marked) - len(found)

    def bare_columns(self, states: list[ObjectState]) -> Iterator[_Bare]:
        self.report.scanned, wanted = len(states), {}
        for state in states:
            _, columns, undecided = self._as_accepted(state)
            self.left_out["undecided"] += undecided
            if state.type in VIEW_TYPES:
                self.left_out["view"] += len(columns)
            elif columns and not is_hive(state.name):
                wanted[state.target] = (MASKS, POLICIES)
        known = {state.target: state for state in states}.__getitem__
        for live in read_objects(self.survey.warehouse, wanted, self.survey.progress, known):
            if not isinstance(live, ObjectState):
                error = live.error if isinstance(live, Unread) else None
                self.report.not_scanned[live.name] = error or "It is no longer in the catalog."
                self.report.scanned -= 1
                continue
            self.live[live.name] = live
            after, columns, _ = self._as_accepted(live)
            now, then = Policies(live), Policies(after)
            for column in columns:
                if column.name.lower() in masks_of(live):
                    self.left_out["masked"] += 1
                elif now.certainly_masking(column.name) or then.certainly_masking(column.name):
                    self.left_out["policy"] += 1
                else:
                    if doubt := then.doubt(column.name):
                        why = f"Whether a policy masks its columns is unknown. {doubt}"
                        self.report.inconclusive[live.name] = why
                    yield _Bare(after, column)

    def _classes(self, bare: list[_Bare]) -> dict[tuple[str, str], list[str]]:
        """By table and lowercase column. Rows are sampled only if the settings name a class."""
        book, survey, found = load_rulebook(self.settings), self.survey, {}
        if not self.named.keys() & set(book.classes):
            return found
        states = [self.live[name] for name in dict.fromkeys(each.table.name for each in bare)]
        profiler = Profiler(survey.warehouse, survey.review, survey.options, book.probes)
        for state, profile in zip(states, profiler.profile(states, survey.progress), strict=True):
            if isinstance(profile, NotScanned):
                why = f"Its classes come from names alone. {profile.reason}"
                self.report.inconclusive[state.name], profile = why, None
            for column, matches in classify(book, state, profile).items():
                found[state.name, column] = [match.rule.group for match in matches]
        return found

    def _keys(self, column: ColumnState, classes: list[str]) -> list[str]:
        """The settings that speak of the column, the most specific first."""
        tags = self.settings.tags
        marking = {k: v for k, v in column.tags.items() if sensitivity.marks(k, v, tags)}
        theirs = [key.removeprefix("class.") for key in marking if key.startswith("class.")]
        types = [marking.get(tags.type, ""), *marking.values()]
        keys = [*theirs, *(_CLASS_TAGS.get(each, each) for each in theirs), *classes, *types]
        keys.append(type_key(column.type))
        return [key for key in dict.fromkeys(map(str.lower, keys)) if key in self.named]

    def offer(self, bare: list[_Bare]) -> None:
        every = {name for names in self.named.values() for name in names}
        functions = read_functions(self.survey.warehouse.query, every if bare else ())
        classes, offers, to_make = self._classes(bare), [], {}
        lacking: dict[str, list[str]] = {}
        for each in bare:
            table, column = each
            keys = self._keys(column, classes.get((table.name, column.name.lower()), []))
            tried = {name: key for key in reversed(keys) for name in self.named[key]}
            names = [name for key in keys for name in self.named[key]]
            # A function that is missing is a mistake, and a more general one must not hide it.
            name = next((n for n in names if not _misfit(functions.get(n), column)), None)
            if name in functions:
                evidence = f"It is sensitive, and the settings name {name} for {tried[name]}."
                value = {"function": name}
                offers.append(Suggestion(MaskKind.name, each.target, value, evidence=evidence))
                continue
            if name:
                why = no_such_function(name)
            elif names:
                why = _misfit(functions[names[0]], column) or ""
            else:
                why = f"The masks setting names no function for {type_key(column.type)}."
            lacking.setdefault(why, []).append(each.target.label)
            to_make.setdefault(name or name_for(catalog_of(table.name), column.type), column.type)
        self._add(offers)
        report = self.report
        report.failures += [f"No mask for {some(labels)}. {why}" for why, labels in lacking.items()]
        report.script = list(starter_script(to_make, every)) if to_make else []
        report.notes += [
            f"Left out: {counted(self.left_out[key], 'column')} {words}."
            for key, words in _LEFT_OUT.items()
            if self.left_out[key]
        ]

    def _add(self, offers: list[Suggestion]) -> None:
        self.survey.add(offers)
        self.survey.flush()
        if self.report.dry_run or not offers:
            return
        review, tables = self.survey.bench.review, {each.target.name for each in offers}
        store_live(review, (self.live[name] for name in sorted(tables)))
        tested = {(each.target.name, each.target.place): each.value for each in offers}
        rows = [row for name in tables for row in table_rows(review, name, MaskKind.name)]
        rows = [row for row in rows if tested.get((row.target.name, row.target.place)) == row.value]
        with reconsidering(review, rows):
            for row in rows:
                evidence = fits(row.value["function"])
                keep_evidence(review, row, evidence)
                keep_results(review, row, [ClaimResult(MaskKind.noun, True, evidence.text, flag=0)])


def _misfit(function: Function | None, column: ColumnState) -> str | None:
    return function and function.misfit([column.type])
