"""Suggestions with the same column name and kind, folded so that they are decided together."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..kinds import KINDS, KINDS_BY_CODE
from ..model.suggestion import Value
from .file import Review, among, to_json
from .query import IS_WORK, Query, quote
from .rows import VALUE, identity

MAX_VARIANTS = 500
_ON_A_COLUMN = "s.column IS NOT NULL AND s.field IS NULL"
# SQLite's lower() is quick, but folds ASCII only.
_COLUMN = "iif(s.column GLOB '*[^ -~]*', fold(s.column), lower(s.column))"


@dataclass(frozen=True)
class Group:
    column: str
    kind: str
    size: int
    left: int
    dissenters: int
    """Members whose tags differ from those of a clear majority."""

    def members(self, within: Query) -> Query:
        query = within.of_kinds(self.kind).where(f"{_ON_A_COLUMN} AND {_COLUMN} = ?", self.column)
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
    spellings: tuple[str, ...]
    """The value as its rows store it, which differs in the order of keys."""

    def among(self, members: Query) -> Query:
        spellings = to_json(self.spellings)
        return members.where(f"{VALUE} IN (SELECT value FROM json_each(?))", spellings)


def _is_clear_majority(largest: int, total: int) -> bool:
    return largest >= 2 and largest * 3 >= total * 2


def find_groups(review: Review, query: Query) -> list[Group]:
    """The groups with at least two members, largest first."""
    source, parameters = query.where(_ON_A_COLUMN).sql()
    # Prose differs in wording as a matter of course, so only other values are compared here.
    prose = among(kind.code for kind in KINDS.values() if kind.is_text)
    sql = f"""SELECT {_COLUMN}, st.kind, iif(st.kind IN {prose}, NULL, {VALUE}),
        count(*), sum({IS_WORK}) {source} GROUP BY 1, 2, 3"""
    sizes: dict[tuple[str, str], dict[object, int]] = defaultdict(lambda: defaultdict(int))
    left: dict[tuple[str, str], int] = defaultdict(int)
    for column, code, stored, size, work in review.db.execute(sql, parameters):
        kind = KINDS_BY_CODE[code]
        sizes[column, kind.name][stored and identity(kind, kind.decode(stored))] += size
        left[column, kind.name] += work
    groups = []
    for key, by_value in sizes.items():
        total, largest = sum(by_value.values()), max(by_value.values())
        dissenters = total - largest if _is_clear_majority(largest, total) else 0
        groups += [Group(*key, total, left[key], dissenters)] if total > 1 else []
    return sorted(groups, key=lambda group: (-group.size, group.column, group.kind))


def find_variants(review: Review, query: Query, group: Group) -> list[Variant]:
    """The commonest of the group's distinct values, commonest first."""
    kind = KINDS[group.kind]
    source, parameters = group.members(query).sql()
    sql = f"""SELECT {VALUE}, count(*), sum({IS_WORK}), min(st.id),
            (SELECT name FROM objects WHERE id = st.object_id)
        {source} GROUP BY 1 ORDER BY 2 DESC, 4 LIMIT {MAX_VARIANTS if kind.is_text else -1}"""
    merged: dict[Hashable, Variant] = {}
    for stored, size, left, id_, table in review.db.execute(sql, parameters).fetchall():
        value = kind.decode(stored)
        key = identity(kind, value)
        met = merged.get(key) or Variant(value, 0, 0, id_, table, False, ())
        merged[key] = met._replace(
            size=met.size + size, left=met.left + left, spellings=(*met.spellings, stored)
        )
    found = sorted(merged.values(), key=lambda each: (-each.size, each.example_id))[:MAX_VARIANTS]
    clear = bool(found) and _is_clear_majority(found[0].size, group.size)
    return [each._replace(dissents=clear and rank > 0) for rank, each in enumerate(found)]
