"""Comments on objects, columns and nested fields.

An empty comment and none are the same, as are two that differ only by white space at their ends.
"""

from collections.abc import Hashable, Iterator
from typing import Any

from ..errors import LakevetError
from ..model.claim import Claim, Span
from ..model.flags import Flag
from ..model.live import (
    PIPELINE_TYPES,
    PLAIN_TABLE_TYPES,
    UNKNOWN_TYPE,
    VIEW_TYPES,
    Lookup,
    ObjectState,
)
from ..model.names import is_hive
from ..model.row import Row
from ..model.sensitivity import is_sensitive
from ..model.suggestion import Proposal, Value
from ..model.target import TABLE, Target
from ..model.write import Request, Write
from ..prose import comment_flags
from ..prose.debris import without_debris
from ..prose.dropping import without_claims
from ..prose.leak import find_leaks
from ..prose.quoted import quoted_values
from ..prose.removal import without_leaks, without_spans
from ..prose.weak import CUT_OFF, weakness, whole_sentences
from ..settings import Settings
from ..sql.text import column_path, literal, qualified
from ..targets import OBJECT_TYPES
from ..targets.base import Part
from ..targets.read import COLUMNS, FIELDS, HEADING
from ..targets.table import HIVE_TYPE, PARTITIONS
from .base import OWNERSHIP, Assessment, Facet, Fix, Kind, invalid

MAX_COMMENT_LENGTH = 100_000
MAX_COMMENTS_PER_STATEMENT = 500
MAX_CHARACTERS_PER_STATEMENT = 250_000
MAX_HIVE_COLUMN_COMMENT = 256
"""The width of `COLUMNS_V2.COMMENT` in a Hive metastore's database."""
_TAGGED = "It gives examples of a column that is tagged as sensitive."


def _part(name: str, column: str | None, field: tuple[str, ...]) -> Part:
    if field:
        return FIELDS
    # The heading of a Hive table is read together with its columns.
    return HEADING if column is None or is_hive(name) else COLUMNS


class CommentFacet(Facet):
    name = "comment"

    def part(self, object_: Target, write: Write) -> Part:
        return _part(object_.name, write.column, write.field)

    def held(self, state: ObjectState, write: Write) -> Any:
        place = state.at(write.column, write.field)
        return place and place.comment

    def put(self, state: ObjectState, write: Write) -> None:
        if place := state.at(write.column, write.field):
            place.comment = write.after

    def step(self, write: Write, type_: str) -> tuple[int, Hashable]:
        if write.column is None:
            return 10, None
        # One statement cannot change both a column and a field inside it.
        return 20, len(write.field) if type_ in PLAIN_TABLE_TYPES else write.slot

    def batches(self, writes: list[Write]) -> Iterator[list[Write]]:
        start = characters = 0
        for index, write in enumerate(writes):
            length = len(write.after or "")
            full = index - start == MAX_COMMENTS_PER_STATEMENT
            if index > start and (full or characters + length > MAX_CHARACTERS_PER_STATEMENT):
                yield writes[start:index]
                start, characters = index, 0
            characters += length
        yield writes[start:]

    def request(self, object_: Target, type_: str, writes: list[Write]) -> Request:
        name, first = qualified(object_.name), writes[0]
        if first.column is None and type_ in VIEW_TYPES and is_hive(object_.name):
            return f"ALTER VIEW {name} SET TBLPROPERTIES ('comment' = {literal(first.after or '')})"
        if first.column is None:
            keyword = OBJECT_TYPES[object_.object].keyword
            return f"COMMENT ON {keyword} {name} IS {literal(first.after or '')}"
        texts = {column_path(each.column or "", each.field): each.after or "" for each in writes}
        if type_ in PLAIN_TABLE_TYPES or type_ == HIVE_TYPE or first.field:
            clauses = ", ".join(f"{path} COMMENT {literal(text)}" for path, text in texts.items())
            return f"ALTER TABLE {name} ALTER COLUMN {clauses}"
        [(path, text)] = texts.items()
        return f"COMMENT ON COLUMN {name}.{path} IS {literal(text)}"

    def privileges(self, object_: Target, type_: str) -> tuple[str, ...]:
        if object_.object != TABLE:
            return ("MANAGE",)
        if type_ in VIEW_TYPES | PIPELINE_TYPES or is_hive(object_.name):
            return (OWNERSHIP,)
        return ("MODIFY", "SELECT")


COMMENT = CommentFacet()


def _own_name(target: Target) -> str | None:
    """The name of the column or field that a comment is judged against."""
    return target.field[-1] if target.field else target.column


def _marked(row: Row, flag: Flag) -> list[Span]:
    """The words that `check` held the row for."""
    return [each.span for each in row.claims or () if each.span and flag in each.flags]


def _cleaned(row: Row) -> Fix | None:
    """Without leaks, debris and false claims, since a fix also accepts."""
    place = (_own_name(row.target), row.target.name, (row.note or "").startswith(_TAGGED))
    looked_up, false = _marked(row, Flag.LEAK), _marked(row, Flag.CONTRADICTED)
    # Mending debris moves the words, so what `check` marked goes first.
    text = without_claims(row.value, false + looked_up) if false else None
    text = text or (without_spans(row.value, looked_up) if looked_up else row.value)
    text = without_leaks(without_debris(text)[0], *place)
    label = "remove the value" if Flag.LEAK in row.flags else "remove the debris"
    return Fix(label, text) if text and text != row.value else None


