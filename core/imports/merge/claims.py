"""A returned sheet's lines, matched to the review's rows."""

from collections import defaultdict
from itertools import islice
from typing import NamedTuple

import msgspec

from ...decide.verdicts import Verdict
from ...errors import LakevetError
from ...kinds import KINDS
from ...model.flags import Status
from ...model.row import Row
from ...model.source import Problem
from ...model.suggestion import Value
from ...progress import Progress
from ...review.file import Review
from ...review.rows import rows_by_id, stored_edit
from ...sheet.ticket import Ticket, identity, read_ticket
from .answers import Reading
from .blanks import Blanks
from .report import Merge
from .returned import Answer, Returned

_LINES_AT_ONCE = 1_000


class Claim(NamedTuple):
    place: str
    verdict: Verdict
    value: Value
    """What the owner decided on, edited or not."""
    standing: str
    owner: str | None


class Remark(NamedTuple):
    """A reason that came with no decision, or in answer to a question."""

    place: str
    ticket: Ticket
    text: str
    is_alone: bool


def read_claims(
    review: Review,
    returned: Returned,
    merge: Merge,
    blanks: Blanks,
    remarks: list[Remark],
    progress: Progress,
) -> dict[int, dict[int, Claim]]:
    """Claims by object and row. The file is read to its end before anything is decided."""
    claims: dict[int, dict[int, Claim]] = defaultdict(dict)
    disputed: set[int] = set()
    lines, seen, ours, foreign = returned.answers(), 0, 0, 0
    while page := list(islice(lines, _LINES_AT_ONCE)):
        seen += len(page)
        progress(f"Reading {merge.source}", seen, None)
        tickets = [read_ticket(line.id) if isinstance(line, Answer) else None for line in page]
        rows = {row.id: row for row in rows_by_id(review, (each.id for each in tickets if each))}
        for line, ticket in zip(page, tickets, strict=True):
            if isinstance(line, Problem):
                merge.leave(*line)
                continue
            if ticket and ticket.id == 0 and blanks.take(line, ticket):
                ours += 1
                continue
            row = rows.get(ticket.id) if ticket else None
            shown = _shown_value(review, row, ticket) if row and ticket else None
            if row is None or ticket is None or shown is None:
                foreign += ticket is not None
                if ticket or line.is_filled_in or (line.value or "").strip():
                    merge.leave(line.place, "Its id is not that of a row of this review.")
                continue
            ours += 1
            claim = _claim(review, line, row, ticket, shown, merge, remarks)
            other = claim and claims[row.object_id].setdefault(row.id, claim)
            if claim and other and _said(other) != _said(claim):
                merge.leave(claim.place, f"{other.place} answers it differently; neither counts.")
                disputed.add(row.id)
    if foreign and not ours:
        raise LakevetError(
            f"{merge.source} was exported from another review. Name that one with --review."
        )
    return {
        object_id: {id_: claim for id_, claim in group.items() if id_ not in disputed}
        for object_id, group in claims.items()
    }


def _said(claim: Claim) -> tuple[Status, Value]:
    return claim.verdict.status, claim.value


def _shown_value(review: Review, row: Row, ticket: Ticket) -> Value:
    """What the line's `value` held when it was sent; None if it was sent from another review."""
    shown = row.suggested
    if ticket.edit:
        stored = stored_edit(review, ticket.edit)
        try:
            shown = None if stored is None else KINDS[row.kind].decode(stored)
        except msgspec.DecodeError:
            return None
    return shown if identity(row, shown) == ticket.identity else None


def _claim(
    review: Review,
    answer: Answer,
    row: Row,
    ticket: Ticket,
    shown: Value,
    merge: Merge,
    remarks: list[Remark],
) -> Claim | None:
    place = f"{answer.place}, {row.name} ({row.kind})"
    try:
        reading = Reading(answer, row, shown, review.settings, guarded=ticket.guarded)
        status, edit, reason = reading.meaning()
    except LakevetError as error:
        merge.leave(place, str(error))
        return None
    if reason and (status is None or ticket.question):
        remarks.append(Remark(place, ticket, reason, status is None))
    if status is None:
        merge.unanswered += not reason
        return None
    verdict = Verdict(row.id, status, edit, reason=reason)
    return Claim(place, verdict, shown if edit is None else edit, ticket.standing, ticket.owner)
