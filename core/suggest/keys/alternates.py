"""Unique columns, other than the primary key, that a foreign key may refer to."""

from collections.abc import Iterator, Sequence

from .index import Lead, NameIndex, Shelves
from .lexicon import LABELS, PERIODS, REFERENCES, SEQUENCES
from .table import Column, Table, as_long

_PER_TABLE = 4
_TABLES_PER_COLUMN = 2
_FEWEST_ROWS = 2
_FEWEST_ROWS_UNOWNED = 10
_WEAKEST_LEAD = 0.55
_SHARED = frozenset({"zip", "postal", "post", "postcode"})
"""Many addresses share one, even if a few rows happen not to."""


class Alternates:
    """Each is its table, `keyed_by` the column."""

    def __init__(self, tables: Sequence[Table], index: NameIndex) -> None:
        self._shelves = Shelves()
        self._of = {table.name: _alternates(table, index) for table in tables}
        for table in tables:
            for other in self._of[table.name]:
                self._shelves.put(other, _names(other))

    def of(self, table: Table) -> list[Table]:
        return self._of[table.name]

    def leads(self, child: Table, column: Column, to_tables: Sequence[Lead]) -> list[Lead]:
        """By the unique column's own name, and by the best of the leads `to_tables`."""
        if column.is_quantity or column.is_description:
            return []
        found = list(self._by_name(child, column))
        best: dict[Table, Lead] = {}
        for lead in sorted(to_tables, key=lambda lead: -lead.strength):
            if lead.strength >= _WEAKEST_LEAD and child.key != [column]:
                best.setdefault(lead.parent, lead)
        for parent, strength, reason in list(best.values())[:_TABLES_PER_COLUMN]:
            for other in self.of(parent):
                key = other.key[0]
                if column.counts.filled and (key.is_identifier or as_long(column, key)):
                    # Small numbers fit in either column, so they have to tell the two apart.
                    most = 0.6 if column.family == "integer" else 0.92
                    found.append(Lead(other, min(strength - 0.02, most), reason))
        return found

    def _by_name(self, child: Table, column: Column) -> Iterator[Lead]:
        stem, marker = column.key_name
        for start in range(len(stem)):
            name = "".join(stem[start:])
            # `fk_sku` and `sku_ref` say no more than that they refer to a `sku`.
            entries = [(name, marker), *[(name, None)] * (marker in REFERENCES)]
            for other in (o for e in entries for o in self._shelves.near(child, e, anywhere=False)):
                is_own = other.is_named_by(other.key[0])
                # Of two tables in which a column is unique, only its name tells which owns it.
                if other.name == child.name or (column.counts.commonest == 1 and not is_own):
                    continue
                is_small = other.profile.rows < _FEWEST_ROWS_UNOWNED
                if not is_own and (is_small or not other.key[0].is_identifier):
                    is_enough = other.profile.rows > _FEWEST_ROWS or marker in REFERENCES
                    if is_enough and not start:
                        yield Lead(other, 0.55, "it has that column's name")
                elif start:
                    yield Lead(other, 0.85 if is_own else 0.7, "its name ends with that column's")
                else:
                    yield Lead(other, 1.0 if is_own else 0.8, "it has that column's name")


def _alternates(table: Table, index: NameIndex) -> list[Table]:
    declared = [table.named(key.columns) for key in table.state.unique_keys]
    columns = [key[0] for key in declared if len(key) == 1]
    found = [
        column
        for column in table.columns.values()
        if _is_unique(table, column)
        and column not in columns
        and (column.is_identifier or (column.family == "text" and not column.is_description))
        and not (column.family == "integer" and column.key_name.joined in SEQUENCES - PERIODS)
        and not _is_borrowed(table, column, index)
        and (table.is_named_by(column) or _SHARED.isdisjoint(column.key_name.stem))
    ]
    columns += sorted(found, key=lambda each: (not each.is_identifier, not _is_label(table, each)))
    return [table.keyed_by(each) for each in columns if table.key != [each]][:_PER_TABLE]


def _is_unique(table: Table, column: Column) -> bool:
    counts = column.counts
    is_own_id = column.is_identifier and table.is_named_by(column)
    enough = counts.filled >= max(1 if is_own_id else _FEWEST_ROWS, table.profile.sampled / 2)
    is_distinct = counts.commonest == 1 and not counts.blank
    return column.can_be_key and not column.is_time and enough and is_distinct


def _is_borrowed(table: Table, column: Column, index: NameIndex) -> bool:
    """The `user_id` of `profiles` does not repeat, and is still the key of `users`."""
    owners = index.owners(table, column)
    if table.is_named_by(column):
        return any(len(owner.topic) < len(table.topic) for owner in owners)
    return bool(owners)


def _is_label(table: Table, column: Column) -> bool:
    return table.is_named_by(column) or column.is_label


def _names(other: Table) -> Iterator[tuple[str, str | None]]:
    """What a reference may be called: `sku` for `products.sku`, `depot_code` for `depots.code`."""
    key = other.key[0]
    joined, marker = key.key_name.joined, key.key_name.marker
    if joined and joined not in LABELS:
        yield joined, marker
    if key.is_identifier:
        yield other.topic + joined, marker
