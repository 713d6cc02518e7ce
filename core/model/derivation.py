"""Where a column's value comes from, and which source wins. The fields are UMF's."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from msgspec.structs import replace

IN_BASE = "intermediate"
"""In place of a candidate's table: the base table, whichever that is."""

_Name = Annotated[str, msgspec.Meta(min_length=1)]


class _Part(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Via(_Part, frozen=True):
    """The base's `source_key` is the lookup's `lookup_key`, whose `target_key` is the source's."""

    lookup_table: _Name
    source_key: _Name
    lookup_key: _Name
    target_key: _Name


class Candidate(_Part, frozen=True):
    table: _Name
    column: str = ""
    expression: str = ""
    priority: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] = 1
    reason: str = ""
    join_filter: str = ""
    table_instance: str = ""
    join_via: Via | None = None
    order_by: list[_Name] = []
    row_filter: str = ""
    select_columns: list[_Name] = []

    @property
    def filters(self) -> list[str]:
        return [each for each in (self.join_filter, self.row_filter) if each]


class Survivorship(_Part, frozen=True):
    strategy: _Name
    explanation: str = ""
    default_value: str | int | float | bool | None = None
    default_condition: str = ""


class Derivation(_Part, frozen=True):
    candidates: list[Candidate] = []
    survivorship: Survivorship | None = None
    strategy: str = ""
    explanation: str = ""
    base_table: str = ""
    """The table that gives the derived one its rows. UMF has it once, in the table's metadata."""

    @property
    def ranked(self) -> list[Candidate]:
        return sorted(self.candidates, key=lambda each: each.priority)

    @property
    def tables(self) -> list[str]:
        named = [self.base_table, *(each.table for each in self.candidates)]
        named += [each.join_via.lookup_table for each in self.candidates if each.join_via]
        return [name for name in dict.fromkeys(named) if name not in ("", IN_BASE)]

    def with_tables(self, rename: Callable[[str], str]) -> "Derivation":
        def renamed(each: Candidate) -> Candidate:
            via = each.join_via
            return replace(
                each,
                table=each.table if each.table == IN_BASE else rename(each.table),
                join_via=via and replace(via, lookup_table=rename(via.lookup_table)),
            )

        base = self.base_table and rename(self.base_table)
        return replace(self, candidates=list(map(renamed, self.candidates)), base_table=base)
