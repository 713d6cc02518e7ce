"""Asking before a decision on many rows, and carrying it out."""

from dataclasses import replace
from itertools import islice
from typing import Any

from rich.text import Text

from ..core.decide.bulk import Batch
from ..core.decide.edits import EditBatch
from ..core.decide.outcome import Outcome
from ..core.kinds import full_text
from ..core.model.flags import NO_FLAGS, Flag, flag_names
from ..core.review.query import Query, parse_query
from ..core.review.rows import rows_by_id
from .dialogs.bulk import BulkDialog, Consent, unchecked_of
from .text.comparison import word_diff
from .text.safe import lines, safe
from .view import View

PREVIEWED = 200


async def carry_out(
    view: View[Any], batch: Batch, reason: str | None, allow: Flag = NO_FLAGS
) -> Outcome:
    review, who = view.review, view.bench.user
    return await view.work(
        "Saving", lambda progress: batch.carry_out(review, who, allow, reason, progress)
    )


async def ask_and_carry_out(
    view: View[Any], title: str, batch: Batch, reason: str | None, preface: Text | None = None
) -> Outcome | Query | None:
    """What was done; or the held rows, if the user wants to look at those first."""
    preview = _preview(view, batch) if isinstance(batch, EditBatch) else None
    unchecked = await view.work("Counting", lambda _: unchecked_of(view.review, batch))
    answer = await view.ask(dialog := BulkDialog(title, batch, unchecked, reason, preview, preface))
    batch = dialog.counted
    if answer is None:
        return None
    if isinstance(answer, Consent):
        return await carry_out(view, batch, answer.reason, answer.allow)
    if isinstance(batch, EditBatch):  # its flags are those after the edit, which no query can find
        return replace(batch.query.only(batch.held(answer.flags)), text="held after the edit")
    terms = f"is:{','.join(flag_names(answer.flags))}"
    terms += "" if batch.query.statuses else " status:pending"
    more = parse_query(terms)
    text = terms if batch.query.text == "all" else f"{batch.query.text} {terms}"
    return Query(text, batch.query.clauses + more.clauses, batch.query.statuses | more.statuses)


def _preview(view: View[Any], batch: EditBatch) -> Text:
    parts = []
    for row in rows_by_id(view.review, islice(batch.values, PREVIEWED)):
        old, new = word_diff(
            full_text(row.kind, row.value), full_text(row.kind, batch.values[row.id])
        )
        parts += [safe(row.name, "faint"), Text("- ") + old, Text("+ ") + new]
    if len(batch.values) > PREVIEWED:
        parts.append(safe(f"and {len(batch.values) - PREVIEWED:,} more", "faint"))
    return lines(parts)


def tell_outcome(view: View[Any], outcome: Outcome, more: str = "") -> None:
    whole = outcome.count and not (outcome.held or outcome.changed_meanwhile)
    undo = f" {view.key_for('undo')} undoes it." if outcome.count else ""
    view.tell(f"{outcome.sentence()}{undo}{more}", "good" if whole else "warning")
