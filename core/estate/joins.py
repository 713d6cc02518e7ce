"""Foreign keys as a graph: those in the catalog, and those accepted in the review."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import LakevetError
from ..model.flags import BLOCKING, Status
from ..model.live import Key, ObjectState, Unread
from ..model.names import short_name, table_name
from ..progress import Progress, silent
from ..review.query import parse_query
from ..review.select import select_rows
from ..sql.text import identifier, qualified
from ..targets.keys import HIDDEN, referencing_keys
from ..targets.read import KEYS, read_tables
from ..warehouse.base import Refused, Uncertain
from ..warehouse.information_schema import TABLE_NAME
from ..workbench import Workbench
from . import browse
from .failure import Failure


class Link(NamedTuple):
    child: str
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]
    live: bool
    """False for one that is accepted, and not yet in the catalog."""

    @property
    def hidden(self) -> bool:
        """Whether the user may not see the parent."""
        return HIDDEN in self.parent.split(".")

    def other_end(self, table: str) -> str:
        return self.parent if table == self.child else self.child


class TableKeys(NamedTuple):
    primary_key: Key | None
    outgoing: list[Link]
    incoming: list[Link]
    error: str | None = None
    """Why keys of the catalog may be lacking."""


class JoinPath(NamedTuple):
    tables: list[str]
    links: list[Link]
    """The nth joins the nth table to the next."""

    def sql(self) -> str:
        aliases = _aliases(self.tables)
        first, *others = (f"{qualified(name)} AS {aliases[name]}" for name in self.tables)
        lines = ["SELECT *", f"FROM {first}"]
        for joined, link in zip(others, self.links, strict=True):
            child, parent = aliases[link.child], aliases[link.parent]
            equal = (
                f"{child}.{identifier(ours)} = {parent}.{identifier(theirs)}"
                for ours, theirs in zip(link.columns, link.parent_columns, strict=True)
            )
            lines.append(f"JOIN {joined} ON {' AND '.join(equal)}")
        return "\n".join(lines)


def _aliases(tables: list[str]) -> dict[str, str]:
    aliases: dict[str, str] = {}
    for table in tables:
        alias, number = short_name(table), 1
        while identifier(alias) in aliases.values():
            number += 1
            alias = f"{short_name(table)}_{number}"
        aliases[table] = identifier(alias)
    return aliases


class KeyGraph:
    def __init__(self, links: Iterable[Link], unread: Iterable[Failure] = ()) -> None:
        self.unread = list(unread)
        """Tables whose keys are not in the graph."""
        self._links: dict[str, list[Link]] = defaultdict(list)
        for link in links:
            if not link.hidden:
                self._links[link.child].append(link)
                self._links[link.parent].append(link)

    def path(self, start: str, goal: str) -> JoinPath | None:
        """The fewest joins, following keys in either direction; None if there is no way."""
        start, goal = table_name(start), table_name(goal)
        if start == goal:
            raise LakevetError("Name another table to join to.")
        # Searched from the goal, so that the way back is the path.
        onward: dict[str, Link | None] = {goal: None}
        waiting = deque([goal])
        while waiting and start not in onward:
            table = waiting.popleft()
            for link in self._links.get(table, ()):
                if (neighbour := link.other_end(table)) not in onward:
                    onward[neighbour] = link
                    waiting.append(neighbour)
        if start not in onward:
            return None
        path = JoinPath([start], [])
        while link := onward[path.tables[-1]]:
            path.links.append(link)
            path.tables.append(link.other_end(path.tables[-1]))
        return path


def table_keys(bench: Workbench, table: str) -> TableKeys:
    table, warehouse = table_name(table), bench.warehouse()
    live = browse.table(warehouse, table, [KEYS])
    state = live if isinstance(live, ObjectState) else ObjectState(table)
    error = None if isinstance(live, ObjectState) else browse.why_unreadable(live)
    links = [_link(table, key) for key in state.foreign_keys]
    try:
        links += [_link(child, key) for child, key in referencing_keys(warehouse, table)]
    except (Refused, Uncertain) as failure:
        error = error or str(failure)
    links = _with_accepted(bench, links)
    outgoing = [link for link in links if link.child == table]
    incoming = [link for link in links if link.parent == table]
    return TableKeys(state.primary_key, outgoing, incoming, error)


def read_key_graph(bench: Workbench, progress: Progress = silent) -> KeyGraph:
    """Every foreign key that the user can see. Keep it to ask for several paths."""
    warehouse = bench.warehouse(progress)
    children = warehouse.query(
        f"SELECT DISTINCT {', '.join(TABLE_NAME)} FROM system.information_schema.table_constraints "
        "WHERE constraint_type = 'FOREIGN KEY'"
    ).rows
    links, unread = [], []
    for live in read_tables(warehouse, sorted(map(".".join, children)), [KEYS], progress):
        if isinstance(live, ObjectState):
            links += [_link(live.name, key) for key in live.foreign_keys]
        elif isinstance(live, Unread):
            unread.append(Failure.of(live))
    return KeyGraph(_with_accepted(bench, links), unread)


def _link(child: str, key: Key) -> Link:
    return Link(child, tuple(key.columns), key.ref_table or HIDDEN, tuple(key.ref_columns), True)


def _with_accepted(bench: Workbench, live: list[Link]) -> list[Link]:
    """A set of child columns has one key, and a live one is never replaced."""
    links = list(live)
    if bench.has_review:
        accepted = parse_query("kind:fk").having_status(Status.ACCEPTED, Status.FAILED)
        for row in select_rows(bench.review, accepted):
            if not row.flags & BLOCKING:
                key = Key("", **row.value)
                links.append(_link(row.target.name, key)._replace(live=False))
    first: dict[tuple[str, frozenset[str]], Link] = {}
    for link in links:
        first.setdefault((link.child, frozenset(map(str.lower, link.columns))), link)
    return list(first.values())
