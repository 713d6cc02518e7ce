"""The one way rows change: object by object, with everything that follows from the change."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from ..clock import now
from ..kinds import KINDS, KINDS_BY_CODE
from ..kinds.base import Kind
from ..model.flags import BLOCKING, STANDING
from ..model.live import Absent, Live, ObjectState, Unread
from ..model.row import Row
from .assess import assess
from .file import Review, among, to_json
from .log import Action, consequence
from .object_rows import ObjectRows
from .rivals import resolve_rivals
from .rows import rows_by_id

OBJECTS_PER_TRANSACTION = 100
"""In long work, so that a decision never waits long for the write lock."""

_IN_FORCE = "dependencies d CROSS JOIN states st ON st.id = d.id AND coalesce(st.edit, 0) = d.edit"
_DEPENDANTS = f"{_IN_FORCE} WHERE d.object_id IN (SELECT value FROM json_each(?))"

SHOWS_DATA = "shows data"
"""Remembered once the review has a row that does, so that other reviews do not look for one."""


class Revision:
    """The objects changed by one action, in one transaction. Open each at most once."""

    def __init__(self, action: Action) -> None:
        self.review, self.action = action.review, action
        self._depended_on: set[int] = set()
        self._reread: set[int] = set()
        self._opened: set[int] = set()

    @contextmanager
    def rows(
        self, object_id: int, live: Live | None = None, only: str = "1"
    ) -> Iterator[ObjectRows]:
        """The object's rows, to `decide` or `move`; with `live`, against that newly read state."""
        old_snapshot = self._snapshot_of(object_id)
        reread = live is not None and self._store(object_id, live)
        rows = ObjectRows(self.review, object_id, self.action, only)
        self._opened.add(object_id)
        yield rows
        follow_up(rows)
        assess(rows)
        rows.save(_live_changes(rows, old_snapshot) if reread else frozenset())
        self._note_dependencies(rows)

    def rows_of_kind(self, object_id: int, kind: str) -> AbstractContextManager[ObjectRows]:
        return self.rows(object_id, only=f"st.kind = {KINDS[kind].code}")

    def rows_near(self, object_id: int, ids: Iterable[int]) -> AbstractContextManager[ObjectRows]:
        """Only the rows that a change to these can move or flag: a table can have thousands."""
        sql = "SELECT kind, position FROM states WHERE id IN (SELECT value FROM json_each(?))"
        positions = defaultdict(set)
        for code, position in self.review.db.execute(sql, (to_json(list(ids)),)):
            positions[code].add(position)
        near = []
        for code, held in positions.items():
            own = KINDS_BY_CODE[code]
            alike = [k for k in KINDS.values() if k is own or set(k.facets) & set(own.facets)]
            near.append(f"st.kind IN {among(kind.code for kind in alike)}")
            if all(kind.stands_alone or kind.counts_pending for kind in alike):
                following = [kind for kind in alike if not kind.stands_alone]
                held.update(*(self._anchors(object_id, kind) for kind in following))
                near[-1] += f" AND st.position IN {among(held)}"
        return self.rows(object_id, only=f"({' OR '.join(near) or 0})")

    def _anchors(self, object_id: int, kind: Kind) -> tuple[int, int]:
        """The positions that a kind needs to `follow`: the object's, and its first row's."""
        sql = "SELECT min(position) FROM states WHERE object_id = ? AND kind = ?"
        return 0, self.review.scalar(sql, object_id, kind.code) or 0

    def observe(self, live: Live) -> None:
        """Take in an object's newly read state, at little cost if nothing has changed."""
        object_id = self.review.object_id(live.target)
        if self._is_new(object_id, live):
            self.reconsider(object_id, live)
        else:
            self._note_read(object_id, live)

    def reconsider(self, object_id: int, live: Live | None = None) -> None:
        """Bring an object's flags and rivals up to date."""
        with self.rows(object_id, live):
            pass

    def renew_offers(self, object_ids: Iterable[int]) -> None:
        """Have `finish` work out again what other rows need from these objects."""
        self._depended_on.update(object_ids)

    def _snapshot_of(self, object_id: int) -> int | None:
        return self.review.scalar("SELECT snapshot FROM objects WHERE id = ?", object_id)

    def _encoded(self, object_id: int, live: Absent | ObjectState) -> str | None:
        if isinstance(live, Absent):
            return None
        sql = "SELECT snapshot FROM objects WHERE id = ? AND parts != '[]'"
        old = (snapshot := self.review.scalar(sql, object_id)) and self.review.snapshot(snapshot)
        return to_json(live.completed_by(old) if old else live)

    def _is_new(self, object_id: int, live: Live) -> bool:
        if isinstance(live, Unread):
            return False
        sql = "SELECT state IS ? FROM snapshots WHERE id = ?"
        return not self.review.scalar(
            sql, self._encoded(object_id, live), self._snapshot_of(object_id)
        )

    def _note_read(self, object_id: int, live: Live) -> None:
        if isinstance(live, Unread):  # what was read before is still the best there is
            sql, values = "UPDATE objects SET read_error = ? WHERE id = ?", (live.error, object_id)
        else:
            sql = "UPDATE objects SET read_at = ?, read_error = NULL WHERE id = ?"
            values = (now(), object_id)
        self.review.db.execute(sql, values)

    def _store(self, object_id: int, live: Live) -> bool:
        self._note_read(object_id, live)
        if isinstance(live, Unread) or not self._is_new(object_id, live):
            return False
        db, state = self.review.db, self._encoded(object_id, live)
        snapshot = self.review.insert("INSERT INTO snapshots (state) VALUES (?)", state)
        owner = live.owner if isinstance(live, ObjectState) else None
        sql = "UPDATE objects SET snapshot = ?, owner = ? WHERE id = ?"
        db.execute(sql, (snapshot, owner, object_id))
        db.execute("UPDATE states SET snapshot = ? WHERE object_id = ?", (snapshot, object_id))
        self._reread.add(object_id)
        return True

    def _note_dependencies(self, rows: ObjectRows) -> None:
        review, records = self.review, set()
        for row in rows.rows:
            kind = KINDS[row.kind]
            if kind.stands_alone:
                continue
            if kind.shows_data and not review.recall(SHOWS_DATA):
                review.remember(SHOWS_DATA, True)
            if kind.is_offered and row.id in rows.decided:
                self._depended_on.add(rows.id)
            for each in (
                (rows.before[row.id], row) if row.edit != rows.before[row.id].edit else (row,)
            ):
                records |= {
                    (review.object_id(target), row.id, each.edit or 0, kind.need(each.value))
                    for target in kind.depends_on(each.value)
                }
        sql = "INSERT OR IGNORE INTO dependencies (object_id, id, edit, need) VALUES (?, ?, ?, ?)"
        review.db.executemany(sql, records)
        self._depended_on.update(object_id for object_id, _, _, need in records if need)

    def finish(self) -> None:
        """Carry the change on: to rows that depend on a reread object, then to what rows need."""
        review = self.review
        dependants = Revision(consequence(review))
        # An offer bears only on the rows that could be its rivals, and so does what they depend on.
        facets = {facet for kind in KINDS.values() if kind.is_offered for facet in kind.facets}
        codes = among(kind.code for kind in KINDS.values() if facets.intersection(kind.facets))
        is_key = f"st.kind IN {codes}"
        if self._reread:
            sql = f"SELECT st.object_id, min({is_key}) FROM {_DEPENDANTS} GROUP BY 1 ORDER BY 1"
            for object_id, by_keys in review.db.execute(sql, (to_json(self._reread),)).fetchall():
                with dependants.rows(object_id, only=is_key if by_keys else "1"):
                    pass
        if needed := self._depended_on | dependants._depended_on:
            standing, offers = _standing_dependants(review, needed), Revision(consequence(review))
            for object_id in sorted(needed):
                with offers.rows(object_id, only=is_key) as rows:
                    for kind in KINDS.values():
                        kind.offer(rows, standing[object_id, kind.name])
        if review.recall(SHOWS_DATA):
            self._reconsider_what_shows()

    def _reconsider_what_shows(self) -> None:
        """Rows that show a table's data follow what that table's rows call sensitive."""
        review, showing = self.review, Revision(consequence(self.review))
        since = 0 if review.all_changed_at() == review.clock() else review.clock()
        stamped = review.db.execute("SELECT id FROM objects WHERE stamp >= ?", (since,))
        changed = self._opened.union(id_ for (id_,) in stamped)
        codes = among(kind.code for kind in KINDS.values() if kind.shows_data)
        sql = f"SELECT DISTINCT st.object_id FROM {_DEPENDANTS} AND st.kind IN {codes} ORDER BY 1"
        for (object_id,) in review.db.execute(sql, (to_json(changed),)).fetchall():
            showing.reconsider(object_id)


