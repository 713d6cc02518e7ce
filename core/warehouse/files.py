"""A Delta table's files and their upkeep, from `DESCRIBE DETAIL` and `DESCRIBE HISTORY`."""

import json
import re
from datetime import UTC, datetime
from typing import Any, NamedTuple

from ..model.live import ObjectState
from ..model.names import is_hive
from ..sql.text import qualified
from .base import Uncertain, Warehouse

COMMITS_READ = 10_000
_RECENT_COMMITS = 1_000
_WROTE = re.compile(r"^(WRITE|MERGE|UPDATE|STREAMING UPDATE|COPY INTO|CLONE)$|AS SELECT$")


class Commit(NamedTuple):
    version: int
    at: datetime
    operation: str
    parameters: dict[str, Any]


class Files(NamedTuple):
    format: str
    number: int | None
    bytes: int | None
    partitioned_by: list[str]
    clustered_by: list[str]
    is_predictive: bool
    """Whether predictive optimization looks after it."""
    created_at: datetime | None
    history: list[Commit]
    """Newest first."""


def read_files(warehouse: Warehouse, state: ObjectState) -> Files:
    name = qualified(state.name)
    try:
        [detail] = _records(warehouse, f"DESCRIBE DETAIL {name}")
        if (format_ := detail["format"].lower()) != "delta":
            return Files(format_, None, None, [], [], False, None, [])
        history = [
            Commit(
                *(int(each["version"]), _moment(each["timestamp"]), each["operation"] or ""),
                dict(nested(each.get("operationParameters"))),
            )
            for each in _records(warehouse, f"DESCRIBE HISTORY {name} LIMIT {COMMITS_READ}")
        ]
        is_managed = state.type.startswith("MANAGED") and not is_hive(state.name)
        return Files(
            *(format_, int(detail["numFiles"]), int(detail["sizeInBytes"])),
            nested(detail.get("partitionColumns")),
            nested(detail.get("clusteringColumns")),
            is_managed and _is_predictive(warehouse, name),
            _moment(detail["createdAt"]) if detail.get("createdAt") else None,
            sorted(history, key=lambda commit: -commit.version),
        )
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise Uncertain("Its detail or history is not in the form that Delta gives.") from error


def days_since_written(warehouse: Warehouse, table: str) -> int | None:
    """None if none of its recent commits wrote rows: upkeep and new comments do not count."""
    history = _records(warehouse, f"DESCRIBE HISTORY {qualified(table)} LIMIT {_RECENT_COMMITS}")
    times = [_moment(c["timestamp"]) for c in history if _WROTE.search(c["operation"] or "")]
    return max(0, (datetime.now(UTC) - max(times)).days) if times else None


def nested(value: Any) -> Any:
    """An array or a map, which arrives as JSON text; empty for NULL."""
    return (json.loads(value) if isinstance(value, str) and value else value) or []


def _records(warehouse: Warehouse, sql: str) -> list[dict[str, Any]]:
    result = warehouse.query(sql)
    return [dict(zip(result.columns, row, strict=True)) for row in result.rows]


def _moment(value: datetime | str) -> datetime:
    moment = datetime.fromisoformat(value) if isinstance(value, str) else value
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _is_predictive(warehouse: Warehouse, name: str) -> bool:
    """The line reads `ENABLE`, or `ENABLE (inherited from CATALOG main)`."""
    rows = warehouse.query(f"DESCRIBE TABLE EXTENDED {name}").rows
    return any(
        label == "Predictive Optimization" and (value or "").upper().startswith("ENABLE")
        for label, value, *_ in rows
    )
