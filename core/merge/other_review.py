"""Another review as a source: its suggestions, then its decisions with their authors."""

import hashlib
import json
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..changes import CHANGES
from ..changes.tags import TagChange
from ..decide.verdicts import Verdict
from ..errors import LakevetError
from ..model.flags import APPROVED, HELD, NO_FLAGS, Flag, Status, flag_names
from ..model.source import Source
from ..model.suggestion import Proposal, Suggestion, Value
from ..progress import Progress
from ..readers.options import ReadOptions
from ..review.file import Review
from ..review.intake import Intake, add_source
from ..review.log import Action, consequence
from ..review.query import EVERYTHING, Query
from ..review.revise import revise
from ..review.rows import Row, decode_value, encode_value, rows_by_id, rows_where, seen_value
from ..review.select import table_names
from ..review.table import TableRows
from .credit import People, credit
from .record import Incoming, has_verdict, record
from .report import Merge

_DECIDED = f"st.status != {Status.PENDING:d} OR st.edit IS NOT NULL"
# An accept supersedes its rivals, so those that came after it have to come after it again.
_WAITS_BESIDE = f"NOT ({_DECIDED}) AND st.flags & {Flag.REVISIT.value} != 0"


@contextmanager
def open_other(path: Path, options: ReadOptions) -> Iterator["OtherReview"]:
    """Reads a copy, so that the file is left as it is and its owner can go on deciding."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "other.db")
        copy_review(path, copy)
        with copy.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        try:
            review = Review(copy)
        except LakevetError as error:
            raise LakevetError(str(error).replace(str(copy), str(path))) from error
        with closing(review):
            yield OtherReview(review, path.name, sha256, options)


def copy_review(path: Path, copy: Path) -> None:
    path = path.resolve()
    # With no log beside it nobody has it open, and even `mode=ro` would leave one there.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        original = sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)
        with closing(original), closing(sqlite3.connect(copy)) as target:
            original.backup(target)
            if target.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.DatabaseError as error:
        raise LakevetError(f"Cannot read the review {path}: {error}.") from error


class OtherReview:
    def __init__(self, review: Review, name: str, sha256: str, options: ReadOptions) -> None:
        self._review, self._name, self._sha256, self._options = review, name, sha256, options
        self.intake = Intake(name)

    def add_suggestions(self, target: Review, who: str, progress: Progress) -> None:
        self._add(EVERYTHING.where(f"NOT ({_WAITS_BESIDE})"), target, who, progress)

    def add_decisions(
        self, target: Review, people: People, allow: Flag, progress: Progress
    ) -> Merge:
        """One action, to be called once the target has the suggestions and its live state."""
        merge, tables, who = Merge(self._name), defaultdict(list), people.decider
        for name in table_names(self._review):
            tables[self._options.mapped(name)].append(name)
        detail = {
            "source": self._name,
            "sha256": self._sha256,
            "allow": flag_names(allow),
            "imported_by": people.importer,
            "catalogs": dict(self._options.catalog_map),
        }
        with revise(Action(target, who, "merge", detail=detail)) as revision:
            for done, (name, originals) in enumerate(tables.items()):
                progress("Merging decisions", done, len(tables))
                if rows := [row for original in originals for row in self._decided(original)]:
                    with revision.table(target.table_id(name)) as table:
                        record(table, self._incoming(table, rows, allow, merge), merge)
        self._add(EVERYTHING.where(_WAITS_BESIDE), target, who, progress)
        self._add_findings(target)
        return merge

    def _add_findings(self, target: Review) -> None:
        """What was measured says nothing of a table in another catalog; a guessed text stays so."""
        found = defaultdict(list)
        for id_, *finding in self._review.db.execute("SELECT * FROM findings"):
            found[id_].append(finding)
        by_table = defaultdict(list)
        for row in rows_by_id(self._review, list(found)):
            name = self._options.mapped(row.table)
            if name != row.table:
                found[row.id] = [
                    [topic, text, flags, self._mapped_stored(row, value)]
                    for topic, text, flags, value in found[row.id]
                    if flags & Flag.ENCODING
                ]
            if found[row.id]:
                by_table[name].append(row)
        with revise(consequence(target)) as revision:
            for name, rows in by_table.items():
                here = rows_where(target, "t.name = ?", (name,))
                ids = {_key(row.with_value(row.suggested)): row.id for row in here}
                pairs = ((ids.get(_key(self._suggestion(row))), row) for row in rows)
                records = [(id_, *each) for id_, row in pairs if id_ for each in found[row.id]]
                target.db.executemany(
                    "INSERT OR IGNORE INTO findings VALUES (?, ?, ?, ?, ?)", records
                )
                if records:
                    revision.reconsider(target.table_id(name))

    def _add(self, query: Query, target: Review, who: str, progress: Progress) -> None:
        """Each row keeps the name and generator of its first source."""
        source, parameters = query.sql(joined=True)
        sql = f"""SELECT name, generator, ids FROM sources JOIN (
            SELECT s.source, json_group_array(st.id) AS ids {source} GROUP BY s.source
        ) ON source = sources.id ORDER BY sources.id"""
        for name, generator, ids in self._review.db.execute(sql, parameters).fetchall():
            rows = rows_by_id(self._review, sorted(json.loads(ids)))
            part = Source(name, generator, map(self._suggestion, rows))
            intake = add_source(target, part, who, progress)
            self.intake.added += intake.added
            self.intake.known += intake.known
            self.intake.tables |= intake.tables

    def _mapped(self, row: Row, value: Value) -> Value:
        return self._options.map_value(row.kind, value)

    def _mapped_stored(self, row: Row, stored: str) -> str:
        return encode_value(row.kind, self._mapped(row, decode_value(row.kind, stored)))

    def _suggestion(self, row: Row) -> Suggestion:
        target = (row.kind, self._options.mapped(row.table), row.column)
        about = (row.confidence, row.created_at, row.evidence, self._mapped(row, row.ddl_value))
        return Suggestion(*target, self._mapped(row, row.suggested), *about)

    def _decided(self, table: str) -> list[Row]:
        condition = f"t.name = ? AND st.status != {Status.SUPERSEDED:d} AND ({_DECIDED})"
        return rows_where(self._review, condition, (table,))

    def _incoming(
        self, table: TableRows, decided: list[Row], allow: Flag, merge: Merge
    ) -> list[Incoming]:
        ours = {_key(row.with_value(row.suggested)): row for row in table.rows}
        incoming: dict[int, Incoming] = {}
        for theirs in decided:
            row, value = ours[_key(self._suggestion(theirs))], self._mapped(theirs, theirs.value)
            place = f"{self._name}, {row.name} ({row.kind})"
            status = Status.ACCEPTED if theirs.status in APPROVED else theirs.status
            if status is Status.ACCEPTED and self._holds_unseen(
                table, theirs, row.with_value(value)
            ):
                status = Status.STALE
            alike = _key(row) == _key(row.with_value(value))
            if alike and (has_verdict(row.status, status) or _settled_since(row, status)):
                merge.known += 1
            elif row.decision is not None or row.id in incoming:
                merge.leave(
                    place, f"It is {theirs.status.label} there, but was decided differently here."
                )
            elif row.successor is not None and status is not Status.ACCEPTED:
                merge.known += 1  # a rival was accepted here, which says as much
            else:
                author, reason, waived = self._credit(theirs)
                verdict = Verdict(row.id, status, None if alike else value, None, reason, author)
                incoming[row.id] = Incoming(place, verdict, allow | waived)
        return list(incoming.values())

    def _holds_unseen(self, table: TableRows, theirs: Row, proposal: Proposal) -> bool:
        """Whether the target's catalog has a value there that the reviewer did not see."""
        change = CHANGES[proposal.kind]
        live = table.state and change.live(proposal, table.state)
        if live is None or change.holds(proposal, live):
            return False
        seen = self._mapped(theirs, seen_value(self._review, theirs))
        if isinstance(change, TagChange):
            unseen = {key: held for key, held in live.items() if held != proposal.value[key]}
            seen, live = {key: held for key, held in (seen or {}).items() if key in unseen}, unseen
        return not change.unchanged(proposal.kind, seen, live)

    def _credit(self, row: Row) -> tuple[str | None, str | None, Flag]:
        """Who decided it, why, and the held flags they saw, which need no second waiver."""
        author, _, reason, flags = credit(self._review, row) or (None, None, None, NO_FLAGS)
        # `revisit` here is about a decision in this review, which they cannot have seen.
        return author, reason, flags & HELD & ~Flag.REVISIT


def _settled_since(row: Row, status: Status) -> bool:
    """It would arrive stale, and somebody here has already looked at it and accepted it."""
    return status is Status.STALE and row.status in APPROVED


def _key(proposal: Proposal) -> tuple[object, ...]:
    slots = frozenset(CHANGES[proposal.kind].slots(proposal.value).items())
    return proposal.kind, (proposal.column or "").lower(), slots
