"""Merging a returned sheet's decisions, as one action of its owner."""

from itertools import chain

from ...decide.verdicts import count_losers
from ...kinds import KINDS
from ...model.flags import Flag, Status, flag_names
from ...model.row import Row
from ...progress import Progress, silent
from ...review.file import Review, to_json
from ...review.findings import GUESSED_EDIT, forget_guess, note_guess
from ...review.intake import await_imports
from ...review.log import Action, merges_of
from ...review.notes import write_note
from ...review.revise import revise
from ...review.rows import rows_by_id
from ...review.team import stamp_rows
from ...sheet.ticket import standing
from .blanks import Blanks
from .claims import Claim, Remark, read_claims
from .record import Incoming, People, has_verdict, record
from .report import Merge
from .returned import Returned


def merge_sheet(
    review: Review, returned: Returned, people: People, allow: Flag, progress: Progress = silent
) -> Merge:
    await_imports(review, progress)
    merge = Merge(returned.file.name)
    blanks = Blanks(review, merge)
    remarks: list[Remark] = []
    claims = read_claims(review, returned, merge, blanks, remarks, progress)
    claims = {object_id: {} for object_id in blanks.filled} | claims
    sha256 = returned.file.sha256()
    detail = {"source": merge.source, "sha256": sha256, "allow": flag_names(allow)}
    detail["imported_by"] = people.importer
    guess = returned.file.guessed_encoding
    lines = chain(*blanks.filled.values(), *(group.values() for group in claims.values()))
    owners = {line.owner for line in chain(lines, (remark.ticket for remark in remarks))}
    merge.owner = owners.pop() if len(owners) == 1 else None
    merge.owner = merge.owner and people.credited(merge.owner)
    action = Action(review, merge.owner or people.decider, "merge", detail=detail)
    with revise(action) as revision:
        _add_notes(action, remarks, people, merge, None if Flag.ENCODING in allow else guess)
        earlier = merges_of(review, sha256)
        for done, (object_id, group) in enumerate(claims.items()):
            progress("Merging decisions", done, len(claims))
            with revision.rows(object_id) as rows:
                incoming = blanks.add_to(rows, people, guess, allow)
                for claim in group.values():
                    row = rows.by_id[claim.verdict.id]
                    if _is_known(row, claim, earlier):
                        merge.known += 1
                    elif why := _obstacle(row, claim):
                        merge.leave(claim.place, why)
                    elif guess and Flag.ENCODING not in allow and not _is_ascii(claim):
                        merge.outcome.hold(Flag.ENCODING)
                        merge.hold(claim.place, f"It is held by encoding: {guess} is a guess.")
                    else:
                        _note_encoding(review, row, claim, guess)
                        verdict = claim.verdict._replace(author=people.credited(claim.owner))
                        incoming.append(Incoming(claim.place, verdict, allow))
                record(rows, incoming, merge)
            count_losers(rows, merge.outcome)
    return merge


def _add_notes(
    action: Action, remarks: list[Remark], people: People, merge: Merge, guess: str | None
) -> None:
    """A remark answers only the questions that its sheet showed."""
    review, noted = action.review, {}
    rows = rows_by_id(review, [remark.ticket.id for remark in remarks])
    for (place, ticket, text, is_alone), row in zip(remarks, rows, strict=True):
        who = people.credited(ticket.owner)
        answers = [note.id for note in row.notes if note.is_open and note.id <= ticket.question]
        # Whoever imports it: the same words, since the question that the sheet showed.
        is_known = any(note.text == text and note.id > ticket.question for note in row.notes)
        if is_known or (row.id, text) in noted:
            merge.known += is_alone
        elif guess and not text.isascii():
            if is_alone:  # else its decision is held, and says so
                merge.outcome.hold(Flag.ENCODING)
                merge.hold(place, f"It is held by encoding: {guess} is a guess.")
        else:
            noted[row.id, text] = write_note(action, row, who, text, answers=answers)
    merge.notes = len(noted)
    stamp_rows(review, [id_ for id_, _ in noted])


def _is_ascii(claim: Claim) -> bool:
    """Whether the owner typed only ASCII. An unchanged value is not the file's text."""
    return to_json([claim.verdict.value, claim.verdict.reason]).isascii()


def _note_encoding(review: Review, row: Row, claim: Claim, guess: str | None) -> None:
    """An edit that is let through keeps its flag, so that the log shows the waiver."""
    edit = claim.verdict.value
    if edit is None or (stored := KINDS[row.kind].encode(edit)).isascii():
        return
    if guess:
        note_guess(review, row.id, GUESSED_EDIT, guess, stored)
    else:
        forget_guess(review, row.id, GUESSED_EDIT)


def _is_known(row: Row, claim: Claim, earlier: set[int]) -> bool:
    """A reason for a decision that the sheet showed as made is news the first time."""
    if row.decision in earlier:
        return True
    adds_reason = claim.verdict.reason and not _obstacle(row, claim)
    same = has_verdict(row.status, claim.verdict.status) and row.value == claim.value
    return same and not adds_reason


def _obstacle(row: Row, claim: Claim) -> str | None:
    if row.status is Status.APPLIED:
        return "It is applied, and changes only through an edit or a rollback."
    if standing(row) != claim.standing:
        return (
            "It changed in the review or the catalog after the sheet was written, "
            f"and was left {row.status.label}."
        )
    return None
