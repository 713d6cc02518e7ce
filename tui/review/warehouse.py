"""What the review screen asks of the warehouse."""

from ...core.check.data import Checked, check_rows
from ...core.display import counted
from ...core.errors import LakevetError
from ...core.kinds import KINDS
from ...core.review.query import parse_query
from ...core.review.refresh import Refreshed, refresh
from ...core.warehouse.connect import list_warehouses
from ..widgets.choices import Choice
from .view import ReviewView


def do_refresh(screen: ReviewView) -> None:
    bench, host = screen.bench, screen.host
    bench.require_address()

    def tell(refreshed: Refreshed) -> None:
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


def do_check(screen: ReviewView) -> None:
    """The key at the cursor if that is one, else every key in the filter."""

    bench, host, row = screen.bench, screen.host, screen.rows.row
    bench.require_address()
    query = (
        parse_query(f"id:{row.id}") if row and KINDS[row.kind].is_tested else screen.listing.query
    )

    def tell(checks: list[Checked]) -> None:
        failed = [check for check in checks if not check.passed]
        said = f"Checked {counted(len(checks), 'key')}; {len(failed):,} did not pass."
        host.view.tell(
            f"{said} {failed[0].row.name}: {failed[0].text}" if failed else said,
            "warning" if failed else "good",
        )

    host.in_background(
        lambda: host.job(
            "Checking keys",
            lambda progress: check_rows(bench.review, bench.warehouse(progress), query, progress),
            remote=True,
        ),
        tell,
    )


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
