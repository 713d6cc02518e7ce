"""The warehouse behind `--local` and `lakevet demo`."""

import threading
import uuid
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from ...errors import Cancelled
from ..address import local_catalog
from ..base import Result, Unavailable, Warehouse
from .holder import Holder
from .refusals import from_duckdb, is_breakdown, refusal
from .session import Session
from .statements import Statement, prepare


class LocalWarehouse(Warehouse):
    """Each file is a catalog, named by its stem.

    A file is released `linger` seconds after the last statement, and one that another process
    holds is waited for during `patience` seconds.
    """

    def __init__(
        self, path: Path | str, *others: Path | str, linger: float = 0.25, patience: float = 8.0
    ) -> None:
        files = {local_catalog(file): Path(file).absolute() for file in (path, *others)}
        self.name = local_catalog(path)
        self._holder = Holder.of(files)
        self._lend = partial(self._holder.lend, linger=linger, patience=patience)
        self._cancelling = threading.Lock()
        self._cancellations = 0
        self._reading: Session | None = None

    def execute(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        return self._run(prepare(sql, parameters or {}), None)

    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        cancellations = self._cancellations
        statement = prepare(sql, parameters or {})
        if statement.writes:
            raise refusal("UNSUPPORTED_FEATURE", "A statement that writes was sent as a read.")
        return self._run(statement, cancellations)

    def cancel(self) -> None:
        with self._cancelling:
            self._cancellations += 1
            if self._reading:
                self._reading.connection.interrupt()

    def close(self) -> None:
        self._holder.release()

    def _run(self, statement: Statement, cancellations: int | None) -> Result:
        """`cancellations` is their number when a read began, and None for what cannot be one."""

        def check() -> None:
            if cancellations not in (None, self._cancellations):
                raise Cancelled

        with self._lend(writable=statement.writes, check=check) as session:
            try:
                with self._cancelling:
                    check()
                    self._reading = None if cancellations is None else session
                result = statement.run(session) or Result([], [])
            except duckdb.Error as error:
                check()
                if is_breakdown(error):
                    with suppress(duckdb.Error):
                        self._holder.release()
                    raise Unavailable(f"The local catalog failed: {error}") from error
                raise from_duckdb(error) from error
            except RuntimeError as error:
                # DuckDB reports Ctrl-C during a statement this way.
                if "interrupted" in str(error):
                    raise KeyboardInterrupt from error
                raise
            finally:
                with self._cancelling:
                    self._reading = None
        check()
        return result._replace(query_id=str(uuid.uuid4()))
