"""Suggestions with the same column name and kind, folded so that they are decided together."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..changes import CHANGES
from ..model.suggestion import KINDS, Kind, Value
from ..review.file import Review
from ..review.query import Query, quote
from ..review.rows import KIND_CODES, VALUE, decode_value, encode_value
from ..review.select import IS_WORK

MAX_VARIANTS = 500
# SQLite's lower() is quick, but folds ASCII only.
_COLUMN = "iif(s.column GLOB '*[^ -~]*', fold(s.column), lower(s.column))"


@dataclass(frozen=True)
class Group:
    column: str
    kind: Kind
    size: int
    left: int
    dissenters: int
    """Members whose tags differ from those of a clear majority."""

    def members(self, within: Query) -> Query:
        query = within.where(f"st.kind = ? AND {_COLUMN} = ?", KIND_CODES[self.kind], self.column)
        terms = f"kind:{self.kind} column:{quote(self.column)}"
        return replace(query, text=terms if within.text == "all" else f"{within.text} {terms}")


class Variant(NamedTuple):
    """One of a group's distinct values."""

    value: Value
    size: int
    left: int
    example_id: int
    example_table: str
    dissents: bool

    def among(self, members: Query, kind: Kind) -> Query:
        return members.where(f"{VALUE} = ?", encode_value(kind, self.value))


def _is_clear_majority(largest: int, total: int) -> bool:
    return largest >= 2 and largest * 3 >= total * 2


def find_groups(review: Review, query: Query) -> list[Group]:
    """Those with at least two members, largest first."""
    source, parameters = query.where("s.column IS NOT NULL").sql()
    # Comments differ in wording as a matter of course, so only tags are compared here.
    sql = f"""SELECT {_COLUMN}, st.kind, iif(st.kind = {KIND_CODES["comment"]}, NULL, {VALUE}),
        count(*), sum({IS_WORK}) {source} GROUP BY 1, 2, 3"""
    sizes: dict[tuple[str, Kind], dict[object, int]] = defaultdict(lambda: defaultdict(int))
    left: dict[tuple[str, Kind], int] = defaultdict(int)
    for column, code, stored, size, work in review.db.execute(sql, parameters):
        kind = KINDS[code]
        meaning = stored and frozenset(CHANGES[kind].slots(decode_value(kind, stored)).items())
        sizes[column, kind][meaning] += size
        left[column, kind] += work
    groups = []
    for key, by_value in sizes.items():
        total, largest = sum(by_value.values()), max(by_value.values())
        dissenters = total - largest if _is_clear_majority(largest, total) else 0
        groups += [Group(*key, total, left[key], dissenters)] if total > 1 else []
    return sorted(groups, key=lambda group: (-group.size, group.column, group.kind))


def find_variants(review: Review, query: Query, group: Group) -> list[Variant]:
    """The commonest of the group's distinct values, commonest first."""
    source, parameters = group.members(query).sql()
    sql = f"""SELECT {VALUE}, count(*), sum({IS_WORK}), min(st.id),
            (SELECT name FROM tables WHERE id = st.table_id)
        {source} GROUP BY 1 ORDER BY 2 DESC, 4 LIMIT {MAX_VARIANTS}"""
    found = review.db.execute(sql, parameters).fetchall()
    clear = bool(found) and _is_clear_majority(found[0][1], group.size)
    return [
        Variant(decode_value(group.kind, stored), size, left, id_, table, clear and rank > 0)
        for rank, (stored, size, left, id_, table) in enumerate(found)
    ]
