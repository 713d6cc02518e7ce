"""A Databricks SQL warehouse. All retrying is here, or the caller's."""

import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from typing import Any

from ...errors import Cancelled
from ...progress import Progress, silent
from ..address import Address
from ..base import Refused, Result, Uncertain, Warehouse, WarehouseError
from . import background
from .failures import Busy
from .opening import open_session, wait_until_running
from .session import Session
from .timing import Timing, jittered
from .workspace import Workspace

_CLOSING_SECONDS = 2


class DatabricksWarehouse(Warehouse):
    """Each statement in flight has a connection to itself; idle ones are used again."""

    def __init__(
        self, address: Address, progress: Progress = silent, timing: Timing | None = None
    ) -> None:
        def tick() -> None:
            progress(f"Connecting to {address.label}", 0, None)

        tick()
        self._workspace = workspace = Workspace(address, timing, tick)
        choosing = background.start(lambda: workspace.choose(address.warehouse))
        self._info = background.outcome(choosing, tick)
        self.name = self._info.name
        wait_until_running(workspace, self._info, self._info.state, progress)
        self._lock = threading.Lock()
        self._idle = [open_session(workspace, self._info, progress, first=True)]
        self._cancellations = self._abandonments = 0
        self._abandoning: list[Future[None]] = []

    def execute(self, sql: str) -> Result:
        abandonments, began = self._abandonments, time.time()

        def check() -> None:
            if abandonments != self._abandonments:
                raise Cancelled

        session = self._borrow(check)
        if time.time() - began > self._workspace.timing.handover:
            self._give_back(session)
            raise Uncertain("The warehouse was slow to open a session; the statement was not sent.")
        return self._send(session, sql, None, check)

    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        cancellations = self._cancellations

        def check() -> None:
            if cancellations != self._cancellations:
                raise Cancelled

        for delay in self._workspace.timing.retries:
            try:
                return self._send(self._borrow(check), sql, parameters, check)
            except Uncertain:
                background.pause(jittered(delay), check)
        return self._send(self._borrow(check), sql, parameters, check)

    def cancel(self) -> None:
        with self._lock:
            self._cancellations += 1

    def abandon(self) -> None:
        with self._lock:
            self._cancellations += 1
            self._abandonments += 1

    def close(self) -> None:
        closing = [background.start(session.close) for session in self._take_idle()]
        # The process may end next, and a cancellation must reach the warehouse first.
        wait([*closing, *self._abandoning], _CLOSING_SECONDS)

    def _send(
        self,
        session: Session,
        sql: str,
        parameters: Mapping[str, Any] | None,
        check: background.Tick,
    ) -> Result:
        sending = background.start(lambda: session.send(sql, parameters))
        try:
            result = background.outcome(sending, check)
        except WarehouseError as error:
            if isinstance(error, Refused) or (isinstance(error, Busy) and error.status == 429):
                self._give_back(session)
            else:
                # The idle ones may have expired too, and only a new one tells a dead warehouse.
                for doubtful in (session, *self._take_idle()):
                    background.start(doubtful.close)
            raise
        except BaseException:
            with self._lock:
                self._abandoning = [each for each in self._abandoning if not each.done()]
                self._abandoning.append(background.start(lambda: session.abandon(sending)))
            raise
        self._give_back(session)
        return result

    def _borrow(self, check: background.Tick) -> Session:
        check()
        with self._lock:
            if self._idle:
                return self._idle.pop()
        return open_session(self._workspace, self._info, lambda *_: check(), first=False)

    def _give_back(self, session: Session) -> None:
        with self._lock:
            self._idle.append(session)

    def _take_idle(self) -> list[Session]:
        with self._lock:
            idle, self._idle = self._idle, []
        return idle
