"""`list` and `status`."""

from collections import Counter
from contextlib import suppress

import click

from ..core import kinds
from ..core.clock import age
from ..core.display import visible
from ..core.kinds import KINDS
from ..core.model.flags import NO_WORK, UNDECIDED, Flag, Status, flag_names
from ..core.model.row import Row
from ..core.review.inbox import inbox, summary
from ..core.review.owners import NOBODY, shares
from ..core.review.query import EVERYTHING, Query
from ..core.review.select import ORDERS, Order, select_rows, tally
from ..core.review.snapshots import oldest_read
from ..core.workbench import Workbench
from .options import json_option, query_argument, with_bench
from .output import progress_bar, show, show_json, show_table


@click.command("list")
@query_argument()
@click.option("--sort", type=click.Choice(ORDERS), default="table", help="The order of the rows.")
@json_option
@with_bench()
def list_(bench: Workbench, query: Query, sort: Order, as_json: bool) -> None:
    """Print the rows that match QUERY."""
    if sort == "reads":
        from ..core.estate.lineage import count_reads

        with progress_bar() as progress:
            count_reads(bench, progress)
    with suppress(BrokenPipeError):  # as in `lakevet list | head`
        for row in select_rows(bench.review, query, sort):
            if as_json:
                show_json(row.as_json())
            else:
                show(visible(_line(row)))
                for note in row.notes:
                    show(visible(f"{'':8}{note.label}: {note.text}"))


def _line(row: Row) -> str:
    flags = f"  [{' '.join(flag_names(row.flags))}]" if row.flags else ""
    why = f"  {row.error or row.note}" if row.error or row.note else ""
    head = f"{row.id:>6}  {row.status.label:<8}  {row.kind:<7}"
    return f"{head}  {row.name}  {kinds.summary(row.kind, row.value)}{flags}{why}"


@click.command()
@json_option
@with_bench()
def status(bench: Workbench, as_json: bool) -> None:
    """Count the rows by status, kind and flag."""
    counts = tally(bench.review, EVERYTHING.with_superseded())
    cells, statuses, kinds, flags = Counter(), Counter(), Counter(), Counter()
    left = drifted = 0
    for sort, count in counts.items():
        cells[sort.kind, sort.status] += count
        statuses[sort.status] += count
        kinds[sort.kind] += count if sort.status is not Status.SUPERSEDED else 0
        drifted += count if Flag.DRIFTED in sort.flags else 0
        if sort.status in UNDECIDED:
            flags.update(dict.fromkeys(flag_names(sort.flags), count))
            left += 0 if sort.flags & NO_WORK else count
    read_at, address = oldest_read(bench.review), bench.address
    waiting, owners = inbox(bench.review), shares(bench.review)
    if as_json:
        show_json(
            {each.label: statuses[each] for each in Status}
            | {"total": kinds.total(), "left": left, "kinds": dict(+kinds), "flags": dict(flags)}
            | {"drifted": drifted, "inbox": {group.name: rows for group, rows in waiting}}
            | {"owners": [each.as_json() for each in owners]}
            | {"warehouse": address and address.label, "read_at": read_at}
        )
        return
    shown = [each for each in Status if statuses[each] or each <= Status.APPLIED]
    lines = [
        [kind, *(f"{cells[kind, each]:,}" for each in shown)] for kind in KINDS if kind in kinds
    ]
    show_table(
        ["", *(each.label for each in shown)],
        [*lines, ["all", *(f"{statuses[each]:,}" for each in shown)]],
    )
    if owners:
        show("")
        counts = [(owner or NOBODY, done, total - done) for owner, done, total in owners]
        show_table(
            ["owner", "decided", "left"],
            [[visible(name), f"{done:,}", f"{rest:,}"] for name, done, rest in counts],
        )
    show(f"\n{left:,} of {kinds.total():,} left to decide.")
    if waiting:
        show(f"Inbox: {summary(waiting)}.")
    if flags:
        show(
            "Flags on undecided rows: "
            + ", ".join(f"{n:,} {name}" for name, n in flags.most_common())
            + "."
        )
    where = address.label if address else "no warehouse"
    show(f"Live state: {where}, {f'read {age(read_at)} ago' if read_at else 'not read'}.")
