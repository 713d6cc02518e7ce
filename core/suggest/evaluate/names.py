"""Matching the truth's names to the review's."""

from collections import defaultdict

from ...errors import LakevetError
from ...model.names import schema_of
from .truth import Truth


class Names:
    """The truth's short names as the review's full ones. Only the schemas it names are scored."""

    def __init__(self, tables: set[str], truth: Truth) -> None:
        self._by_ending: dict[str, set[str]] = defaultdict(set)
        for table in tables:
            for start in range(3):
                self._by_ending[table.split(".", start)[-1]].add(table)
        self._schemas: set[str] = set()
        for name in (*(truth.primary_keys or ()), *(key.table for key in truth.foreign_keys or ())):
            self.full(name)
        for name in (*truth.pii.columns, *truth.pii.unsure) if truth.pii else ():
            self.column(name)
        for name in truth.domains or ():
            self.full(name)

    def full(self, name: str) -> str:
        first, *others = sorted(self._by_ending.get(name.lower()) or [name.lower()])
        if others:
            raise LakevetError(
                f"The truth's {name} could be {first} or {others[0]}. Add a query such as "
                f"table:{schema_of(first)}.*, or give more of the name."
            )
        if name.lower() in self._by_ending:
            self._schemas.add(schema_of(first))
        return first

    def column(self, name: str) -> str:
        """A column's name can hold dots, so the longest known table is taken."""
        parts = name.lower().split(".")
        for end in range(min(3, len(parts) - 1), 0, -1):
            if (table := ".".join(parts[:end])) in self._by_ending:
                return ".".join([self.full(table), *parts[end:]])
        return name.lower()

    def target(self, name: str) -> str:
        """Of a table, or else of a column."""
        return self.full(name) if name.lower() in self._by_ending else self.column(name)

    def in_scope(self, table: str) -> bool:
        return not self._schemas or schema_of(table) in self._schemas
