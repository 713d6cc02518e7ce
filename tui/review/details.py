"""What there is to say about one row, beyond its two values."""

from rich.text import Text

from ...core.decide.fixes import obvious_fix
from ...core.kinds import KINDS, full_text
from ...core.model.flags import STANDING, Flag, Status
from ...core.model.row import Row
from ...core.review.file import Review
from ...core.review.findings import evidence_for
from ...core.review.query import parse_query
from ...core.review.rivals import compete
from ...core.review.rows import rows_beside, seen_value
from ...core.review.snapshots import known_state, lookup
from ...keymaps.load import Keymap
from ..text.comparison import flag_notes, sides
from ..text.ddl import ddl_text
from ..text.safe import lines, safe


def _note(label: str, text: str, style: str = "faint") -> Text:
    return Text.assemble((f"{label}: ", style), safe(text.replace("\n", " · ")))


def row_notes(review: Review, row: Row, keymap: Keymap) -> list[Text]:
    """The most pressing first, since a small screen shows only two lines of them."""
    notes = []
    if row.status is Status.FAILED:
        notes.append(_note("! failed", row.error or "", "bad"))
    if row.status is Status.STALE:
        seen = full_text(row.kind, seen_value(review, row)) or "nothing"
        notes.append(_note("! stale, decide again. It was accepted against", seen, "warning"))
    flags = row.flags & ~Flag.SAME if row.status is Status.APPLIED else row.flags
    notes += flag_notes(row, flags & ~(Flag.CONFLICT | Flag.MISMATCH), row.note)
    if Flag.MISMATCH in flags:
        notes.append(
            _note("! mismatch: its ddl says", full_text(row.kind, row.ddl_value), "warning")
        )
    if flags & (Flag.CONFLICT | Flag.REVISIT):
        notes += _rivals(review, row)
    if fix := obvious_fix(row):
        notes.append(
            _note(f"{keymap.key('fix')} to {fix.label}", full_text(row.kind, fix.value), "key")
        )
    if flags & (Flag.INVALID | Flag.ORPHANS) and (tags := KINDS[row.kind].as_tags(row)):
        keys = ", ".join(tags[0].value)
        notes.append(
            safe(f"{keymap.key('key_as_tag')} records it as the tag {keys} instead", "key")
        )
    if row.edit is not None:
        notes.append(_note("edited from", full_text(row.kind, row.suggested)))
    return notes + [_note("evidence", text) for text in evidence_for(review, row)]


def _rivals(review: Review, row: Row) -> list[Text]:
    neighbours = rows_beside(review, row)
    return [
        _note(
            f"! conflict: {other.source} says" if other.is_work else f"  {other.status.label} here",
            full_text(other.kind, other.value),
            "warning",
        )
        for other in neighbours
        if other.status in STANDING and compete(row, other)
    ]


def whole_row(review: Review, row: Row, keymap: Keymap) -> Text:
    """Everything about the row, with nothing cut."""
    from ...core.review.history import log_entries
    from ..text.log import entry_text

    old, new = sides(row, known_state(review, row.target))
    sections = {
        "in the catalog": old,
        f"suggested by {row.source}": new,
        "notes": lines(row_notes(review, row, keymap)),
        "statement": ddl_text(row, row.flags, lookup(review)),
        "history": lines(map(entry_text, log_entries(review, parse_query(f"id:{row.id}")))),
    }
    return Text("\n\n").join(
        lines([safe(title, "key"), text]) for title, text in sections.items() if text
    )
