"""A foreign key. One whose parent has no primary key brings a suggestion for that."""

import re
from collections.abc import Callable, Hashable

import msgspec

from ..display import counted
from ..errors import LakevetError
from ..model.flags import BLOCKING, NO_FLAGS, Flag, Status
from ..model.live import Absent, Key, Lookup, ObjectState, column_set, state_or_blank
from ..model.names import constraint_name, short_name, table_name
from ..model.row import Row
from ..model.suggestion import Proposal, Value
from ..model.target import Target
from ..model.write import Write
from ..settings import Settings
from .base import Ask, Assessment, Evidence, Restrictions, Rows, Side, Wait, invalid
from .key import IN_THE_DATA, KEY, KeyKind, adding, cannot_carry, columns_problem, names_in, shaped
from .key_trial import grouped, is_blank, totals, weighed
from .primary_key import PrimaryKeyKind
from .tag import REFERENCE_TAG, TagKind

PARENT_KEY = "lakevet parent key"
_WORDS = re.compile(r"(.+?)(?:->|→)([^()]+)\(([^()]+)\)")


class _Shape(msgspec.Struct, forbid_unknown_fields=True):
    columns: list[str]
    ref_table: str
    ref_columns: list[str]


def _parent(value: Value) -> Target:
    return Target(value["ref_table"])


