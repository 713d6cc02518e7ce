"""A comment, tag or key that a person writes becomes an accepted suggestion like any other."""

from ..errors import LakevetError
from ..kinds import KINDS
from ..model.flags import BLOCKING, WRITABLE, Flag, Status
from ..model.live import ObjectState
from ..model.names import object_name
from ..model.row import Row
from ..model.suggestion import Proposal
from ..model.target import Target
from ..review.assess import judge_edit
from ..review.file import Review, to_json
from ..review.log import Action
from ..review.object_rows import ObjectRows
from ..review.refresh import store_live
from ..review.revise import revise
from ..review.rows import get_row, rows_on
from ..targets import OBJECT_TYPES
from ..targets.read import USUAL_PARTS, has_part, read_objects
from ..workbench import Workbench
from .browse import require

SOURCE = "by hand"


def write_by_hand(
    bench: Workbench,
    proposal: Proposal,
    reason: str | None = None,
    *,
    shown: ObjectState | None = None,
) -> Row:
    """One undoable action. `shown` is the state the person was looking at, if not the newest."""
    proposal = _normalised(proposal)
    kind, target = KINDS[proposal.kind], proposal.target
    wanted = {target.whole: (*USUAL_PARTS, *kind.reads(target))}
    wanted = wanted | dict.fromkeys(kind.depends_on(proposal.value), USUAL_PARTS) | wanted
    states = [require(live) for live in read_objects(bench.warehouse(), wanted)]
    if shown:
        _refuse_if_changed(proposal, shown, states[0])
    review = bench.review
    with review.transaction():
        store_live(review, states)
        action = Action(review, bench.user, "edit", reason, {"source": SOURCE})
        with (
            revise(action) as revision,
            revision.rows(review.object_id(target)) as table,
        ):
            row = _row_for(table, proposal)
            flags, why = judge_edit(table, row, proposal.value)
            if flags & BLOCKING:
                raise LakevetError(why or "Unity Catalog would refuse this.")
            if not (row.status is Status.APPLIED and Flag.SAME in flags):
                table.decide(row, Status.ACCEPTED, proposal.value)
    return get_row(review, row.id)


def kinds_for(at: Target) -> dict[str, Target]:
    """The kinds that can be written here, each with its target. A column offers its table's too."""
    return {
        kind.name: at if kind.on_columns else at.whole
        for kind in KINDS.values()
        if at.object in kind.objects and (kind.on_fields or not at.field)
    }


def with_parts(bench: Workbench, state: ObjectState, kinds: dict[str, Target]) -> ObjectState:
    """A state that was read in full, with whatever more these kinds read for their targets."""
    parts = {part for kind, target in kinds.items() for part in KINDS[kind].reads(target)}
    if not (lacking := [part for part in parts if not has_part(state, part)]):
        return state
    [live] = read_objects(bench.warehouse(), {state.target: lacking}, known=lambda _: state)
    return require(live)


def unwritten(review: Review, target: Target) -> list[Row]:
    """What was accepted for a target and is not in the catalog yet; the latest decision last."""
    rows = (row for row in rows_on(review, target) if row.target.place == target.place)
    own = [row for row in rows if row.status in (*WRITABLE, Status.STALE)]
    return sorted(own, key=lambda row: row.decision or 0)


def _normalised(proposal: Proposal) -> Proposal:
    kind, target = proposal.kind, proposal.target
    if kind not in KINDS:
        raise LakevetError(f"{kind!r} is not a kind. Choose from {', '.join(KINDS)}.")
    name = object_name(target.name, target.object, len(OBJECT_TYPES[target.object].name_columns))
    proposal = Proposal(kind, target.renamed(name), KINDS[kind].normalise(proposal.value))
    try:
        to_json(proposal)
    except UnicodeEncodeError as error:
        raise LakevetError("The value holds bytes that are not valid text.") from error
    return proposal


def _refuse_if_changed(proposal: Proposal, shown: ObjectState, state: ObjectState) -> None:
    change = KINDS[proposal.kind]
    seen, live = change.live(proposal, shown), change.live(proposal, state)
    if not (change.unchanged(seen, live) or change.holds(proposal, live)):
        raise LakevetError(
            f"{proposal.target.label} has changed in the catalog since it "
            "was shown. Look at it again, then write yours."
        )


def _row_for(table: ObjectRows, proposal: Proposal) -> Row:
    """The row that already says this, else a new one."""
    slots, place = KINDS[proposal.kind].slots, proposal.target.place
    alike = [
        row
        for row in table.rows
        if (row.kind, row.target.place) == (proposal.kind, place)
        and slots(row.value) == slots(proposal.value)
    ]
    if alike:
        return min(alike, key=lambda row: row.status is Status.SUPERSEDED)
    return table.add(proposal, SOURCE)  # one that suggested this and was edited keeps its edit
