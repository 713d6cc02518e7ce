"""Whether a comment describes a sibling column. The comments decide it, and no row is read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ...kinds import KINDS
from ...model.claim import ClaimResult
from ...model.names import short_name
from ...prose.claims.naming import Columns, columns_of
from ...prose.claims.sorts import Describes
from ...prose.claims.subject import describes_itself, lean, telling_words
from ..site import Site

_MOST_WEIGHED = 40
"""A word that more columns have points to none of them."""
_LEANS, _TOGETHER = 0.1, 0.5
"""How far each of two comments must lean to the other's column, and both together."""

Comments = Mapping[str, set[str]]


def check_described(site: Site, claims: Sequence[Describes]) -> list[ClaimResult | None]:
    if site.state.type == "METRIC_VIEW":
        return [None] * len(claims)
    comments, saying = defaultdict(set), defaultdict(dict)
    for row in site.rows:
        column = site.state.column(row.target.column or "")
        if column and KINDS[row.kind].is_text and row.value and not row.target.field:
            comments[column.name].add(row.value)
            for word in telling_words(row.value):
                saying[word][column.name] = None
    columns, table, results = columns_of(site.state), short_name(site.state.name), []
    for claim in claims:
        sibling = claim.sibling
        if claim.sure != "yes" and not _is_displaced(claim, comments, table):
            near = [columns.having.get(word, ()) for word in telling_words(claim.words)]
            near += [saying.get(word, ()) for word in columns.terms[claim.column or ""]]
            others = {name for names in near if len(names) <= _MOST_WEIGHED for name in names}
            sibling = _swapped_with(claim, others | {sibling}, comments, columns)
        found = f"the words fit {sibling} instead"
        results.append(
            ClaimResult("describes this column", False, found, claim.span) if sibling else None
        )
    return results


def _is_displaced(claim: Describes, comments: Comments, table: str) -> bool:
    """A sibling that has a fitting comment of its own was not swapped with this column."""
    column, theirs = claim.column or "", comments.get(claim.sibling, set())
    return claim.sure == "unless described" and (
        not theirs
        or not theirs.isdisjoint(comments.get(column, ()))
        or not all(describes_itself(text, claim.sibling, column, table) for text in theirs)
    )


def _swapped_with(claim: Describes, others: set[str], comments: Comments, columns: Columns) -> str:
    """The sibling, if any, with which an exchange of comments would suit both columns best."""
    column, gains = claim.column or "", [(0.0, "")]
    for other in (others & comments.keys()) - {column}:
        if (ours := lean(claim.words, column, other, columns)) > _LEANS:
            back = min(lean(text, other, column, columns) for text in comments[other])
            if min(ours, back) > _LEANS and ours + back >= _TOGETHER:
                gains.append((ours + back, other))
    return max(gains)[1]
