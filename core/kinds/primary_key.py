"""A table's primary key, and the NOT NULL that its columns need first."""

from collections.abc import Hashable
from typing import Any

import msgspec

from ..display import counted
from ..model.flags import NO_FLAGS, Flag
from ..model.live import Key, Lookup, ObjectState, column_set
from ..model.names import constraint_name
from ..model.suggestion import Proposal, Value
from ..model.target import Target
from ..model.write import Request, Write
from ..settings import Settings
from ..sql.text import identifier, identifiers, qualified
from ..targets.base import Part
from ..targets.read import COLUMNS
from .base import Ask, Assessment, Evidence, Facet, Restrictions, invalid
from .key import IN_THE_DATA, KEY, KeyKind, adding, cannot_carry, columns_problem, names_in, shaped
from .key_trial import is_blank, totals, weighed


class NullableFacet(Facet):
    name = "nullable"
    is_provisional = True
    """NOT NULL is enforced, so it must not outlive a key that failed."""

    def part(self, object_: Target, write: Write) -> Part:
        return COLUMNS

    def held(self, state: ObjectState, write: Write) -> Any:
        return state.columns[(write.column or "").lower()].nullable

    def put(self, state: ObjectState, write: Write) -> None:
        state.columns[(write.column or "").lower()].nullable = write.after

    def step(self, write: Write, type_: str) -> tuple[int, Hashable]:
        return 70, write.column

    def request(self, object_: Target, type_: str, writes: list[Write]) -> Request:
        column = f"{qualified(object_.name)} ALTER COLUMN {identifier(writes[0].column or '')}"
        return f"ALTER TABLE {column} {'DROP' if writes[0].after else 'SET'} NOT NULL"

    def scans_rows(self, write: Write) -> bool:
        return not write.after

    def anchor(self, state: ObjectState, write: Write) -> str | None:
        key = state.primary_key
        if key and (write.column or "").lower() in column_set(key.columns):
            return f"The primary key {key.name} needs its NOT NULL."
        return None


NULLABLE = NullableFacet()


class _Shape(msgspec.Struct, forbid_unknown_fields=True):
    columns: list[str]


def _nullable(proposal: Proposal, state: ObjectState) -> list[str]:
    """The key's columns that are not known to be NOT NULL, as the catalog spells them."""
    found = ((name, state.column(name)) for name in proposal.value["columns"])
    return [state.spelling(name) for name, column in found if not column or column.nullable]


class PrimaryKeyKind(KeyKind):
    name, code, noun = "pk", 4, "primary key"
    guide = "The primary key: the columns that tell one row from another."
    facets = (NULLABLE, KEY)
    is_offered = True

    def normalise(self, value: object) -> Value:
        return shaped(value, _Shape, '{"columns": ["id"]}')

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        return {"pk": column_set(value["columns"])}

    def live(self, proposal: Proposal, state: ObjectState) -> Value:
        return state.primary_key and {"columns": state.primary_key.columns}

    def refusal(self, proposal: Proposal) -> str | None:
        return columns_problem(proposal.target.name, proposal.value["columns"])

    def check(
        self, proposal: Proposal, state: ObjectState, lookup: Lookup, settings: Settings
    ) -> Assessment:
        if unfit := cannot_carry(state, proposal.value["columns"]):
            return unfit
        if state.primary_key:
            held = ", ".join(state.primary_key.columns)
            return invalid(f"The table has the primary key ({held}); a live key is never replaced.")
        return Assessment(Flag.NOT_NULL if _nullable(proposal, state) else NO_FLAGS)

    def test(self, proposal: Proposal, query: Ask, restrictions: Restrictions) -> Evidence:
        [side] = self.sides(proposal)
        rows, nulls, distinct = totals(
            query,
            qualified(side.table),
            "count(*)",
            f"count(CASE WHEN {is_blank(map(identifier, side.columns))} THEN 1 END)",
            f"count(DISTINCT {identifiers(side.columns)})",  # which leaves out those with a null
        )
        duplicates = rows - nulls - distinct
        counts = {"rows": rows, "nulls": nulls, "duplicates": duplicates}
        found = f"{counted(duplicates, 'duplicate')} and {counted(nulls, 'null')}"
        found += f" in {counted(rows, 'row')}."
        if nulls or duplicates:
            evidence = Evidence(f"It cannot be a primary key: {found}", Flag.INVALID, False, counts)
        else:
            evidence = Evidence(IN_THE_DATA + found, NO_FLAGS, True, counts)
        return weighed(evidence, found, [side], restrictions)

    def writes(
        self, row: int, proposal: Proposal, state: ObjectState, lookup: Lookup
    ) -> list[Write]:
        columns = list(map(state.spelling, proposal.value["columns"]))
        first = [
            Write(row, NULLABLE.name, c, None, True, False) for c in _nullable(proposal, state)
        ]
        return [*first, adding(row, Key(constraint_name(self.name, state.name, columns), columns))]

    def surprise(self, proposal: Proposal, seen: ObjectState, state: ObjectState) -> str | None:
        shown = column_set(_nullable(proposal, seen))
        unseen = [name for name in _nullable(proposal, state) if name.lower() not in shown]
        return f"{unseen[0]} became nullable after the decision." if unseen else None

    def prepares(self, proposal: Proposal) -> set[Hashable]:
        return {(NULLABLE.name, name, None) for name in column_set(proposal.value["columns"])}

    def summary(self, value: Value) -> str:
        return f"({', '.join(value['columns'])})"

    def text(self, value: Value) -> str:
        return f"primary key {self.summary(value)}"

    def to_words(self, value: Value, settings: Settings) -> str:
        return ", ".join(value["columns"])

    def from_words(self, words: str, like: Value, settings: Settings) -> Value:
        return {"columns": names_in(words)}
