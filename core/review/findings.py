"""What is learned about a row after its import: a key check, or a second opinion."""

from collections.abc import Iterable
from typing import NamedTuple

from ..model.flags import NO_FLAGS, Flag
from .file import Review
from .log import consequence
from .revise import revise
from .rows import Row, encode_value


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


def evidence_for(review: Review, row: Row) -> list[str]:
    """The generator's own evidence, then what was found since."""
    sql = "SELECT text FROM findings WHERE id = ? AND coalesce(value = ?, 1) ORDER BY topic"
    found = review.db.execute(sql, (row.id, encode_value(row.kind, row.value)))
    return [*filter(None, [row.evidence]), *(text for (text,) in found)]
