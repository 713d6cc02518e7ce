"""Testing what comments state against a table, in at most four queries. Only counts come back."""

import re
from collections.abc import Sequence

from ...kinds import KINDS
from ...model.claim import ClaimResult
from ...prose.claims import sorts
from ...prose.claims.sorts import Stated
from ...sql.text import identifier_problem
from ..site import Site
from . import relations, shapes, values
from .measure import Column, Measure, Verdict
from .references import named
from .scan import Scan, verdicts

_MOST_SEARCHED = 50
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
        scan = Scan(site)
        measures = {n: found for n, claim in enumerate(claims) if (found := _measure(site, claim))}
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


def _has_other_key(site: Site, column: str) -> bool:
    return any(
        KINDS[row.kind].is_text
        and (row.target.column or column).lower() != column.lower()
        and re.search(r"(?i)\b(?:primary key|pk)\b", row.value)
        for row in site.rows
    )


def _measure(site: Site, claim: Stated) -> Measure | None:
    def columns(*names: str) -> list[Column]:
        """All of them, or none."""
        found = [site.state.column(name) for name in names if not identifier_problem(name)]
        usable = [Column(each) for each in found if each]
        return usable if len(usable) == len(names) else []

    own = claim.column or ""
    match claim:
        case sorts.Names(anywhere=True, loose=False):
            shown = (c.name for c in site.state.columns.values())
            shown = (name for name in shown if name.lower() not in site.restriction.masked)
            texts = [each for name in shown for each in columns(name) if each.is_text]
            return values.occurs(claim.target or "", texts[:_MOST_SEARCHED]) if texts else None
        case sorts.Unique(is_key=True) if _has_other_key(site, own):
            return None
        case sorts.Unique() if found := columns(*claim.columns):
            return values.unique(claim, found)
        case sorts.Ordering() if found := columns(own, claim.other):
            return relations.ordering(claim, *found)
        case sorts.Formula() if found := columns(own, *relations.operands(claim.equals)):
            return relations.formula(claim, found[0], {each.name: each for each in found[1:]})
    measure = _OF_ONE_COLUMN.get(type(claim))
    return measure(claim, *found) if measure and (found := columns(own)) else None
