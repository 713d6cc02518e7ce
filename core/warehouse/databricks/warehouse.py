"""A Databricks SQL warehouse. All retrying is here, or the caller's."""

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any

from ...errors import Cancelled
from ...model.target import Target
from ...model.write import Rest
from ...progress import Progress, silent, waiting_out
from ..address import Address
from ..base import (
    NotSent,
    Overdue,
    Refused,
    Result,
    Unavailable,
    Uncertain,
    Warehouse,
    WarehouseError,
)
from . import background
from .failures import Busy, Throttled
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
        self.name, self.id = self._info.name, self._info.id
        wait_until_running(workspace, self._info, self._info.state, progress)
        self._progress = progress
        self._lock = threading.Lock()
        self._idle = [open_session(workspace, self._info, progress, first=True)]
        self._cancellations = self._abandonments = 0
        self._abandoning: list[Future[None]] = []

    def execute(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        try:
            with self.reserve(math.inf, parameters) as send:
                return send(sql)
        except NotSent:
            with self.reserve(math.inf, parameters) as send:
                return send(sql)

    @contextmanager
    def reserve(
        self, seconds: float, parameters: Mapping[str, Any] | None = None
    ) -> Iterator[Callable[[str], Result]]:
        check = self._until_abandoned()

        def send(sql: str) -> Result:
            check()
            if session.spent:
                raise NotSent("The session had ended, so the statement was not sent.")
            try:
                return self._send(session, sql, parameters, _limited(check, seconds))
            except Overdue as error:
                # The caller reads back next, which proves nothing while the statement runs.
                error.query_id = session.query_id
                session.closed.wait(self._workspace.timing.stop)
                raise

        session = self._borrow(check)
        try:
            yield send
        finally:
            self._give_back(session)

    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        return self._read(sql, parameters, math.inf)

    def query_within(self, seconds: float, sql: str) -> Result:
        return self._read(sql, None, seconds)

    def call(self, request: Rest) -> Any:
        check = self._until_abandoned()
        return background.outcome(background.start(lambda: self._workspace.call(request)), check)

    def policies(self, target: Target) -> list[dict[str, Any]]:
        return self._workspace.policies(target)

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

    def _until_abandoned(self) -> background.Tick:
        abandonments = self._abandonments

        def check() -> None:
            if abandonments != self._abandonments:
                raise Cancelled

        return check

    def _read(self, sql: str, parameters: Mapping[str, Any] | None, seconds: float) -> Result:
        cancellations = self._cancellations

        def cancelled() -> None:
            if cancellations != self._cancellations:
                raise Cancelled

        check = _limited(cancelled, seconds)
        try:
            return self._read_retrying(sql, parameters, check)
        except Throttled as error:
            throttle = error
        with waiting_out("the information_schema throttle", self._progress) as show:

            def tick() -> None:
                check()
                show()

            for delay in self._workspace.timing.throttled:
                try:
                    background.pause(jittered(delay), tick)
                    return self._read_retrying(sql, parameters, tick)
                except Throttled as error:
                    throttle = error
                except Overdue:
                    raise Overdue(f"The read was throttled for {seconds:g} s. {throttle}") from None
        raise Unavailable(
            f"{self._workspace.address.label} kept throttling reads, so try again later. {throttle}"
        )

    def _read_retrying(
        self, sql: str, parameters: Mapping[str, Any] | None, check: background.Tick
    ) -> Result:
        delays = iter(self._workspace.timing.retries)
        while True:
            session = self._borrow(check)
            try:
                return self._send(session, sql, parameters, check)
            except (Overdue, Throttled):
                raise
            except (Uncertain, NotSent):
                if (delay := next(delays, None)) is None:
                    raise
            finally:
                self._give_back(session)
            background.pause(jittered(delay), check)

    def _send(
        self,
        session: Session,
        sql: str,
        parameters: Mapping[str, Any] | None,
        check: background.Tick,
    ) -> Result:
        sending = background.start(lambda: session.send(sql, parameters))
        try:
            background.finish(sending, check)
        except BaseException:
            session.spent = True
            with self._lock:
                self._abandoning = [each for each in self._abandoning if not each.done()]
                self._abandoning.append(background.start(lambda: session.abandon(sending)))
            raise
        try:
            return sending.result()
        except WarehouseError as error:
            if not _spares_the_session(error):
                session.spent = True
                # The idle ones may have expired too, and only a new one tells a dead warehouse.
                for doubtful in (session, *self._take_idle()):
                    background.start(doubtful.close)
            raise

    def _borrow(self, check: background.Tick) -> Session:
        check()
        with self._lock:
            session = self._idle.pop() if self._idle else None
        if session and not session.sign_in_headers:
            return session
        if session:
            # Azure's management token is renewed, and a connection cannot take the new one.
            current = background.outcome(background.start(self._workspace.extra_headers), check)
            if current == session.sign_in_headers:
                return session
            background.start(session.close)
        return open_session(self._workspace, self._info, lambda *_: check(), first=False)

    def _give_back(self, session: Session) -> None:
        if not session.spent:
            with self._lock:
                self._idle.append(session)

    def _take_idle(self) -> list[Session]:
        with self._lock:
            idle, self._idle = self._idle, []
        return idle


def _limited(check: background.Tick, seconds: float) -> background.Tick:
    deadline = time.monotonic() + seconds

    def tick() -> None:
        check()
        if time.monotonic() > deadline:
            raise Overdue(f"The statement took more than {seconds:g} s, and was cancelled.")

    return tick


def _spares_the_session(error: WarehouseError) -> bool:
    if isinstance(error, Busy):
        return error.status == 429
    return isinstance(error, Refused | Throttled) and not isinstance(error, NotSent)
