"""Rows that compete for one comment, tag key or key, and which of them stands."""

from collections import defaultdict
from collections.abc import Iterable

from ..changes import CHANGES
from ..model.flags import APPROVED, UNDECIDED, Status
from ..model.suggestion import Proposal
from .file import Review
from .rows import Row
from .table import TableRows

STANDING = (*APPROVED, *UNDECIDED)


def compete(one: Proposal, other: Proposal) -> bool:
    """For two proposals on the same target."""
    ours, theirs = CHANGES[one.kind].slots(one.value), CHANGES[other.kind].slots(other.value)
    return any(ours[slot] != theirs[slot] for slot in ours.keys() & theirs.keys())


def recency(row: Row) -> tuple[str, int]:
    return (row.created_at or "", row.id)


def is_newer(one: Row, other: Row) -> bool:
    """By `_created_at` where both have one, else by import order."""
    if one.created_at and other.created_at:
        return recency(one) > recency(other)
    return one.id > other.id


def newest(rows: Iterable[Row]) -> Row:
    latest, *others = sorted(rows, key=lambda row: row.id)
    for row in others:
        latest = row if is_newer(row, latest) else latest
    return latest


def resolve_rivals(table: TableRows) -> None:
    """An accepted row supersedes its rivals, and gives them back when it is taken back."""
    _release(table)
    for group in table.neighbourhoods():
        if len(group) > 1:
            _claim(table, group)


def _release(table: TableRows) -> None:
    """Undo and rollback restore an earlier accept. Any other decision must not approve a value."""
    withdrawn = set(table.decided)
    beaten = [row for row in table.rows if row.successor is not None]
    while freed := [row for row in beaten if _is_free(table, row)]:
        for row in freed:
            status = Status(row.resumes)
            if row.successor in withdrawn and status in (Status.ACCEPTED, Status.FAILED):
                status = Status.PENDING
                withdrawn.add(row.id)
            table.move(row, status)
        beaten = [row for row in beaten if row.successor is not None]


def _is_free(table: TableRows, row: Row) -> bool:
    winner = table.by_id[row.successor or 0]
    return winner.status in (Status.PENDING, Status.REJECTED) or not compete(winner, row)


def _claim(table: TableRows, group: list[Row]) -> None:
    contenders = [row for row in group if row.status in APPROVED]
    while contenders:
        last_decision = max(row.decision or 0 for row in contenders)
        winner = newest(row for row in contenders if (row.decision or 0) == last_decision)
        # A suggestion that arrived after the decision waits beside it, as `revisit`.
        beaten = STANDING if winner.id in table.decided else APPROVED
        for row in group:
            if row.status in beaten and compete(winner, row):
                _supersede(table, row, winner)
        contenders = [row for row in contenders if row is not winner and row.status in APPROVED]


def _supersede(table: TableRows, row: Row, winner: Row) -> None:
    resumes = row.status
    if row.id in table.decided:  # it lost within one bulk accept, so it never stood as accepted
        resumes = Status.PENDING
    table.move(row, Status.SUPERSEDED)
    row.successor, row.resumes = winner.id, resumes.value


class Stated:
    """The rows that the source being imported holds, whether they are new or were there."""

    def __init__(self, review: Review) -> None:
        self.first_new = (review.scalar("SELECT max(id) FROM states") or 0) + 1
        self._old = bytearray(self.first_new)
        self.last_word: dict[tuple[int, int], int] = {}
        """Where the later text wins, its row, by table id and position."""

    def add(self, id_: int) -> None:
        if id_ < self.first_new:
            self._old[id_] = True

    def __contains__(self, id_: int) -> bool:
        return id_ >= self.first_new or bool(self._old[id_])


def supersede_reworded(table: TableRows, first_new: int, stated: Stated | None) -> None:
    """A model rewords everything on each run, so its newest comment replaces its pending ones.

    Texts that one source holds side by side replace nothing: they stay, and conflict.
    """
    runs = defaultdict(list)
    for row in table.rows:
        if row.kind == "comment":
            runs[row.position, row.generator].append(row)
    for rows in runs.values():
        if len(rows) > 1 and any(row.id >= first_new for row in rows):
            latest = newest(rows)
            standing = _standing_with(latest, rows, table, stated)
            for row in rows:
                if row.edit is not None or max(row.id, latest.id) < first_new:
                    continue
                if row.id not in standing and row.status is Status.PENDING:
                    table.move(row, Status.SUPERSEDED)
                elif row.id in standing and row.status is Status.SUPERSEDED and not row.successor:
                    table.move(row, Status.PENDING)


def _standing_with(
    latest: Row, rows: list[Row], table: TableRows, stated: Stated | None
) -> set[int]:
    """The ids of the texts that the source of `latest` gives, less those that it says are older."""
    if stated and latest.id in stated:
        if last_word := stated.last_word.get((table.id, latest.position)):
            return {last_word}
        together = [row for row in rows if row.id in stated]
    else:  # an import that was killed, or one that brought only older texts
        together = [row for row in rows if _imported_together(table, row, latest)]
    return {
        row.id
        for row in together
        if not (row.created_at and latest.created_at and row.created_at < latest.created_at)
    }


def _imported_together(table: TableRows, one: Row, other: Row) -> bool:
    """The name of a source does not tell: two runs' files can share one."""
    sql = "SELECT count(DISTINCT source) = 1 FROM suggestions WHERE id IN (?, ?)"
    return table.review.scalar(sql, one.id, other.id)