class CommentKind(Kind):
    name, code, noun = "comment", 0, "comment"
    guide = "The description of the column, or of the table where column is empty."
    facets = (COMMENT,)
    objects = frozenset({"catalog", "schema", TABLE, "volume"})
    on_fields = is_text = makes_claims = True

    def normalise(self, value: object) -> Value:
        if not isinstance(value, str):
            raise LakevetError("A comment is text.")
        if len(value) > MAX_COMMENT_LENGTH:
            raise LakevetError(f"A comment has at most {MAX_COMMENT_LENGTH:,} characters.")
        return value

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        return {"comment": value.strip()}

    def reads(self, target: Target) -> tuple[Part, ...]:
        return (_part(target.name, target.column, target.field),)

    def live(self, proposal: Proposal, state: ObjectState) -> Value:
        place = state.find(proposal.target)
        return (place and place.comment) or None

    def holds(self, proposal: Proposal, live: Value) -> bool:
        return proposal.value.strip() == (live or "").strip()

    def unchanged(self, seen: Value, live: Value) -> bool:
        # Exact, since a write replaces only the very text that its reviewer saw.
        return seen == live

    def refusal(self, proposal: Proposal) -> str | None:
        target = proposal.target
        if target.object != TABLE and is_hive(target.name):
            return "In hive_metastore, only tables and their columns keep a comment."
        return None

    def check(
        self, proposal: Proposal, state: ObjectState, lookup: Lookup, settings: Settings
    ) -> Assessment:
        target = proposal.target
        if state.type == HIVE_TYPE and (target.field or target.place in state.more[PARTITIONS]):
            what = "nested field" if target.field else "partition column"
            return invalid(f"{state.name} is not a Delta table, so a {what} takes no comment.")
        if target.column and is_hive(state.name) and state.type in VIEW_TYPES:
            return invalid(f"{state.name} is a Hive view, so its columns take no comments.")
        length = len(proposal.value)
        if target.column and state.type == HIVE_TYPE and length > MAX_HIVE_COLUMN_COMMENT:
            return invalid(
                f"{state.name} is not a Delta table, so a column's comment has at most "
                f"{MAX_HIVE_COLUMN_COMMENT} characters. This has {length:,}."
            )
        if field := target.field:
            if state.type not in (*PLAIN_TABLE_TYPES, UNKNOWN_TYPE):
                return invalid(f"{state.name} is no plain table, so its fields take no comments.")
            holder = state.at(target.column, field[:-1])
            if holder and not holder.type.startswith("struct"):
                return invalid(f"The {field[-1]} of an array or a map takes no comment itself.")
        found = super().check(proposal, state, lookup, settings)
        column = state.column(target.column) if target.column else None
        if column and column.tags and is_sensitive(column.tags, settings.tags):
            place = (proposal.value, _own_name(target), target.name)
            if find_leaks(*place, is_tagged=True) != find_leaks(*place):
                return Assessment(found.flags | Flag.LEAK, _TAGGED)
        return found

    def settings_used(self, settings: Settings) -> object:
        return settings.tags.classification, settings.tags.type

    def own_flags(self, proposal: Proposal) -> int:
        target = proposal.target
        return comment_flags(target.name, _own_name(target), proposal.value)

    def explain(self, flag: Flag, proposal: Proposal) -> str | None:
        column = _own_name(proposal.target)
        if flag is Flag.LEAK:
            leaks = find_leaks(proposal.value, column, proposal.target.name)
            found = " and ".join(dict.fromkeys(leak.what for leak in leaks))
            return f"holds what looks like {found or 'a value of a sensitive column'}"
        if flag is Flag.DEBRIS:
            return f"holds {' and '.join(without_debris(proposal.value)[1])}"
        if flag is Flag.WEAK:
            return weakness(proposal.target.name, column, proposal.value)
        return super().explain(flag, proposal)

    def claims(self, proposal: Proposal, state: ObjectState, settings: Settings) -> list[Claim]:
        # Its patterns are slow to compile, and only a check needs them.
        from ..prose.claims.stated import stated_claims

        text, column = proposal.value, proposal.target.column
        return [*stated_claims(text, state, column), *quoted_values(text, column, state)]

    def fix(self, row: Row) -> Fix | None:
        if row.flags & (Flag.LEAK | Flag.DEBRIS):
            return _cleaned(row)
        spans = _marked(row, Flag.CONTRADICTED)
        if spans and (text := without_claims(row.value, spans)):
            return Fix("drop the claim", text)
        if Flag.MISMATCH in row.flags or self.explain(Flag.WEAK, row) != CUT_OFF:
            return None
        return (
            Fix("keep the whole sentences", text) if (text := whole_sentences(row.value)) else None
        )

    def writes(
        self, row: int, proposal: Proposal, state: ObjectState, lookup: Lookup
    ) -> list[Write]:
        target, before = state.spelled(proposal.target), self.live(proposal, state)
        after = proposal.value or None
        return [Write(row, COMMENT.name, target.column, None, before, after, None, target.field)]

    def meaning(self, value: Value) -> str | None:
        return None if value else "(no comment)"
