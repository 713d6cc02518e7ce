"""What the review screen asks of the warehouse."""

from ...core.check.data import Checked, check_rows, summary
from ...core.display import counted
from ...core.errors import LakevetError
from ...core.kinds import KINDS
from ...core.model.row import Row
from ...core.progress import Progress
from ...core.review.query import EVERYTHING, Query, parse_query
from ...core.review.refresh import Refreshed, refresh
from ...core.review.rows import rows_by_id
from ...core.warehouse.connect import list_warehouses
from ..widgets.choices import Choice
from .moving import tree_query
from .view import ReviewView


def do_refresh(screen: ReviewView) -> None:
    bench, host = screen.bench, screen.host
    bench.require_address()

    def tell(refreshed: Refreshed) -> None:
        screen.glances.forget()
        said = [
            f"Read the live state of {counted(refreshed.read, 'object')}.",
            *refreshed.complaints(),
        ]
        host.view.tell("\n".join(said), "warning" if refreshed.unread else "good")

    host.in_background(
        lambda: host.job(
            "Connecting",
            lambda progress: refresh(bench.review, bench.warehouse(progress), None, progress),
            remote=True,
        ),
        tell,
    )


def _to_check(screen: ReviewView, row: Row | None) -> Query:
    """Hidden rows too: the data can disprove a "not sensitive" that would change nothing."""
    whole = screen.listing.query if screen.listing.hides else screen.listed()
    if screen.rows.marked_count:
        screen.rows.end_range()
        return EVERYTHING.only(screen.rows.marks)
    if screen.active is screen.tables:
        return tree_query(screen, whole)
    if row and KINDS[row.kind].is_tested:
        return parse_query(f"id:{row.id}")
    return whole


def do_check(screen: ReviewView) -> None:
    """The marks, the tree's line or the key at the cursor; else all that is listed."""
    bench, host, row, glances = screen.bench, screen.host, screen.rows.row, screen.glances
    bench.require_address()
    query = _to_check(screen, row)

    def check(progress: Progress) -> list[Checked]:
        warehouse = bench.warehouse(progress)
        glances.note_errors(checks := check_rows(bench.review, warehouse, query, progress))
        # The check may have read the row's table for the first time.
        for current in rows_by_id(bench.review, [row.id] if row else []):
            progress("Reading figures", 0, None)
            glances.read(warehouse, current, again=True)
        return checks

    def tell(checks: list[Checked]) -> None:
        screen.recount.set()
        screen.show_panes()
        said, failed = summary(checks), next((each for each in checks if not each.passed), None)
        said += f" {failed.row.name}: {failed.text}" if failed else ""
        host.view.tell(said, "warning" if failed else "good")

    host.in_background(lambda: host.job("Checking", check, remote=True), tell)


async def do_warehouses(screen: ReviewView) -> None:
    from ..dialogs.pick import Menu

    address = screen.bench.require_address()
    if address.local:
        raise LakevetError(f"This review belongs to {address.local}, which is its own warehouse.")
    if screen.host.background:
        raise LakevetError("Wait for the running job before changing the warehouse.")
    found = await screen.work("Listing warehouses", lambda _: list_warehouses(address), remote=True)
    if not found:
        raise LakevetError(f"{address.label} shows you no SQL warehouse.")
    choices = [Choice(each.name, f"{each.state or ''}  {each.id}", each.id) for each in found]
    at = next((at for at, each in enumerate(found) if address.warehouse in (each.id, each.name)), 0)
    if choice := await screen.ask(Menu(f"warehouses of {address.label}", choices, at)):
        await screen.work(
            "Connecting",
            lambda progress: screen.bench.switch_warehouse(choice.value, progress),
            remote=True,
        )
        screen.warehouse_changed.set()