class ForeignKeyKind(KeyKind):
    name, code, noun = "fk", 5, "foreign key"
    guide = "A foreign key, as in: order_id -> shop.sales.orders (id)"
    facets = (KEY,)

    def normalise(self, value: object) -> Value:
        example = '{"columns": ["a_id"], "ref_table": "c.s.a", "ref_columns": ["id"]}'
        return self.renamed(shaped(value, _Shape, example), str)

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        pairs = zip(value["columns"], value["ref_columns"], strict=False)
        folded = frozenset((child.lower(), parent.lower()) for child, parent in pairs)
        return {("fk", column_set(value["columns"])): (value["ref_table"], folded)}

    def arena(self, proposal: Proposal) -> Hashable:
        return column_set(proposal.value["columns"])

    def depends_on(self, value: Value) -> tuple[Target, ...]:
        return (_parent(value),)

    def renamed(self, value: Value, rename: Callable[[str], str]) -> Value:
        return value | {"ref_table": table_name(rename(value["ref_table"]))}

    def live(self, proposal: Proposal, state: ObjectState) -> Value:
        wanted = column_set(proposal.value["columns"])
        for key in state.foreign_keys:
            if column_set(key.columns) == wanted:
                return {name: getattr(key, name) for name in _Shape.__struct_fields__}
        return None

    def refusal(self, proposal: Proposal) -> str | None:
        table, key = proposal.target.name, proposal.value
        columns, parent, ref_columns = key["columns"], key["ref_table"], key["ref_columns"]
        if len(columns) != len(ref_columns):
            return "A foreign key names as many columns as it references."
        if parent == table and columns and column_set(columns) == column_set(ref_columns):
            return "A column cannot reference itself."
        return columns_problem(table, columns) or columns_problem(parent, ref_columns)

    def check(
        self, proposal: Proposal, state: ObjectState, lookup: Lookup, settings: Settings
    ) -> Assessment:
        key = proposal.value
        if unfit := cannot_carry(state, key["columns"]):
            return unfit
        if live := self.live(proposal, state):
            return invalid(
                f"These columns already reference {live['ref_table']}; "
                "a live key is never replaced."
            )
        parent = lookup(_parent(key))
        if isinstance(parent, Absent):
            return Assessment(
                Flag.MISSING, f"The parent table {parent.name} is not in the catalog."
            )
        if not isinstance(parent, ObjectState):
            return Assessment(Flag.UNREAD)
        # A materialized view takes no new key, but can declare one in its definition.
        if not parent.unique_key_on(key["ref_columns"]):
            if unfit := cannot_carry(parent, key["ref_columns"]):
                return unfit
            if parent.primary_key:
                held = ", ".join(parent.primary_key.columns)
                return invalid(
                    f"The primary key of {parent.name} is ({held}), which is never replaced."
                )
        for child_name, parent_name in zip(key["columns"], key["ref_columns"], strict=True):
            child, target = state.columns[child_name.lower()], parent.columns[parent_name.lower()]
            if child.type != target.type:
                return invalid(
                    f"{child.name} is {child.type} but {short_name(parent.name)}.{target.name} "
                    f"is {target.type}; a foreign key needs the same type."
                )
        return Assessment()

    def sides(self, proposal: Proposal) -> list[Side]:
        key = proposal.value
        return [*super().sides(proposal), Side(key["ref_table"], key["ref_columns"])]

    def test(self, proposal: Proposal, query: Ask, restrictions: Restrictions) -> Evidence:
        child, parent = self.sides(proposal)
        keys = [f"lakevet_{n}" for n in range(len(child.columns))]
        children, parents = (grouped(*side, with_blank=False) for side in (child, parent))
        rows, nulls, unmatched, repeats = totals(
            query,
            f"({children}) c LEFT JOIN ({parents}) p USING ({', '.join(keys)})",
            "sum(c.lakevet_rows)",
            f"sum(CASE WHEN {is_blank(keys)} THEN c.lakevet_rows END)",
            "sum(CASE WHEN p.lakevet_rows IS NULL THEN c.lakevet_rows END)",
            "sum(CASE WHEN p.lakevet_rows > 1 THEN 1 END)",
        )
        orphans = unmatched - nulls
        counts = {"rows": rows, "nulls": nulls, "orphans": orphans, "parent_duplicates": repeats}
        found = (
            f"{counted(orphans, 'orphan')} and {counted(nulls, 'null')} in {counted(rows, 'row')}."
        )
        found += f" The parent repeats {counted(repeats, 'referenced value')}." * bool(repeats)
        flags = Flag.ORPHANS if orphans else NO_FLAGS
        evidence = Evidence(IN_THE_DATA + found, flags, not (orphans or repeats), counts)
        return weighed(evidence, found, [child, parent], restrictions)

    def doubted(
        self, proposal: Proposal, evidence: Evidence, state: ObjectState, query: Ask
    ) -> Evidence | None:
        from .chance import by_chance, is_named_as_key  # which loads the reading of comments

        if not (doubt := by_chance(state, proposal.value, query)):
            return None
        text, counts = f"{evidence.text} {doubt}", evidence.counts | {"chance": doubt}
        is_likely = is_named_as_key(proposal.value["columns"][0])
        return Evidence(text, evidence.flags if is_likely else Flag.INCONCLUSIVE, is_likely, counts)

    def as_tags(self, proposal: Proposal) -> list[Proposal]:
        table, key = proposal.target.name, proposal.value
        return [
            Proposal(
                TagKind.name, Target(table, child), {REFERENCE_TAG: f"{key['ref_table']}.{to}"}
            )
            for child, to in zip(key["columns"], key["ref_columns"], strict=False)
        ]

    def need(self, value: Value) -> str:
        return repr(sorted(column_set(value["ref_columns"])))

    def offer(self, rows: Rows, dependants: list[Row]) -> None:
        """Suggest the keys that these children need, and withdraw those that none needs now."""
        state = rows.state
        # A reference to some other unique column is no reason to doubt a suggested primary key.
        suggested = [
            column_set(row.value["columns"])
            for row in rows.rows
            if row.kind == PrimaryKeyKind.name
            and row.source != PARENT_KEY
            and row.status in (Status.PENDING, Status.ACCEPTED)
            and not row.flags & BLOCKING
        ]
        children = [
            child
            for child in dependants
            if (not suggested or column_set(child.value["ref_columns"]) in suggested)
            and not (
                state and (state.primary_key or state.unique_key_on(child.value["ref_columns"]))
            )
        ]
        needed = {column_set(child.value["ref_columns"]) for child in children}
        for row in rows.rows:
            unwanted = row.source == PARENT_KEY and column_set(row.value["columns"]) not in needed
            if unwanted and row.status is Status.PENDING and row.edit is None:
                rows.move(row, Status.SUPERSEDED)
        if state is None:
            return
        for child in children:
            columns = list(map(state.spelling, child.value["ref_columns"]))
            proposal = Proposal(PrimaryKeyKind.name, rows.target, {"columns": columns})
            why = f"A foreign key of {short_name(child.target.name)} needs it."
            row = rows.derive(proposal, PARENT_KEY, why)
            if row.status is Status.SUPERSEDED and row.successor is None:
                rows.move(row, Status.PENDING)

    def waits_for(self, proposal: Proposal, lookup: Lookup) -> Wait | None:
        parent, columns = lookup(_parent(proposal.value)), proposal.value["ref_columns"]
        if isinstance(parent, ObjectState) and not parent.unique_key_on(columns):
            why = f"{parent.name} has no primary key on ({', '.join(columns)})."
            return Wait(parent.target, PrimaryKeyKind.name, f"{why} Accept and apply that first.")
        return None

    def writes(
        self, row: int, proposal: Proposal, state: ObjectState, lookup: Lookup
    ) -> list[Write]:
        value = proposal.value
        parent = state_or_blank(lookup(_parent(value)))
        pairs = [
            (state.spelling(child), parent.spelling(target))
            for child, target in zip(value["columns"], value["ref_columns"], strict=True)
        ]
        if referenced := parent.unique_key_on(value["ref_columns"]):
            order = [column.lower() for column in referenced.columns]
            pairs.sort(key=lambda pair: order.index(pair[1].lower()))
        columns, ref_columns = [child for child, _ in pairs], [target for _, target in pairs]
        name = constraint_name(self.name, state.name, columns)
        return [adding(row, Key(name, columns, parent.name, ref_columns))]

    def summary(self, value: Value) -> str:
        parent = f"{short_name(value['ref_table'])}({', '.join(value['ref_columns'])})"
        return f"({', '.join(value['columns'])}) → {parent}"

    def text(self, value: Value) -> str:
        parent = f"{value['ref_table']} ({', '.join(value['ref_columns'])})"
        return f"foreign key ({', '.join(value['columns'])})\nreferences {parent}"

    def context(self, proposal: Proposal, state: ObjectState) -> list[str]:
        key = state.primary_key
        own = [f"primary key ({', '.join(key.columns)})"] if key else []
        return [*super().context(proposal, state), *own]

    def to_words(self, value: Value, settings: Settings) -> str:
        parent = f"{value['ref_table']} ({', '.join(value['ref_columns'])})"
        return f"{', '.join(value['columns'])} -> {parent}"

    def from_words(self, words: str, like: Value, settings: Settings) -> Value:
        found = _WORDS.fullmatch(words) if len(words) < 10_000 else None
        if found is None:
            raise LakevetError("A foreign key is written as order_id -> shop.sales.orders (id).")
        return self.normalise(
            {
                "columns": names_in(found[1]),
                "ref_table": found[2],
                "ref_columns": names_in(found[3]),
            }
        )
