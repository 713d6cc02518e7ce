"""The catalog as a tree whose branches are read when they are opened."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.text import Text

from ...core.estate import browse
from ...core.estate.joins import TableKeys, table_keys
from ...core.estate.jump import Place
from ...core.kinds import full_text
from ...core.kinds.base import facts
from ...core.kinds.tag import tag_text
from ...core.model import sensitivity
from ...core.model.flags import Status
from ...core.model.live import ColumnState, ObjectState
from ...core.model.row import Row
from ...core.settings import TagSettings
from ...core.workbench import Workbench
from ..text.safe import fit, lines, safe
from .diagram import key_diagram

CATALOG, SCHEMA, TABLE, COLUMN = range(4)


@dataclass(eq=False)
class Node:
    place: Place
    depth: int
    parent: "Node | None" = None
    state: ObjectState | ColumnState | None = None
    keys: TableKeys | None = None
    children: "list[Node] | None" = None
    """None until it has been read."""
    open: bool = False
    error: str | None = None

    def shown(self) -> Iterator["Node"]:
        for child in self.children or () if self.open else ():
            yield child
            yield from child.shown()

    @property
    def pattern(self) -> str:
        return self.place.path + ".*" * max(0, TABLE - self.depth)

    def read(self, bench: Workbench) -> None:
        """What cannot be read is marked with its error."""
        warehouse, path = bench.warehouse(), self.place.path
        if self.depth == TABLE:
            self._read_table(bench)
            return
        if self.depth < CATALOG:
            names, self.error = browse.catalogs(warehouse)
        else:
            names, self.error = (browse.tables if self.depth == SCHEMA else browse.schemas)(
                warehouse, path
            )
        children = [Node(Place(name), self.depth + 1, self) for name in names]
        if self.depth == SCHEMA:
            for child, live in zip(children, browse.headings(warehouse, names), strict=True):
                child.state = live if isinstance(live, ObjectState) else None
                child.error = None if isinstance(live, ObjectState) else browse.why_unreadable(live)
        self.children = children

    def _read_table(self, bench: Workbench) -> None:
        path = self.place.path
        live = browse.table(bench.warehouse(), path)
        if not isinstance(live, ObjectState):
            self.error, self.children = browse.why_unreadable(live), []
            return
        self.state, self.error, self.keys = live, None, table_keys(bench, path)
        self.children = [
            Node(Place(path, each.name), COLUMN, self, each) for each in live.columns.values()
        ]

    def line(self, width: int, tags: TagSettings) -> Text:
        sign = " " if self.depth == COLUMN else "▾" if self.open else "▸"
        marks = Text()
        if self.error:
            marks.append(" unreadable", "bad")
        if self.state and sensitivity.is_sensitive(self.state.tags, tags):
            marks.append(" sensitive", "warning")
        if self.state and not self.state.comment:
            marks.append(" no comment", "faint")
        name = fit(f"{'  ' * self.depth}{sign} {self.place.own_name}", width - marks.cell_len)
        return Text.assemble((name, "bold" if self.depth < TABLE else ""), marks)

    def details(self, open_key: str, accepted: list[Row]) -> Text:
        parts = [safe(self.place.name, "bold"), safe(self.error, "bad") if self.error else None]
        if state := self.state:
            parts += [safe(facts(state, but=tuple(state.tags)), "faint"), Text()]
            parts.append(
                safe(state.comment, keep_lines=True)
                if state.comment
                else safe("(no comment)", "faint")
            )
            parts += (
                [Text(), *(safe(tag_text(*tag), "accent") for tag in state.tags.items())]
                if state.tags
                else []
            )
        if accepted:
            parts += [Text(), safe("Accepted, and not applied yet:", "good")]
        for row in accepted:
            stale = " (stale)" if row.status is Status.STALE else ""
            value = safe(full_text(row.kind, row.value) or "(none)", keep_lines=True)
            parts.append(safe(f"{row.kind}{stale}: ", "faint") + value)
        table = self.parent if self.depth == COLUMN else self
        if table and table.keys:
            parts += [Text(), key_diagram(table.place.path, table.keys)]
        if self.children is None and self.depth < COLUMN:
            parts += [Text(), safe(f"{open_key} opens it.", "faint")]
        return lines(parts)
