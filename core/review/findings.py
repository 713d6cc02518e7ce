"""What is learned about a row after its import: a key check, a second opinion, a doubt."""

from collections.abc import Iterable
from typing import NamedTuple

from ..model.flags import NO_FLAGS, Flag
from .file import Review
from .log import consequence
from .revise import revise
from .rows import Row, encode_value

GUESSED_SOURCE = "encoding"
GUESSED_EDIT = "encoding of an edit"
"""The topics of text that was read with a guessed code page."""


class Annotation(NamedTuple):
    row: Row
    text: str
    flags: Flag = NO_FLAGS


def annotate(
    review: Review, topic: str, annotations: Iterable[Annotation], *, of_value: bool = False
) -> None:
    """Replace each row's finding on this topic. One `of_value` lapses if the value is edited."""
    with revise(consequence(review)) as revision:
        tables = set()
        for row, text, flags in annotations:
            value = encode_value(row.kind, row.value) if of_value else None
            sql = "INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, ?)"
            review.db.execute(sql, (row.id, topic, text, flags.value, value))
            tables.add(row.table_id)
        for table_id in sorted(tables):
            revision.reconsider(table_id)


def note_guess(review: Review, id_: int, topic: str, encoding: str, stored_value: str) -> None:
    """Hold the row as `encoding` while it has this value. Call it inside a transaction."""
    text = f"Read as {encoding}, which is a guess. Import the file again with --encoding."
    sql = "INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, ?)"
    review.db.execute(sql, (id_, topic, text, Flag.ENCODING.value, stored_value))


def forget_guess(review: Review, id_: int, topic: str) -> bool:
    """Return whether there was a guess to forget."""
    sql = "DELETE FROM findings WHERE id = ? AND topic = ?"
    return review.db.execute(sql, (id_, topic)).rowcount > 0


def evidence_for(review: Review, row: Row) -> list[str]:
    """The generator's own evidence, then what was found since."""
    sql = "SELECT text FROM findings WHERE id = ? AND coalesce(value = ?, 1) ORDER BY topic"
    found = review.db.execute(sql, (row.id, encode_value(row.kind, row.value)))
    return [*filter(None, [row.evidence]), *(text for (text,) in found)]
