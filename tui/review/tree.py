"""Schemas and their tables, each with how much of it is decided."""

from dataclasses import dataclass, field

from rich.text import Text

from ...core.model.names import schema_of, short_name
from ...core.review.select import ObjectProgress
from ..text.safe import fit
from ..widgets.line_list import LineList

SCHEMAS_OPEN_AT_FIRST = 8


@dataclass(eq=False)
class Schema:
    name: str
    open: bool
    done: int = 0
    total: int = 0
    tables: dict[int, ObjectProgress] = field(default_factory=dict)


class TableTree(LineList):
    def __init__(self) -> None:
        super().__init__(title="tables", classes="framed side")
        self._schemas: dict[str, Schema] = {}
        self._lines: list[tuple[Schema, int | None]] = []
        self._places: dict[tuple[str, int | None], int] = {}

    @property
    def done(self) -> int:
        return sum(schema.done for schema in self._schemas.values())

    @property
    def total(self) -> int:
        return sum(schema.total for schema in self._schemas.values())

    @property
    def pattern(self) -> str | None:
        """The table at the cursor, or `catalog.schema.*`."""
        if not self._lines:
            return None
        schema, table = self._lines[self.cursor]
        return f"{schema.name}.*" if table is None else schema.tables[table].name

    def take(self, tables: list[ObjectProgress], *, afresh: bool = False) -> None:
        """New counts for these tables."""
        if afresh:
            self._schemas.clear()
        reshaped = afresh
        for table in tables:
            name = schema_of(table.name)
            if name not in self._schemas:
                self._schemas[name] = Schema(name, len(self._schemas) < SCHEMAS_OPEN_AT_FIRST)
            schema = self._schemas[name]
            old = schema.tables.get(table.id)
            schema.done += table.done - (old.done if old else 0)
            schema.total += table.total - (old.total if old else 0)
            schema.tables[table.id] = table
            reshaped = reshaped or old is None
        if reshaped:
            self._lay_out()
        self.refresh()

    def _lay_out(self) -> None:
        schema, table = self._lines[self.cursor] if self._lines else (None, None)
        self._lines = [
            (each, id_)
            for each in self._schemas.values()
            for id_ in (None, *(each.tables if each.open else ()))
        ]
        self._places = {(each.name, id_): at for at, (each, id_) in enumerate(self._lines)}
        self.set_count(len(self._lines), schema and self._place(schema.name, table))

    def _place(self, schema: str, table: int | None) -> int | None:
        return self._places.get((schema, table), self._places.get((schema, None)))

    def fold(self) -> bool:
        """Open or close the schema at the cursor; False if that is a table."""
        if not self._lines or self._lines[self.cursor][1] is not None:
            return False
        schema = self._lines[self.cursor][0]
        schema.open = not schema.open
        self._lay_out()
        return True

    def follow(self, table: str, object_id: int) -> None:
        if (place := self._place(schema_of(table), object_id)) is not None:
            self.move_to(place)

    def line(self, index: int, width: int) -> Text:
        schema, table = self._lines[index]
        if table is None:
            label, counts = f"{'▾' if schema.open else '▸'} {schema.name}", schema
        else:
            counts = schema.tables[table]
            label = f"  {short_name(counts.name)}"
        ratio = f" {counts.done:,}/{counts.total:,}"
        style = "good" if counts.done == counts.total else "faint"
        name = (fit(label, width - len(ratio)), "bold" if table is None else "")
        return Text.assemble(name, (ratio, style))
