"""Delta's `DESCRIBE` statements on the loopback workspace, whose tables have no such files."""

import json
import re
from datetime import UTC, datetime, timedelta

from lakevet.core.warehouse.base import Result

_DESCRIBE = re.compile(r"DESCRIBE (DETAIL|HISTORY|TABLE EXTENDED) \S+`(\w+)`(?: LIMIT (\d+))?")


def days_ago(days):
    return datetime.now(UTC).replace(tzinfo=None) - timedelta(days=days)


def serve_delta(server, tables):
    """By short name, each has `DESCRIBE DETAIL`'s columns, a `history` and maybe `predictive`.

    A commit is a version, a time, an operation and its parameters, newest first.
    """
    execute = server.warehouse.execute

    def answer(sql, parameters=None):
        asked = _DESCRIBE.fullmatch(sql)
        if not asked or asked[2] not in tables:
            return execute(sql, parameters)
        detail = {"format": "delta", **tables[asked[2]]}
        history, predictive = detail.pop("history", []), detail.pop("predictive", "DISABLE")
        if asked[1] == "DETAIL":
            row = (json.dumps(v) if isinstance(v, list) else v for v in detail.values())
            return Result(list(detail), [tuple(row)])
        if asked[1] == "HISTORY":
            rows = [(*head, json.dumps(given)) for *head, given in history[: int(asked[3])]]
            return Result(["version", "timestamp", "operation", "operationParameters"], rows)
        rows = [("id", "int", None), ("Predictive Optimization", predictive, "")]
        return Result(["col_name", "data_type", "comment"], rows)

    server.warehouse.execute = answer
