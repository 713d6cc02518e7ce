"""One connection of the SQL connector, with its dangerous defaults turned off."""

import sys
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlsplit

from databricks.sql.backend.types import CommandState
from databricks.sql.client import Connection
from databricks.sql.exc import RequestError

from ..address import WarehouseInfo
from ..base import NotSent, Result, Unavailable, Uncertain
from .failures import RealTime, explain, explain_opening
from .sign_in import trusted_bundle
from .timing import jittered
from .workspace import Workspace, is_http_path

_EXCEPTION_HOOK = sys.excepthook
_POLL_SECONDS = 0.1
_real_time: dict[tuple[str | None, str], str] = {}
"""Asked for such a warehouse twice, the connector gives no reason and prints a traceback."""


class Session:
    """For one thread at a time."""

    def __init__(self, workspace: Workspace, warehouse: WarehouseInfo) -> None:
        self._address, self._name = workspace.address, warehouse.name
        self._timing = workspace.timing
        key = (urlsplit(self._address.host or "").hostname, warehouse.id)
        if key in _real_time:
            raise Unavailable(_real_time[key])
        self.sign_in_headers = workspace.extra_headers()
        """The connector renews only `Authorization`, so these last as long as the session."""
        try:
            self._connection = _connect(workspace, warehouse, self.sign_in_headers)
        except Exception as error:
            failure = explain_opening(error, self._address, self._name)
            if isinstance(failure, RealTime):
                _real_time[key] = str(failure)
            raise failure from None
        finally:
            if sys.excepthook.__module__.startswith("databricks."):
                sys.excepthook = _EXCEPTION_HOOK
        if self._connection.session.use_kernel:
            # That backend retries by rules of its own, so a write could run twice.
            self._connection.close()
            raise RealTime(self._name)
        # A connection keeps every cursor it ever made, so there is only this one.
        self._cursor = self._connection.cursor()
        self.spent = False
        """It has expired, is in doubt or is being abandoned, so it takes no more statements."""
        self.closed = threading.Event()

    @property
    def query_id(self) -> str | None:
        return self._cursor.query_id

    def send(self, sql: str, parameters: Mapping[str, Any] | None) -> Result:
        cursor = self._cursor
        cursor.active_command_id = None
        try:
            if not self._run(sql, parameters):
                raise Uncertain("The statement was cancelled or timed out on the warehouse.")
            columns = [column[0] for column in cursor.description or []]
            rows = [tuple(row) for row in cursor.fetchall()] if columns else []
        except Exception as error:
            failure = explain(error, self._address, self._name)
            if isinstance(failure, NotSent) and cursor.query_id:
                failure = Uncertain("The session ended while the statement was running.")
            failure.query_id = cursor.query_id
            raise failure from None
        return Result(columns, rows, cursor.query_id)

    def _run(self, sql: str, parameters: Mapping[str, Any] | None) -> bool:
        """Whether it succeeded."""
        try:
            # Even empty parameters would have `%(x)s` rewritten inside literals.
            self._cursor.execute(sql, dict(parameters) if parameters else None)
        except RequestError as error:
            if not self._is_lost_poll(error):
                raise
            return self._poll_again()
        results = self._cursor.active_result_set
        return results is not None and results.status is CommandState.SUCCEEDED

    def _poll_again(self) -> bool:
        """The statement is still the warehouse's, and sending it again would run it twice."""
        delays, delay = iter(self._timing.retries), 0.0
        while not self.spent:
            time.sleep(delay)
            try:
                state = self._cursor.get_query_state()
                if state is CommandState.SUCCEEDED:
                    self._cursor.get_async_execution_result()
                if state not in (CommandState.PENDING, CommandState.RUNNING):
                    return state is CommandState.SUCCEEDED
                delays, delay = iter(self._timing.retries), _POLL_SECONDS
            except RequestError as error:
                if not (self._is_lost_poll(error) and (delay := jittered(next(delays, 0)))):
                    raise
        with suppress(Exception):
            self._cursor.cancel()
        return False

    def _is_lost_poll(self, error: RequestError) -> bool:
        """Unlike a fetch, which moves on through the rows, a poll can be repeated."""
        return error.context.get("method") == "GetOperationStatus" and isinstance(
            explain(error, self._address, self._name), Uncertain
        )

    def abandon(self, sending: Future[Result]) -> None:
        """Stop a statement on the warehouse, once it has an id there, and close."""
        while not wait([sending], 0.05).done and not self._cursor.query_id:
            pass
        if not sending.done():
            with suppress(Exception):
                self._cursor.cancel()
        wait([sending])
        self.close()

    def close(self) -> None:
        with suppress(Exception):
            self._cursor.close()
        with suppress(Exception):
            self._connection.close()
        self.closed.set()


def _connect(workspace: Workspace, warehouse: WarehouseInfo, headers: dict[str, str]) -> Connection:
    address = workspace.address
    host, named = urlsplit(address.host or ""), address.warehouse or ""
    path = named if is_http_path(named) else f"/sql/1.0/warehouses/{quote(warehouse.id, safe='')}"
    return Connection(
        server_hostname=host.hostname or "",
        http_path=f"{path.partition('?')[0]}{address.query}" if address.query else path,
        http_headers=[*headers.items(), *address.headers.items()],
        _port=host.port or 443,
        # Given no credentials, the connector would open a browser.
        credentials_provider=lambda: workspace.headers,
        _tls_trusted_ca_file=trusted_bundle(),
        enable_telemetry=False,
        user_agent_entry="lakevet",
        # Either of its two retry mechanisms can run a statement twice. With the newer one off,
        # a failure also carries its own HTTP status rather than the previous call's.
        _enable_v3_retries=False,
        _retry_stop_after_attempts_count=1,
        _retry_stop_after_attempts_duration=1,
        _socket_timeout=workspace.timing.reply,
        # The same Python values whether or not pyarrow is installed.
        _use_arrow_native_complex_types=False,
        _disable_pandas=True,
        use_cloud_fetch=False,
    )
