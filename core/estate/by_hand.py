"""A comment, tag or key that a person writes becomes an accepted suggestion like any other."""

from ..changes import CHANGES
from ..errors import LakevetError
from ..model.flags import BLOCKING, Flag, Status
from ..model.live import TableState
from ..model.names import table_name, target_name
from ..model.suggestion import Proposal
from ..review.assess import judge_edit
from ..review.file import Review, to_json
from ..review.log import Action
from ..review.refresh import store_live
from ..review.revise import revise
from ..review.rows import Row, get_row, rows_where
from ..review.table import TableRows
from ..warehouse.live import read_tables
from ..workbench import Workbench
from .browse import require

SOURCE = "by hand"


def write_by_hand(
    bench: Workbench,
    proposal: Proposal,
    reason: str | None = None,
    *,
    shown: TableState | None = None,
) -> Row:
    """One undoable action. `shown` is the state the person was looking at, if not the newest."""
    proposal = _normalised(proposal)
    names = [proposal.table, *([proposal.value["ref_table"]] if proposal.kind == "fk" else [])]
    states = [require(live) for live in read_tables(bench.warehouse(), dict.fromkeys(names))]
    if shown:
        _refuse_if_changed(proposal, shown, states[0])
    review = bench.review
    with review.transaction():
        store_live(review, states)
        action = Action(review, bench.user, "edit", reason, {"source": SOURCE})
        with revise(action) as revision, revision.table(review.table_id(proposal.table)) as table:
            row = _row_for(table, proposal)
            flags, why = judge_edit(table, row, proposal.value)
            if flags & BLOCKING:
                raise LakevetError(why or "Unity Catalog would refuse this.")
            if not (row.status is Status.APPLIED and Flag.SAME in flags):
                table.decide(row, Status.ACCEPTED, proposal.value)
    return get_row(review, row.id)


def unwritten(review: Review, table: str, column: str | None) -> list[Row]:
    """What was accepted for a target and is not in the catalog yet; the latest decision last."""
    statuses = (Status.ACCEPTED, Status.FAILED, Status.STALE)
    rows = rows_where(review, "t.name = ? AND st.status IN (?, ?, ?)", (table, *statuses))
    own = [row for row in rows if (row.column or "").lower() == (column or "").lower()]
    return sorted(own, key=lambda row: row.decision or 0)


def _normalised(proposal: Proposal) -> Proposal:
    kind, column = proposal.kind, proposal.column
    if kind not in CHANGES:
        raise LakevetError(f"{kind!r} is not a kind. Choose from {', '.join(CHANGES)}.")
    if kind in ("pk", "fk") and column is not None:
        raise LakevetError("A key belongs to a table. Name its columns in the value.")
    proposal = Proposal(
        kind, table_name(proposal.table), column, CHANGES[kind].normalise(proposal.value)
    )
    try:
        to_json(proposal)
    except UnicodeEncodeError as error:
        raise LakevetError("The value holds bytes that are not valid text.") from error
    return proposal


def _refuse_if_changed(proposal: Proposal, shown: TableState, state: TableState) -> None:
    change = CHANGES[proposal.kind]
    seen, live = change.live(proposal, shown), change.live(proposal, state)
    if not (change.unchanged(proposal.kind, seen, live) or change.holds(proposal, live)):
        raise LakevetError(
            f"{target_name(proposal.table, proposal.column)} has changed in the catalog since it "
            "was shown. Look at it again, then write yours."
        )


def _row_for(table: TableRows, proposal: Proposal) -> Row:
    """The row that already says this, else a new one."""
    slots, column = CHANGES[proposal.kind].slots, (proposal.column or "").lower()
    alike = [
        row
        for row in table.rows
        if (row.kind, (row.column or "").lower()) == (proposal.kind, column)
        and slots(row.value) == slots(proposal.value)
    ]
    if alike:
        return min(alike, key=lambda row: row.status is Status.SUPERSEDED)
    return table.add(proposal, SOURCE)  # one that suggested this and was edited keeps its edit
