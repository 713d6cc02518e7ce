"""A Databricks workspace on 127.0.0.1, for the real connector and SDK to talk to.

    with Loopback(path_to_duckdb_file) as server:
        server.export(monkeypatch)              # or pass server.env to a process
        server.inject(DROP_REPLY, "ADD CONSTRAINT")
        ...
        assert len(server.writes) == 1

What a busy workspace does:

    server.throttle(times=3)        # information_schema answers RESOURCE_EXHAUSTED
    server.slow_down(seconds=2)     # information_schema answers late; can be cancelled
    server.expire_sessions()        # open sessions answer HTTP 400, and run nothing
    server.clear_faults()           # ends the first two, which have no end without `times`

`THROTTLE` and `Slow(seconds)` are those faults, for `inject` or `hook`. Attributes of
`Loopback` make it one workspace of an account's host (`workspace_id`), ask for Azure's headers
(`required_headers`), block the client (`blocked`), be `real_time`, or fail polls (`poll_faults`).

`python -m support.loopback FILE --delay 0.2`, from `tests/`, serves from a process of its own, and
`LoopbackProcess` starts that.
"""

from .faults import (
    CANCELLED,
    DROP_REPLY,
    DROP_REQUEST,
    HANG,
    PRETEND,
    THROTTLE,
    TIMED_OUT,
    Call,
    Http,
    Refuse,
    Slow,
)
from .process import LoopbackProcess
from .server import Loopback

__all__ = [
    "CANCELLED",
    "DROP_REPLY",
    "DROP_REQUEST",
    "HANG",
    "PRETEND",
    "THROTTLE",
    "TIMED_OUT",
    "Call",
    "Http",
    "Loopback",
    "LoopbackProcess",
    "Refuse",
    "Slow",
]
