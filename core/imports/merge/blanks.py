"""The lines of a returned sheet that were sent blank. What their owner wrote is a new row."""

from collections import defaultdict
from typing import NamedTuple

from ...decide.amending import row_saying
from ...decide.describing import COMMENT, places
from ...decide.verdicts import Verdict
from ...errors import LakevetError
from ...model.flags import Flag, Status
from ...model.live import ObjectState
from ...model.suggestion import Proposal
from ...model.target import Target
from ...review.file import Review
from ...review.findings import GUESSED_EDIT, forget_guess, note_guess
from ...review.object_rows import ObjectRows
from ...review.snapshots import known_objects, known_state
from ...sheet.ticket import Ticket, blank_identity
from .answers import Blank, Reading
from .record import Incoming, People, has_verdict
from .report import Merge
from .returned import Answer


class Filled(NamedTuple):
    place: str
    proposal: Proposal
    status: Status
    reason: str | None
    owner: str | None


class Blanks:
    def __init__(self, review: Review, merge: Merge) -> None:
        self._review, self._merge = review, merge
        self._objects: set[int] | None = None
        self._targets: dict[int, dict[str, Target]] = {}
        self.filled: dict[int, list[Filled]] = defaultdict(list)
        """By object."""

    def _target(self, ticket: Ticket) -> Target | None:
        review, object_id = self._review, ticket.edit
        if self._objects is None:
            self._objects = set(map(review.object_id, known_objects(review)))
        if object_id in self._objects and object_id not in self._targets:
            state = known_state(review, review.object_at(object_id))
            found = places(state) if isinstance(state, ObjectState) else ()
            self._targets[object_id] = {blank_identity(target): target for target, *_ in found}
        return self._targets.get(object_id, {}).get(ticket.identity)

    def take(self, answer: Answer, ticket: Ticket) -> bool:
        """Return whether the line is about something that this review knows."""
        if (target := self._target(ticket)) is None:
            return False
        place = f"{answer.place}, {target.label}"
        try:
            reading = Reading(answer, Blank(target), "", self._review.settings, guarded=False)
            status, text, reason = reading.meaning()
            if status is not None and text is None:
                raise LakevetError("It has a decision, but its value is empty.")
            if status is None and reason:
                raise LakevetError(f"It has no value, so no row to note {reason[:200]!r} on.")
        except LakevetError as error:
            self._merge.leave(place, str(error))
            return True
        if status is None:
            self._merge.unanswered += 1
        else:
            proposal = Proposal(COMMENT.name, target, text)
            self.filled[ticket.edit].append(Filled(place, proposal, status, reason, ticket.owner))
        return True

    def add_to(
        self, rows: ObjectRows, people: People, guess: str | None, allow: Flag
    ) -> list[Incoming]:
        """Make the object's new rows pending, and give the decisions that came with them."""
        merge, incoming = self._merge, []
        for place, proposal, status, reason, owner in self.filled.get(rows.id, ()):
            who = people.credited(owner)
            row = row_saying(rows, proposal, merge.source, f"Written by {who}.")
            is_new = row.status is Status.SUPERSEDED and not (row.decision or row.successor)
            if not proposal.value.isascii() and not guess:
                forget_guess(self._review, row.id, GUESSED_EDIT)
            elif not proposal.value.isascii() and guess and is_new:
                note_guess(self._review, row.id, GUESSED_EDIT, guess, proposal.value)
            if is_new:
                rows.decide(row, Status.PENDING, author=who, reason=reason)
                merge.suggested += status is Status.PENDING
            if status is not Status.PENDING and row.status is Status.PENDING:
                incoming.append(
                    Incoming(place, Verdict(row.id, status, reason=reason, author=who), allow)
                )
            elif not is_new and (status is Status.PENDING or has_verdict(row.status, status)):
                merge.known += 1
            elif not is_new:
                merge.leave(place, f"The review has this text, and left it {row.status.label}.")
        return incoming
