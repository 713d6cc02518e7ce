"""Applies and rollbacks whose worker runs in this process, without its waiting."""

from lakevet.core.apply.pace import Pace
from lakevet.core.apply.policy import freeze_apply, freeze_rollback
from lakevet.core.apply.rollback import preview
from lakevet.core.apply.worker import work
from lakevet.core.plan.build import build_plan
from lakevet.core.review.locks import apply_lock
from lakevet.core.review.query import parse_query
from lakevet.core.review.runs import get_run, runs_to_roll_back
from lakevet.core.warehouse.address import Address

NO_WAITING = Pace(backoff_seconds=0)
ADDRESS = Address(local="yard.duckdb")


def apply(review, warehouse, query="all", *, confirmed=lambda: None, jobs=4, pace=NO_WAITING):
    """`confirmed` is called once the plan is frozen."""
    plan = build_plan(review, parse_query(query))
    with apply_lock(review.path):
        run = freeze_apply(review, plan, "steward", review.recall("address", Address) or ADDRESS)
        confirmed()
        work(review, run, jobs, lambda *_: warehouse, pace)
    return get_run(review, run)


def roll_back(
    review, warehouse, run="last", query="all", *, confirmed=lambda: None, jobs=4, pace=NO_WAITING
):
    previewed = preview(review, warehouse, runs_to_roll_back(review, run), parse_query(query))
    with apply_lock(review.path):
        run = freeze_rollback(
            review, previewed, "steward", review.recall("address", Address) or ADDRESS
        )
        confirmed()
        work(review, run, jobs, lambda *_: warehouse, pace)
    return get_run(review, run)
