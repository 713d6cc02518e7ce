"""The catalog as a tree whose branches are read when they are opened."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.text import Text

from ...core.estate import browse
from ...core.estate.joins import TableKeys, table_keys
from ...core.estate.jump import own_name
from ...core.kinds import KINDS, full_text
from ...core.kinds.base import facts
from ...core.kinds.tag import tag_text
from ...core.model import sensitivity
from ...core.model.flags import Status
from ...core.model.live import Absent, ColumnState, Live, ObjectState
from ...core.model.names import is_hive
from ...core.model.row import Row
from ...core.model.target import STEP, TABLE, Target
from ...core.settings import TagSettings
from ...core.workbench import Workbench
from ..text.safe import fit, lines, safe, spread
from ..text.targets import with_type
from .diagram import key_diagram


@dataclass(eq=False)
class Node:
    target: Target
    """The root's has no name."""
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
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else -1

    @property
    def whole(self) -> "Node":
        """The node of the object that this one is, or is in."""
        return self.parent.whole if self.parent and self.target.column is not None else self

    @property
    def is_leaf(self) -> bool:
        return self.target.object == "volume" or (self.whole is not self and not self.children)

    def leads_to(self, goal: Target) -> bool:
        """Whether the goal is this node's target, or inside it."""
        own = self.target
        if own.name != goal.name:
            return own.object in ("catalog", "schema") and goal.name.startswith(f"{own.name}.")
        steps = [step.lower() for step in goal.path[: len(own.path)]]
        return own.object == goal.object and steps == [step.lower() for step in own.path]

    def read(self, bench: Workbench) -> None:
        """An object and what it holds. What cannot be read is marked with its error."""
        warehouse, target = bench.warehouse(), self.target
        if self.parent and target.object == TABLE:
            self._read_table(bench)
            return
        if self.parent and not is_hive(target.name):
            self._take(browse.read(warehouse, target))
        listing = browse.inside(warehouse, target if self.parent else None)
        self.error = listing.error or (self.error if self.parent and not self.state else None)
        self.children = [Node(live.target, self)._take(live) for live in listing.objects]

    def reread(self, bench: Workbench) -> None:
        """The object itself. What is open beneath a catalog or a schema stays as it is."""
        if self.target.object == TABLE and self.children is not None:
            self._read_table(bench)
        else:
            self._take(browse.read(bench.warehouse(), self.target))

    def _take(self, live: Live) -> "Node":
        if isinstance(live, ObjectState):
            self.state, self.error = live, None
        elif isinstance(live, Absent) or live.error:
            self.state, self.error = None, browse.why_unreadable(live)
        return self

    def _read_table(self, bench: Workbench) -> None:
        warehouse, name = bench.warehouse(), self.target.name
        state = self._take(browse.read(warehouse, self.target)).state
        if not isinstance(state, ObjectState):
            self.children = []
            return
        nested, error = browse.with_fields(warehouse, state), None
        if isinstance(nested, ObjectState):
            self.state = state = nested
        else:
            error = f"Its fields could not be read. {browse.why_unreadable(nested)}"
        self.keys = None if is_hive(name) else table_keys(bench, name)
        nodes = {
            place: Node(
                Target(name, each.name),
                self,
                each,
                error=error if browse.has_fields(each) else None,
            )
            for place, each in state.columns.items()
        }
        self.children = list(nodes.values())
        for place, each in (state.fields or {}).items():
            holder = nodes.get(place.rpartition(STEP)[0])
            if holder and (holder.is_struct or browse.has_fields(each)):
                above = holder.target
                nodes[place] = Node(
                    Target(name, above.column, (*above.field, each.name)), holder, each
                )
                holder.children = holder.children or []
                holder.children.append(nodes[place])

    @property
    def is_struct(self) -> bool:
        return self.state is not None and self.state.type.startswith("struct")

    @property
    def is_step(self) -> bool:
        """Whether it is an array's element, or a map's key or value, which takes no comment."""
        return bool(self.target.field and self.parent and not self.parent.is_struct)

    def line(self, width: int, tags: TagSettings, accepted: list[Row]) -> Text:
        """Its name, type and comment, as they will be once `accepted` has been applied."""
        sign = " " if self.is_leaf else "▾" if self.open else "▸"
        marks = Text()
        if self.error:
            marks.append(" unreadable", "bad")
        if self.state and sensitivity.is_sensitive(self.state.tags, tags):
            marks.append(" sensitive", "warning")
        if accepted:
            count = f" {len(accepted):,}" if len(accepted) > 1 else ""
            marks.append(f"{count} to apply", "good")
        target, holds_objects = self.target, self.target.object in ("catalog", "schema")
        own = own_name(target) if holds_objects else with_type(target, own_name(target))
        name = fit(f"{'  ' * self.depth}{sign} {own}", min(44, max(28, width // 3)))
        type_ = self.state.type if isinstance(self.state, ColumnState) else ""
        comment, style = self.state and self.state.comment, ""
        for row in accepted:
            if KINDS[row.kind].is_text and row.target.place == target.place:
                comment, style = row.value, "good"
        if not comment:
            comment, style = "no comment" if self.state and not self.is_step else "", "faint"
        start = Text.assemble(
            (name, "bold" if holds_objects else ""), (f" {fit(type_, 13)} ", "faint")
        )
        return spread(start + safe(fit(comment, width).rstrip(), style), marks, width)

    def details(self, open_key: str, accepted: list[Row]) -> Text:
        parts = [safe(self.target.label, "bold"), safe(self.error, "bad") if self.error else None]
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
        if keys := self.whole.keys:
            parts += [Text(), key_diagram(self.target.name, keys)]
        if not (self.is_leaf or self.open):
            parts += [Text(), safe(f"{open_key} opens it.", "faint")]
        return lines(parts)
