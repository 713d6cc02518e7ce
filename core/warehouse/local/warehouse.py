"""The warehouse behind `--local` and `lakevet demo`."""

import math
import threading
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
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

RUN_LINGER_SECONDS = 60.0
_limit: ContextVar[float] = ContextVar("limit", default=math.inf)


def _within(send: Callable[[str], Result], seconds: float, sql: str) -> Result:
    token = _limit.set(seconds)
    try:
        return send(sql)
    finally:
        _limit.reset(token)


class LocalWarehouse(Warehouse):
    """Each file is a catalog, named by its stem.

    A file is released `linger` seconds after the last statement, and one that another process
    holds is waited for during `patience` seconds. A run keeps it between its rounds.
    """

    takes_turns = True

    def __init__(
        self, path: Path | str, *others: Path | str, linger: float = 0.25, patience: float = 8.0
    ) -> None:
        files = {local_catalog(file): Path(file).absolute() for file in (path, *others)}
        self.name = local_catalog(path)
        self._holder = Holder.of(files)
        self._linger = linger
        self._lend = partial(self._holder.lend, patience=patience)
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

    def query_within(self, seconds: float, sql: str) -> Result:
        return _within(self.query, seconds, sql)

    @contextmanager
    def reserve(self, seconds: float) -> Iterator[Callable[[str], Result]]:
        # Opening and closing a file take as long as its whole catalog, however little is written.
        self._linger = RUN_LINGER_SECONDS
        yield partial(_within, self.execute, seconds)

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        with self._holder.keeping():
            yield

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

        limit = _limit.get()
        lent = self._lend(
            writable=statement.writes, linger=self._linger, seconds=limit, check=check
        )
        with lent as session:
            try:
                with self._cancelling:
                    check()
                    self._reading = None if cancellations is None else session
                result = statement.run(session) or Result([], [])
            except duckdb.Error as error:
                check()
                if isinstance(error, duckdb.InterruptException) and limit < math.inf:
                    raise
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
