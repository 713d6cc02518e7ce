"""One connection of the SQL connector, with its dangerous defaults turned off."""

import os
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlsplit

from databricks.sql.backend.types import CommandState
from databricks.sql.client import Connection

from ..address import WarehouseInfo
from ..base import NotSent, Result, Uncertain
from .failures import explain
from .workspace import Workspace, is_http_path

_EXCEPTION_HOOK = sys.excepthook


class Session:
    """For one thread at a time."""

    def __init__(self, workspace: Workspace, warehouse: WarehouseInfo) -> None:
        self._address, self._name = workspace.address, warehouse.name
        try:
            self._connection = _connect(workspace, warehouse)
        except Exception as error:
            raise explain(error, self._address, self._name) from None
        finally:
            if sys.excepthook.__module__.startswith("databricks."):
                sys.excepthook = _EXCEPTION_HOOK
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
            # Even empty parameters would have `%(x)s` rewritten inside literals.
            cursor.execute(sql, dict(parameters) if parameters else None)
            results = cursor.active_result_set
            if results is None or results.status is not CommandState.SUCCEEDED:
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


def _connect(workspace: Workspace, warehouse: WarehouseInfo) -> Connection:
    host, named = urlsplit(workspace.address.host or ""), workspace.address.warehouse or ""
    path = named if is_http_path(named) else f"/sql/1.0/warehouses/{quote(warehouse.id, safe='')}"
    return Connection(
        server_hostname=host.hostname or "",
        http_path=path,
        _port=host.port or 443,
        # Given no credentials, the connector would open a browser.
        credentials_provider=lambda: workspace.headers,
        _tls_trusted_ca_file=os.environ.get("SSL_CERT_FILE") or None,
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