@contextmanager
def revise(action: Action) -> Iterator[Revision]:
    with action.review.transaction():
        revision = Revision(action)
        yield revision
        revision.finish()


def follow_up(rows: ObjectRows, *, regardless: bool = False) -> None:
    """Let rivals give way, and each kind's rows follow the decisions on the others."""
    resolve_rivals(rows)
    for name in sorted({row.kind for row in rows.rows}):
        KINDS[name].follow(rows, regardless=regardless)


def _standing_dependants(
    review: Review, objects: Collection[int]
) -> dict[tuple[int, str], list[Row]]:
    """The standing dependants that are not blocked, by object and kind: the first of each need.

    The query leaps from need to need, because a table can have thousands of children.
    """
    sql = f"""WITH RECURSIVE needs (object_id, need) AS (
            SELECT value, '' FROM json_each(?) UNION ALL
            SELECT object_id, (SELECT min(need) FROM dependencies d
                WHERE d.object_id = n.object_id AND d.need > n.need)
            FROM needs n WHERE need IS NOT NULL)
        SELECT (SELECT d.id FROM {_IN_FORCE} WHERE d.object_id = n.object_id AND d.need = n.need
                AND st.status IN {among(STANDING)} AND NOT st.flags & {BLOCKING.value}
                ORDER BY d.id LIMIT 1) AS child, object_id
        FROM needs n WHERE need > '' AND child ORDER BY 1"""
    found = review.db.execute(sql, (to_json(objects),)).fetchall()
    rows = {row.id: row for row in rows_by_id(review, {id_ for id_, _ in found})}
    standing = defaultdict(list)
    for id_, object_id in found:
        standing[object_id, rows[id_].kind].append(rows[id_])
    return standing


def _live_changes(rows: ObjectRows, old_snapshot: int | None) -> frozenset[int]:
    old = rows.review.snapshot(old_snapshot) if old_snapshot else None
    return frozenset(
        row.id for row in rows.rows if row.live != (old and KINDS[row.kind].live(row, old))
    )
