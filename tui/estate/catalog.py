"""Browsing the catalog, and writing a comment, tag or key by hand."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal

from ...core.errors import LakevetError
from ...core.estate.by_hand import unwritten
from ...core.estate.joins import read_key_graph
from ...core.estate.jump import NameIndex, Place, read_names
from ...core.model.live import ObjectState
from ...core.model.target import Target
from ..dialogs.page import Page
from ..dialogs.pick import Finder
from ..full_screen import FullScreen
from ..suggesting import ask_for_suggestions
from ..widgets.choices import Choice
from ..widgets.line_list import LineList, TextList
from ..widgets.pane import entitle
from . import by_hand
from .diagram import path_diagram
from .nodes import CATALOG, COLUMN, TABLE, Node
from .preview import PreviewScreen


class CatalogScreen(FullScreen[str]):
    """Closes with a pattern if the user wants to see its suggestions."""

    CONTEXT = "catalog"
    HINTS = {
        "open": "open",
        "filter": "jump",
        "edit": "comment",
        "add_tag": "tag",
        "add_key": "key",
        "preview": "rows",
        "suggest": "suggest",
        "join_path": "join path",
        "look": "its suggestions",
        "back": "back",
        "help": "help",
    }

    def __init__(self, at: Place | None = None) -> None:
        super().__init__()
        self._at, self._index = at, None
        self.root = Node(Place(""), CATALOG - 1, open=True)
        self.nodes: list[Node] = []
        self.outline = self.active = LineList(
            self._line, empty="No catalog is visible.", classes="framed active half"
        )
        self.details = TextList(classes="framed padded half")
        self.outline.on_move = self._show_details

    def compose(self) -> ComposeResult:
        entitle(self.outline, self.bench.require_address().label)
        yield Horizontal(self.outline, self.details)
        yield from self.footer()

    def _line(self, index: int, width: int) -> Text:
        return self.nodes[index].line(width, self.bench.settings.tags)

    @property
    def node(self) -> Node:
        if not self.nodes:
            raise LakevetError("There is nothing here.")
        return self.nodes[self.outline.cursor]

    def _show_details(self) -> None:
        self.details.show(self._details(self.node) if self.nodes else Text())

    def _details(self, node: Node) -> Text:
        accepted = unwritten(self.review, Target(*node.place))
        return node.details(self.key_for("open"), accepted)

    def _lay_out(self, at: Node | None) -> None:
        self.nodes = list(self.root.shown())
        self.outline.set_count(len(self.nodes))
        self.outline.move_to(self.nodes.index(at) if at in self.nodes else 0)
        self._show_details()

    async def _expand(self, node: Node, *, again: bool = False) -> None:
        if node.depth < COLUMN and (node.children is None or again):
            await self.work(
                f"Reading {node.place.name or 'the catalogs'}",
                lambda _: node.read(self.bench),
                remote=True,
            )
        node.open = True

    async def start(self) -> None:
        await self.work("Connecting", self.bench.warehouse, remote=True)
        await self.go_to(self._at or Place(""))
        if self.root.error:
            raise LakevetError(self.root.error)

    async def go_to(self, place: Place) -> None:
        node = self.root
        try:
            for step in [*filter(None, place.path.split(".")), *filter(None, [place.column]), None]:
                await self._expand(node)
                found = (
                    each
                    for each in node.children or ()
                    if step and each.place.own_name.lower() == step.lower()
                )
                if (child := next(found, None)) is None:
                    break
                node = child
        finally:
            self._lay_out(node)

    async def do_open(self) -> None:
        node = self.node
        if node.depth == COLUMN:
            await self.ask(Page(node.place.name, self._details(node)))
        elif node.open:
            node.open = False
        else:
            await self._expand(node)
        self._lay_out(node)

    def do_switch_pane(self) -> None:
        self.activate(self.details if self.active is self.outline else self.outline)

    async def do_refresh(self) -> None:
        place, self._index = self.node.place, None
        await self._expand(
            self.node.parent if self.node.parent and self.node.depth == COLUMN else self.node,
            again=True,
        )
        await self.go_to(place)

    async def _find(self, title: str, *, tables_only: bool = False) -> Place | None:
        if self._index is None:
            self._index = await self.work(
                "Listing names",
                lambda progress: read_names(self.bench.warehouse(), progress),
                remote=True,
            )
        index = self._index
        if tables_only:
            index = NameIndex(
                each
                for each in index.places
                if each.column is None and each.path.count(".") == TABLE
            )
        finder = Finder(
            title,
            lambda typed: [Choice(each.name, "", each) for each in index.rank(typed)],
            " ".join(index.gaps),
        )
        return (choice := await self.ask(finder)) and choice.value

    async def do_filter(self) -> None:
        if place := await self._find("jump to a catalog, schema, table or column"):
            await self.go_to(place)

    async def table_here(self) -> ObjectState:
        """In full; the cursor may be on one of its columns."""
        node = self.node.parent if self.node.depth == COLUMN else self.node
        if node is None or node.depth != TABLE:
            raise LakevetError("Move to a table or a column first.")
        if node.children is None:
            await self._expand(node)
            self._lay_out(node)
        if node.error or not isinstance(node.state, ObjectState):
            raise LakevetError(f"Cannot read {node.place.name}. {node.error}")
        return node.state

    async def do_join_path(self) -> None:
        start = (await self.table_here()).name
        if (goal := await self._find(f"join {start} to", tables_only=True)) is None:
            return
        graph = await self.work(
            "Reading keys", lambda progress: read_key_graph(self.bench, progress), remote=True
        )
        if (path := graph.path(start, goal.path)) is None:
            unread = (
                f" The keys of {len(graph.unread):,} tables could not be read."
                if graph.unread
                else ""
            )
            raise LakevetError(
                f"No chain of live or accepted keys joins {start} to {goal.path}.{unread}"
            )
        await self.ask(Page("join path", path_diagram(path)))

    async def _write(self, action: str) -> None:
        state = await self.table_here()
        await by_hand.write(self, action, Target(*self.node.place), state)
        self._show_details()

    async def do_edit(self) -> None:
        await self._write("edit")

    async def do_add_tag(self) -> None:
        await self._write("add_tag")

    async def do_add_key(self) -> None:
        await self._write("add_key")

    async def do_preview(self) -> None:
        await self.ask(PreviewScreen((await self.table_here()).name))

    async def do_suggest(self) -> None:
        await ask_for_suggestions(self, self.node.pattern)

    def do_look(self) -> None:
        self.close(self.node.pattern)
