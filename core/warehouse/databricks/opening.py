"""Opening a session on a warehouse that may be stopped, starting, busy or gone."""

import time
from contextlib import suppress

from ...progress import Progress
from ..address import WarehouseInfo
from ..base import Refused, Unavailable, Uncertain
from . import background
from .failures import Busy
from .session import Session
from .timing import jittered
from .workspace import Workspace

_NOT_UP = ("stopped", "stopping", "starting")


def wait_until_running(
    workspace: Workspace, warehouse: WarehouseInfo, state: str | None, progress: Progress
) -> None:
    began = time.monotonic()

    def tick() -> None:
        waited = time.monotonic() - began
        if waited > workspace.timing.start:
            raise _did_not_start(warehouse)
        progress(f"Starting the warehouse {warehouse.name}", int(waited), None)

    asked = False
    while state in _NOT_UP:
        tick()
        if state == "stopped":
            if asked:
                raise _did_not_start(warehouse)
            asked = True
            with suppress(Uncertain):
                workspace.start(warehouse)
        background.pause(workspace.timing.poll, tick)
        state = background.outcome(background.start(lambda: workspace.state(warehouse)), tick)


def open_session(
    workspace: Workspace, warehouse: WarehouseInfo, progress: Progress, *, first: bool
) -> Session:
    """Opening changes nothing, so unlike a statement it can be tried again."""
    timing, began = workspace.timing, time.monotonic()
    delays, label = iter(timing.reconnects), f"Connecting to {warehouse.name}"

    def tick() -> None:
        progress(label, int(time.monotonic() - began), None)

    while True:
        try:
            return background.outcome(background.start(lambda: Session(workspace, warehouse)), tick)
        except Refused as error:
            raise Unavailable(
                f"The warehouse {warehouse.name} refused a session: {error}"
            ) from None
        except Uncertain as error:
            failure = error
        waited = time.monotonic() - began
        if isinstance(failure, Busy) and failure.status == 503 and waited < timing.start:
            # A warehouse answers so while it starts, which the attempt has set off.
            state = workspace.state(warehouse) if warehouse.state else None
            if state == "starting" or (first and state is None):
                label = f"Starting the warehouse {warehouse.name}"
                background.pause(timing.poll, tick)
                continue
        delay = next(delays, None)
        if delay is None or waited > timing.reply:
            raise Unavailable(
                f"The warehouse {warehouse.name} does not answer. {failure}"
            ) from None
        background.pause(jittered(delay), tick)


def _did_not_start(warehouse: WarehouseInfo) -> Unavailable:
    return Unavailable(
        f"The warehouse {warehouse.name} did not start. Look at it in the workspace, or choose "
        "another with --warehouse."
    )
