"""What there is to say about one row, beyond its two values."""

from rich.text import Text

from ...core.decide.fixes import obvious_fix
from ...core.kinds import KINDS, full_text
from ...core.kinds.key import IN_THE_DATA
from ...core.model.flags import BLOCKING, STANDING, Flag, Status
from ...core.model.row import Row
from ...core.review.file import Review
from ...core.review.findings import evidence_for
from ...core.review.query import parse_query
from ...core.review.rivals import compete
from ...core.review.rows import rows_beside, seen_value
from ...core.review.snapshots import known_state, lookup
from ...keymaps.load import Keymap
from ..text import evidence
from ..text.comparison import flag_notes, sides
from ..text.ddl import ddl_text
from ..text.safe import lines, safe
from .glances import Seen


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
    said_elsewhere = Flag.CONFLICT | Flag.MISMATCH | Flag.CONTRADICTED
    notes += flag_notes(row, flags & ~said_elsewhere, row.note)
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
    found = {result.found for result in row.claims or ()}
    return notes + [_note("evidence", t) for t in evidence_for(review, row) if t not in found]


def in_the_data(review: Review, row: Row, seen: Seen, check_key: str) -> tuple[list[Text], str]:
    """The lines of the third pane, and its caption."""
    kind, results, column = KINDS[row.kind], row.claims, row.target.column
    glance, key_sides = seen.tables.get(row.target.name), kind.sides(row)
    said = evidence.claim_lines(results or ())
    if key_sides:
        said = [evidence.signed(r.holds, r.found.removeprefix(IN_THE_DATA)) for r in results or ()]
        doubts = evidence.doubts(seen.key) if seen.key else []
        said = [*doubts, *said] if row.is_confirmed else [*said, *doubts]
        said += evidence.side_lines(key_sides, lookup(review), seen.tables, seen.key)
    elif glance and not row.target.field:
        said += evidence.column_lines(glance, column) if column else evidence.table_lines(glance)
    said += [safe(error, "warning") for error in seen.errors]
    if results is None and (kind.is_tested or kind.makes_claims) and not row.flags & BLOCKING:
        said.append(safe(f"Not checked. {check_key} checks it.", "faint"))
    elif not said and results is not None:
        said.append(safe("It says nothing that the data can test.", "faint"))
    if seen.key:
        return said, evidence.key_caption(seen.key)
    return said, evidence.caption(glance, None if row.target.field else column) if glance else ""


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


def whole_row(review: Review, row: Row, keymap: Keymap, seen: Seen) -> Text:
    """Everything about the row, with nothing cut."""
    from ...core.review.history import log_entries
    from ..text.log import entry_text

    old, new = sides(row, known_state(review, row.target), row.claims or ())
    data, caption = in_the_data(review, row, seen, keymap.key("check"))
    sections = {
        "in the catalog": old,
        f"suggested by {row.source}": new,
        "in the data": lines([*data, safe(caption, "faint") if caption else None]),
        "notes": lines(row_notes(review, row, keymap)),
        "statement": ddl_text(row, row.flags, lookup(review)),
        "history": lines(map(entry_text, log_entries(review, parse_query(f"id:{row.id}")))),
    }
    return Text("\n\n").join(
        lines([safe(title, "key"), text]) for title, text in sections.items() if text
    )
