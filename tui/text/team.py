"""A row's thread and its owner, as lines."""

from collections.abc import Iterator

from rich.text import Text

from ...core.model.note import Note
from ...core.model.row import Row
from .safe import safe


def said(note: Note) -> Text:
    label = f"{note.label}: "
    head = safe(f"? {label}", "warning") if note.is_open else safe(label, "faint")
    return Text.assemble(head, safe(note.text.replace("\n", " · ")))


def questions(review: object, row: Row, keymap: object) -> Iterator[Text]:
    return (said(note) for note in row.notes if note.is_open)


def thread(review: object, row: Row, keymap: object) -> Iterator[Text]:
    yield from (said(note) for note in row.notes if not note.is_open)
    if row.owner:
        yield Text.assemble(safe("owner: ", "faint"), safe(row.owner))
