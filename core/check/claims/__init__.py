"""Testing what comments state against a table, in at most four queries. Only counts come back."""

import re
from collections.abc import Sequence
from functools import cached_property

from ...kinds import KINDS
from ...model.claim import ClaimResult
from ...prose.claims import sorts
from ...prose.claims.sorts import Stated
from ..site import Site
from . import relations, shapes, values
from .measure import Column, Measure, Verdict
from .references import named
from .scan import Scan, verdicts

_MOST_SEARCHED = 50
_KEY = re.compile(r"(?i)\b(?:primary key|pk)\b")
_OF_ONE_COLUMN = {
    sorts.Nulls: values.nulls,
    sorts.OneOf: values.one_of,
    sorts.Examples: values.examples,
    sorts.DistinctCount: values.distinct_count,
    sorts.Range: values.bounds,
    sorts.Period: values.period,
    sorts.Format: shapes.shape,
    sorts.StoredAs: shapes.stored_as,
    sorts.Holds: shapes.holds,
}


def check_stated(site: Site, claims: Sequence[Stated]) -> list[ClaimResult | None]:
    results: dict[int, ClaimResult | None] = {}
    if site.state.type != "METRIC_VIEW":  # which has no rows of its own
        table = _Table(site, scan := Scan(site))
        measures = {n: found for n, claim in enumerate(claims) if (found := _measure(table, claim))}
        for (n, measure), verdict in zip(
            measures.items(), verdicts(site, scan, [*measures.values()]), strict=True
        ):
            results[n] = verdict and _result(claims[n], measure.claim, verdict)
        names = {n: claim for n, claim in enumerate(claims) if isinstance(claim, sorts.Names)}
        for n, outcome in zip(names, named(site, scan, [*names.values()]), strict=True):
            is_value = names[n].anywhere and results.get(n)
            results[n] = _result(claims[n], *outcome) if outcome and not is_value else None
    return [results.get(n) for n in range(len(claims))]


def _result(claim: Stated, label: str, verdict: Verdict) -> ClaimResult | None:
    if claim.loose and not verdict.holds:
        return None
    return ClaimResult(label, verdict.holds, verdict.found, claim.span)


class _Table:
    """What several claims may ask of all the columns, worked out once."""

    def __init__(self, site: Site, scan: Scan) -> None:
        self.site, self.columns = site, scan.columns

    @cached_property
    def called_keys(self) -> set[str]:
        return {
            row.target.column.lower()
            for row in self.site.rows
            if row.target.column and KINDS[row.kind].is_text and _KEY.search(row.value)
        }

    @cached_property
    def texts(self) -> Sequence[Column]:
        masked = self.site.restriction.masked
        shown = (each for key, each in self.columns.items() if key not in masked)
        return [each for each in shown if each.is_text][:_MOST_SEARCHED]


def _measure(table: _Table, claim: Stated) -> Measure | None:
    def columns(*names: str) -> list[Column]:
        """All of them, or none."""
        usable: list[Column] = [each for name in names if (each := table.columns.get(name.lower()))]
        return usable if len(usable) == len(names) else []

    own = claim.column or ""
    match claim:
        case sorts.Names(anywhere=True, loose=False):
            return values.occurs(claim.target or "", table.texts) if table.texts else None
        case sorts.Unique(is_key=True) if any(key != own.lower() for key in table.called_keys):
            return None
        case sorts.Unique() if found := columns(*claim.columns):
            return values.unique(claim, found)
        case sorts.Ordering() if found := columns(own, claim.other):
            return relations.ordering(claim, *found)
        case sorts.Formula() if found := columns(own, *relations.operands(claim.equals)):
            return relations.formula(claim, found[0], {each.name: each for each in found[1:]})
    measure = _OF_ONE_COLUMN.get(type(claim))
    return measure(claim, *found) if measure and (found := columns(own)) else None
