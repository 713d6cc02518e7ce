"""When a plan or a rollback may start, and whether it went well.

The commands, the screen and the API all apply through here, and differ only in how they ask.
"""

from functools import partial

from ..errors import LakevetError
from ..model.run import RowOutcome
from ..parallel import JOBS
from ..plan.build import build_plan
from ..plan.plan import Plan
from ..progress import Progress, silent
from ..review.file import Review
from ..review.locks import require_idle
from ..review.query import EVERYTHING, Query
from ..review.receipted import with_filed_approvals
from ..review.run_rows import add_rows
from ..review.runs import Run, active_run, note, open_run, request_stop, runs_to_roll_back, wait_for
from ..warehouse.address import Address
from ..workbench import Workbench
from .launch import start_worker
from .receipting import NOTICE
from .rollback import Rollback, preview
from .switching import can_switch, policy_cautions


def make_plan(bench: Workbench, query: Query, progress: Progress = silent) -> Plan:
    """The plan as it is shown. One with no tag and no mask asks the workspace nothing."""
    plan = build_plan(bench.review, query, progress)
    if any(map(can_switch, plan.kinds)):
        found = policy_cautions(bench, plan.statements, progress)
        plan.cautions = dict.fromkeys(found) | plan.cautions
    filed = with_filed_approvals(bench.review)
    if bench.review.settings.receipts and not filed.isdisjoint(plan.members[::3]):
        plan.cautions[NOTICE] = None
    return plan


def plan_to_apply(
    bench: Workbench, query: Query, expect: str | None = None, progress: Progress = silent
) -> Plan:
    """Refuses what would stop the apply before anybody is asked to confirm it."""
    bench.require_address()
    bench.review.require_writable()
    require_idle(bench.review.path, partial(active_run, bench.review))
    plan = make_plan(bench, query, progress)
    if expect is not None and expect.strip().lower() != plan.digest:
        raise LakevetError(
            f"The plan's digest is {plan.digest}, not {expect}, so nothing was changed. "
            "Look at the new plan with `lakevet plan`."
        )
    return plan


def start_apply(bench: Workbench, plan: Plan, jobs: int = JOBS, progress: Progress = silent) -> int:
    """Returns the run's id at once."""
    if plan.review != bench.review.path:
        raise LakevetError(f"This plan is of the review {plan.review}. Make one of this review.")
    freeze = partial(freeze_apply, bench.review, plan, bench.user, bench.require_address())
    return start_worker(bench, freeze, jobs, progress)[0]


def freeze_apply(review: Review, plan: Plan, who: str, address: Address) -> int:
    """Call it holding the apply lock."""
    numbers, planned = iter(plan.members), len(plan.statements)
    members = zip(numbers, numbers, numbers, strict=True)
    with review.transaction():
        run = open_run(review, "apply", who, address, plan.query.text, planned, plan.digest)
        add_rows(review, run, ((*member, None, None, None) for member in members))
        waiting = [(w.object_id, w.id, None, None, RowOutcome.WAITING, w.why) for w in plan.waiting]
        add_rows(review, run, waiting)
        note(review, run, counts={RowOutcome.WAITING: len(waiting)} if waiting else {})
    return run


def plan_rollback(
    bench: Workbench,
    run: str | int,
    query: Query = EVERYTHING,
    progress: Progress = silent,
    *,
    with_earlier_parts: bool = False,
) -> Rollback:
    """`run` is an id or `last`. It reads the catalog, and changes nothing."""
    require_idle(bench.review.path, partial(active_run, bench.review))
    runs = runs_to_roll_back(bench.review, run, with_earlier_parts=with_earlier_parts)
    rollback = preview(bench.review, bench.warehouse(progress), runs, query, progress)
    rollback.cautions |= dict.fromkeys(policy_cautions(bench, rollback.statements, progress))
    return rollback


def start_rollback(
    bench: Workbench, rollback: Rollback, jobs: int = JOBS, progress: Progress = silent
) -> int:
    if not rollback.has_work:
        raise LakevetError(rollback.headline())
    freeze = partial(freeze_rollback, bench.review, rollback, bench.user, bench.require_address())
    return start_worker(bench, freeze, jobs, progress)[0]


def freeze_rollback(review: Review, rollback: Rollback, who: str, address: Address) -> int:
    """Call it holding the apply lock."""
    text, planned = rollback.query.text, len(rollback.statements)
    with review.transaction():
        run = open_run(review, "rollback", who, address, text, planned, reverts=rollback.run.id)
        add_rows(review, run, rollback.members)
    return run


def connected(run: Run) -> Run:
    """A run that never reached its warehouse changed nothing, so it is an error, not a result."""
    if run.never_connected:
        raise LakevetError(run.error)
    return run


def see_through(bench: Workbench, run_id: int) -> Run:
    """Wait for a run to end. An interrupt asks it to stop."""
    try:
        return connected(wait_for(bench.review, run_id))
    except KeyboardInterrupt:
        request_stop(bench.review, run_id, bench.user)
        raise
