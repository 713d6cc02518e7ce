"""What imported files said. Rows alone would lose the times, and rejections that have no row."""

from collections.abc import Collection, Hashable

import msgspec

from ..kinds import KINDS
from ..model.flags import Status
from ..model.target import Target
from ..review.file import Review
from ..review.filed import filed_entries, keep_filed, objects_rejected_on
from ..review.log import Action
from ..review.revise import revise
from ..review.rows import identity
from .digests import value_digest
from .document import Entry
from .pins import pin_rows

FORMAT = "yaml"
"""In the log's detail of a merge from these files."""
decode_entries = msgspec.json.Decoder(list[Entry]).decode


def entry_key(entry: Entry) -> Hashable:
    """The same for two decisions that say the same."""
    if entry.pinned:
        return entry.kind, entry.place
    said = entry.rejected.digests if entry.rejected else identity(KINDS[entry.kind], entry.value)
    return entry.kind, entry.place, said


def imported(review: Review, whole: Target) -> list[Entry]:
    stored = filed_entries(review, whole)
    return decode_entries(stored) if stored else []


def remember(review: Review, whole: Target, entries: list[Entry]) -> None:
    """Approvals add up. A rejection or pin that the object's file no longer has is forgotten."""
    entries = [entry for entry in entries if entry.decision]
    if earlier := [entry for entry in imported(review, whole) if entry.approved]:
        entries = list({entry_key(entry): entry for entry in (*earlier, *entries)}.values())
    rejects = any(entry.rejected or entry.pinned for entry in entries)
    keep_filed(review, whole, msgspec.json.encode(entries), rejects=rejects)


def rejections(entries: list[Entry]) -> dict[tuple[str, str | None, str], Entry]:
    """By kind, place and digest."""
    return {
        (entry.kind, entry.place, digest): entry
        for entry in entries
        if entry.rejected
        for digest in entry.rejected.digests
    }


def reject_again(review: Review, who: str, objects: Collection[Target], after: int) -> int:
    """Reject the rows newer than the row `after` that an imported file had rejected.

    Its pins are put on their targets too.
    """
    objects = objects_rejected_on(review).intersection(objects)
    if not objects:
        return 0
    detail, count = {"source": "earlier rejections", "format": FORMAT}, 0
    with revise(Action(review, who, "merge", detail=detail)) as revision:
        for whole in sorted(objects, key=lambda each: (each.name, each.object)):
            rejected = rejections(imported(review, whole))
            with revision.rows(review.object_id(whole)) as rows:
                for row in rows.rows:
                    if row.id > after and row.status is Status.PENDING and row.decision is None:
                        key = (row.kind, row.target.place, value_digest(KINDS[row.kind], row.value))
                        if decision := key in rejected and rejected[key].rejected:
                            credit = {"author": decision.by, "reason": decision.why}
                            rows.decide(row, Status.REJECTED, None, **credit)
                            count += 1
    pin_rows(review, who, ((whole, imported(review, whole)) for whole in objects))
    return count
