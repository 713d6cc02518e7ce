"""The one way rows change: table by table, with everything that follows from the change."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from ..changes import CHANGES
from ..clock import now
from ..model.live import Absent, Live, Unread
from .assess import assess
from .file import to_json
from .log import Action, consequence
from .parent_keys import children_of, offer_primary_keys, standing_keys_to
from .rivals import resolve_rivals
from .roll_up import roll_up
from .table import TableRows


class Revision:
    """The tables changed by one action, in one transaction. Open each at most once."""

    def __init__(self, action: Action) -> None:
        self.review, self.action = action.review, action
        self._parents: set[str] = set()
        self._reread: set[str] = set()

    @contextmanager
    def table(self, table_id: int, live: Live | None = None) -> Iterator[TableRows]:
        """The table's rows, to `decide` or `move`; with `live`, against that newly read state."""
        old_snapshot = self.review.scalar("SELECT snapshot FROM tables WHERE id = ?", table_id)
        reread = live is not None and self._store(table_id, old_snapshot, live)
        table = TableRows(self.review, table_id, self.action)
        self._note_parents(table)
        yield table
        resolve_rivals(table)
        roll_up(table)
        assess(table)
        table.save(_live_changes(table, old_snapshot) if reread else frozenset())
        self._note_parents(table)

    def observe(self, live: Live) -> None:
        """Take in a table's newly read state, at little cost if nothing has changed."""
        table_id = self.review.table_id(live.name)
        sql = (
            "SELECT s.state IS ? FROM tables t JOIN snapshots s ON s.id = t.snapshot WHERE t.id = ?"
        )
        if isinstance(live, Unread) or self.review.scalar(sql, _encoded(live), table_id):
            self._note_read(table_id, live)
        else:
            with self.table(table_id, live):
                pass

    def reconsider(self, table_id: int) -> None:
        """Bring a table's flags and rivals up to date."""
        with self.table(table_id):
            pass

    def _note_read(self, table_id: int, live: Live) -> None:
        if isinstance(live, Unread):  # what was read before is still the best there is
            sql, values = "UPDATE tables SET read_error = ? WHERE id = ?", (live.error, table_id)
        else:
            sql = "UPDATE tables SET read_at = ?, read_error = NULL WHERE id = ?"
            values = (now(), table_id)
        self.review.db.execute(sql, values)

    def _store(self, table_id: int, old_snapshot: int | None, live: Live) -> bool:
        self._note_read(table_id, live)
        state = _encoded(live)
        same = "SELECT state IS ? FROM snapshots WHERE id = ?"
        if isinstance(live, Unread) or self.review.scalar(same, state, old_snapshot):
            return False
        snapshot = self.review.insert("INSERT INTO snapshots (state) VALUES (?)", state)
        self.review.db.execute("UPDATE tables SET snapshot = ? WHERE id = ?", (snapshot, table_id))
        sql = "UPDATE states SET snapshot = ? WHERE table_id = ?"
        self.review.db.execute(sql, (snapshot, table_id))
        self._reread.add(live.name)
        return True

    def _note_parents(self, table: TableRows) -> None:
        self._parents.update(row.value["ref_table"] for row in table.rows if row.kind == "fk")
        if any(row.kind == "pk" and row.id in table.decided for row in table.rows):
            self._parents.add(table.name)

    def finish(self) -> None:
        """Carry the change across foreign keys: to children of a reread table, then to parents."""
        review = self.review
        children = Revision(consequence(review))
        if self._reread:
            for table_id in children_of(review, self._reread):
                children.reconsider(table_id)
        if parents := self._parents | children._parents:
            keys = defaultdict(list)
            for row in standing_keys_to(review, parents):
                keys[row.value["ref_table"]].append(row)
            offers = Revision(consequence(review))
            for name in sorted(parents):
                with offers.table(review.table_id(name)) as parent:
                    offer_primary_keys(parent, keys[name])


@contextmanager
def revise(action: Action) -> Iterator[Revision]:
    with action.review.transaction():
        revision = Revision(action)
        yield revision
        revision.finish()


def _encoded(live: Live) -> str | None:
    return None if isinstance(live, Absent) else to_json(live)


def _live_changes(table: TableRows, old_snapshot: int | None) -> frozenset[int]:
    old = table.review.snapshot(old_snapshot) if old_snapshot else None
    return frozenset(
        row.id for row in table.rows if row.live != (old and CHANGES[row.kind].live(row, old))
    )
