"""`approve`."""

import click

from ..core.decide import approve as approving
from ..core.display import visible
from ..core.review.query import Query
from ..core.workbench import Workbench
from .options import json_option, query_argument, reason_option, with_bench
from .output import DONE, PARTLY, show, show_json


@click.command()
@query_argument(required=True)
@reason_option
@json_option
@with_bench()
def approve(bench: Workbench, query: Query, reason: str | None, as_json: bool) -> int:
    """Add your approval to the awaiting rows that match QUERY.

    It counts by your workspace identity, or else your account on this machine; never by --by.
    """
    outcome = approving.approve(bench.review, query, bench.user, reason)
    if as_json:
        show_json(outcome.as_json())
    else:
        show(visible(outcome.sentence()))
    return DONE if outcome.is_whole else PARTLY
