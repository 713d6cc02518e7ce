"""A run's part in the receipts: it heeds them before it writes, and brings them up to date."""

from collections.abc import Hashable

from ..display import counted
from ..errors import LakevetError
from ..filed.document import Decision, Entry
from ..filed.imported import FORMAT, entry_key, imported
from ..filed.receipts import CHANGED, UNREAD, Receipts
from ..kinds import KINDS_BY_CODE
from ..model.row import Row
from ..model.run import Conclusion, RowOutcome
from ..model.suggestion import Proposal
from ..model.target import Target
from ..review.file import Review
from ..review.filed import light_rows, merge_actions
from ..review.receipted import settled_rows, with_filed_approvals
from ..review.rows import steps
from ..review.runs import Run, list_runs
from ..warehouse.base import Warehouse
from .direction import Visit

NOTICE = "An apply keeps a receipt beside the catalog, with digests of the approvals from YAML."
_RECORDED = "receipted_run"


class NoReceipt(LakevetError):
    """What was written is not on record beside the catalog."""


def _approvals(review: Review, whole: Target) -> dict[Hashable, Decision]:
    return {entry_key(each): each.approved for each in imported(review, whole) if each.approved}


class ReceiptCheck:
    """Asks the receipts about rows to be written, since their import may not have reached them."""

    def __init__(self, review: Review) -> None:
        self._review, self._objects = review, with_filed_approvals(review)
        self._from_files = merge_actions(review, FORMAT) if self._objects else set()
        self._receipts: Receipts | None = None
        self._in_hand: tuple[Target, dict[Hashable, Decision]] | None = None

    def read(self, warehouse: Warehouse, visits: list[Visit]) -> None:
        self._receipts = self._receipts or Receipts(warehouse, self._review.settings)
        self._receipts.read(each.target for each in visits if each.object_id in self._objects)

    def objection(self, row: Row) -> Conclusion | None:
        """For a row whose value is not live, though its approval was or may have been applied."""
        if not (self._receipts and row.decision in self._from_files):
            return None
        target = row.target
        if not (self._in_hand and self._in_hand[0] == target.whole):
            self._in_hand = target.whole, _approvals(self._review, target.whole)
        key = entry_key(Entry(row.kind, target.column, target.field, row.value))
        if not (approval := self._in_hand[1].get(key)):
            return None
        if why := self._receipts.why_unread(target):
            return Conclusion(RowOutcome.UNREAD, f"{UNREAD} {why}")
        was_applied = self._receipts.is_newest(row, approval)
        return Conclusion(RowOutcome.STALE, CHANGED) if was_applied else None


def keep_receipts(review: Review, warehouse: Warehouse, run: Run) -> str | None:
    """For this run, and earlier ones that did not get so far. Returns any remark."""
    last = review.recall(_RECORDED) or 0
    runs = (r.id for r in list_runs(review) if r.id > last and r.address.label == run.address.label)
    if not (settled := settled_rows(review, runs)):
        return None
    receipts = Receipts(warehouse, review.settings)
    for object_id, rows in settled.items():
        whole = review.object_at(object_id)
        approvals = _approvals(review, whole)
        # What was taken back goes first, as another row may have taken its place since.
        for row in sorted(light_rows(review, whole), key=lambda each: rows.get(each.id, False)):
            kind = KINDS_BY_CODE[row.kind]
            entry = Entry(kind.name, row.column, steps(row.field), kind.decode(row.value))
            if row.id in rows and (approval := approvals.get(entry_key(entry))):
                proposal = Proposal(kind.name, entry.target(whole), entry.value)
                receipts.read([whole])
                receipts.note(proposal, approval, is_applied=rows[row.id])
    if why := receipts.write():
        raise NoReceipt(f"The receipt was not updated, so the next job cannot rely on it. {why}")
    review.remember(_RECORDED, run.id)
    if receipts.forgotten:
        return f"The receipt is full, and forgot {counted(receipts.forgotten, 'old value')}."
    return None
