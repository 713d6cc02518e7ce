"""A Databricks workspace on 127.0.0.1, for the real connector and SDK to talk to.

    with Loopback(path_to_duckdb_file) as server:
        server.export(monkeypatch)              # or pass server.env to a process
        server.inject(DROP_REPLY, "ADD CONSTRAINT")
        ...
        assert len(server.writes) == 1

`python -m support.loopback FILE --delay 0.2`, from `tests/`, serves from a process of its own, and
`LoopbackProcess` starts that.
"""

from .faults import (
    CANCELLED,
    DROP_REPLY,
    DROP_REQUEST,
    HANG,
    PRETEND,
    TIMED_OUT,
    Call,
    Http,
    Refuse,
)
from .process import LoopbackProcess
from .server import Loopback

__all__ = [
    "CANCELLED",
    "DROP_REPLY",
    "DROP_REQUEST",
    "HANG",
    "PRETEND",
    "TIMED_OUT",
    "Call",
    "Http",
    "Loopback",
    "LoopbackProcess",
    "Refuse",
]
