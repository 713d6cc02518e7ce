"""The lines about a row that show under its panes, and on its page of details."""

from collections.abc import Callable, Iterable, Iterator

from rich.text import Text

from ...core.decide.fixes import obvious_fix
from ...core.kinds import KINDS, full_text
from ...core.model.flags import STANDING, Flag, Status
from ...core.model.row import Row
from ...core.model.suggestion import Value
from ...core.review.file import Review
from ...core.review.findings import evidence_for
from ...core.review.rivals import compete
from ...core.review.rows import rows_beside, seen_value
from ...keymaps.load import Keymap
from .comparison import flag_notes
from .safe import safe
from .team import questions, thread

SAID_ELSEWHERE = Flag.CONFLICT | Flag.MISMATCH | Flag.CONTRADICTED
"""The flags that have a note or a pane of their own, in place of their general meaning."""


def note(label: str, text: str, style: str = "faint") -> Text:
    return Text.assemble(safe(f"{label}: ", style), safe(text.replace("\n", " · ")))


def _status(review: Review, row: Row, keymap: Keymap) -> Iterator[Text]:
    if row.status is Status.FAILED:
        yield note("! failed", row.error or "", "bad")
    if row.status is Status.STALE:
        seen = full_text(row.kind, seen_value(review, row)) or "nothing"
        yield note("! stale, decide again. It was accepted against", seen, "warning")


def _flags(review: Review, row: Row, keymap: Keymap) -> Iterator[Text]:
    flags = row.flags & ~Flag.SAME if row.status is Status.APPLIED else row.flags
    yield from flag_notes(row, flags & ~SAID_ELSEWHERE, row.note)
    if Flag.MISMATCH in flags:
        yield note("! mismatch: its ddl says", full_text(row.kind, row.ddl_value), "warning")


def _approvals(review: Review, row: Row, keymap: Keymap) -> Iterator[Text]:
    if people := dict.fromkeys(each.person for each in row.approvals):
        yield note("approved by", ", ".join(people))


def _rivals(review: Review, row: Row, keymap: Keymap) -> Iterator[Text]:
    for other in rows_beside(review, row) if row.flags & (Flag.CONFLICT | Flag.REVISIT) else ():
        if other.status in STANDING and compete(row, other):
            waiting, decided = f"! conflict: {other.source} says", f"  {other.status.label} here"
            text = _news(other, other.value, row.value if other.kind == row.kind else None)
            yield note(waiting if other.is_work else decided, text, "warning")


def _news(row: Row, value: Value, known: Value) -> str:
    """A value in full; of a whole object's definition, the lines that `known` lacks."""
    text = full_text(row.kind, value)
    if not KINDS[row.kind].is_definition:
        return text
    old = set(full_text(row.kind, known).split("\n"))
    return "\n".join(line.strip() for line in text.split("\n") if line not in old) or text


def _remedies(review: Review, row: Row, keymap: Keymap) -> Iterator[Text]:
    if fix := obvious_fix(row):
        yield note(f"{keymap.key('fix')} to {fix.label}", _news(row, fix.value, row.value), "key")
    if row.flags & (Flag.INVALID | Flag.ORPHANS) and (tags := KINDS[row.kind].as_tags(row)):
        keys = ", ".join(tags[0].value)
        yield safe(f"{keymap.key('key_as_tag')} records it as the tag {keys} instead", "key")


def _origin(review: Review, row: Row, keymap: Keymap) -> Iterator[Text]:
    if row.edit is not None:
        yield note("edited from", _news(row, row.suggested, row.value))
    found = {result.found for result in row.claims or ()}
    yield from (note("evidence", text) for text in evidence_for(review, row) if text not in found)


NOTES: list[Callable[[Review, Row, Keymap], Iterable[Text]]] = [
    _status,
    questions,
    _flags,
    _rivals,
    _remedies,
    _approvals,
    _origin,
    thread,
]
"""The most pressing first, since a small screen cuts the rest. Each runs when the cursor rests."""


def row_notes(review: Review, row: Row, keymap: Keymap) -> list[Text]:
    # What is wrong with a definition takes many lines, which would push its fix out of sight.
    first = [_remedies] if KINDS[row.kind].is_definition else []
    return [line for notes in dict.fromkeys(first + NOTES) for line in notes(review, row, keymap)]
