"""The commands that decide rows, and take decisions back."""

from collections.abc import Callable

import click

from ..core.decide import bulk
from ..core.decide import undo as history
from ..core.decide.outcome import Outcome
from ..core.decide.verdicts import decide_row
from ..core.model.flags import NO_FLAGS, Flag, Status
from ..core.review.file import Review
from ..core.review.query import Query
from ..core.review.rows import get_row, parse_value
from ..core.workbench import Workbench
from .options import allow_option, json_option, query_argument, reason_option, with_bench
from .output import DONE, PARTLY, progress_bar, say, show, show_json


def _report(outcome: Outcome, as_json: bool) -> None:
    if as_json:
        show_json(outcome.as_json())
    else:
        show(outcome.sentence())


def _decide(
    bench: Workbench,
    status: Status,
    query: Query,
    reason: str | None,
    as_json: bool,
    allow: Flag = NO_FLAGS,
) -> None:
    with progress_bar() as progress:
        outcome = bulk.decide(bench.review, query, status, bench.user, allow, reason, progress)
    _report(outcome, as_json)


@click.command()
@query_argument(required=True)
@allow_option
@reason_option
@json_option
@with_bench()
def accept(bench: Workbench, query: Query, allow: Flag, reason: str | None, as_json: bool) -> None:
    """Accept the pending rows that match QUERY, but for held ones."""
    _decide(bench, Status.ACCEPTED, query, reason, as_json, allow)


@click.command()
@query_argument(required=True)
@reason_option
@json_option
@with_bench()
def reject(bench: Workbench, query: Query, reason: str | None, as_json: bool) -> None:
    """Reject the pending rows that match QUERY."""
    _decide(bench, Status.REJECTED, query, reason, as_json)


@click.command()
@query_argument(required=True)
@reason_option
@json_option
@with_bench()
def reset(bench: Workbench, query: Query, reason: str | None, as_json: bool) -> None:
    """Send the rows that match QUERY back to pending."""
    _decide(bench, Status.PENDING, query, reason, as_json)


@click.command()
@click.argument("id_", metavar="ID", type=click.IntRange(1, 2**62))
@click.argument("value")
@reason_option
@json_option
@with_bench()
def edit(bench: Workbench, id_: int, value: str, reason: str | None, as_json: bool) -> None:
    """Replace a row's value and accept it.

    VALUE is a comment's text, or JSON for any other kind.
    """
    row = get_row(bench.review, id_)
    parsed = parse_value(row.kind, value)
    _report(decide_row(bench.review, row, Status.ACCEPTED, bench.user, parsed, reason), as_json)


def _reverse(
    bench: Workbench, step: Callable[[Review, str], history.Reversal | None], as_json: bool
) -> int:
    reversal = step(bench.review, bench.user)
    if reversal is None:
        say(f"{bench.user} has nothing to {step.__name__}.")
    elif as_json:
        show_json(
            {"changed": reversal.rows, "skipped": reversal.skipped, "names": reversal.skipped_names}
        )
    else:
        show(reversal.sentence())
    return PARTLY if reversal and reversal.skipped else DONE


@click.command()
@json_option
@with_bench()
def undo(bench: Workbench, as_json: bool) -> int:
    """Take back your last action, however many rows it touched."""
    return _reverse(bench, history.undo, as_json)


@click.command()
@json_option
@with_bench()
def redo(bench: Workbench, as_json: bool) -> int:
    """Do again what you last undid."""
    return _reverse(bench, history.redo, as_json)
