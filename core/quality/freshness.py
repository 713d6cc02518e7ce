"""Freshness: the days since a row last arrived or changed."""

import re
from collections.abc import Iterator

from ..display import counted
from ..model.live import PLAIN_TABLE_TYPES
from ..sql.text import identifier, qualified
from ..warehouse.base import Refused
from ..warehouse.files import days_since_written
from .score import CONSISTENCY, FRESHNESS, Finding
from .subject import Subject

FRESH_DAYS = 7
HALVING_DAYS = 30
_RECORDS_ARRIVAL = re.compile(
    r"(?<![a-z])(updat|modif|changed|load|ingest|insert|creat|sync|refresh|event|timestamp|ts$"
    r"|ordered|placed|occurred|recorded|received|logged|posted)"
)


def freshness(subject: Subject, fresh_days: int) -> Iterator[Finding]:
    """It also finds such times that lie ahead, which would make any table look fresh."""
    columns = [
        column.name
        for column in subject.columns("date", "timestamp")
        if _RECORDS_ARRIVAL.search(re.sub("(?<=[a-z])(?=[A-Z])", "_", column.name).lower())
    ]
    ages: list[tuple[int, str | None]] = []
    if columns:
        asked = []
        for name in map(identifier, columns):
            age = f"datediff(current_date(), CAST({name} AS DATE))"
            # Tomorrow is today in some time zone.
            asked += [f"min(CASE WHEN {age} >= -1 THEN {age} END)"]
            asked += [f"count(CASE WHEN {age} < -1 THEN 1 END)"]
        sql = f"SELECT count(*), {', '.join(asked)} FROM {qualified(subject.state.name)}"
        [(rows, *found)] = subject.warehouse.query(sql).rows
        for name, days, ahead in zip(columns, found[::2], found[1::2], strict=True):
            ages += [] if days is None else [(max(0, int(days)), name)]
            text = f"{name} is in the future in {ahead:,} of {rows:,} rows"
            yield Finding(CONSISTENCY, 1 - ahead / (rows or 1), text, name)
    if not ages and (days := _from_history(subject)) is not None:
        ages = [(days, None)]
    if not ages:
        yield Finding(FRESHNESS, None, "no column or history says when its rows arrived")
        return
    days, column = min(ages)
    what = f"the newest {column} is" if column else "it was last written"
    text = f"{what} {counted(days, 'day')} {'old' if column else 'ago'}"
    yield Finding(FRESHNESS, 0.5 ** (max(0, days - fresh_days) / HALVING_DAYS), text, column)


def _from_history(subject: Subject) -> int | None:
    if not subject.has_history or subject.state.type not in PLAIN_TABLE_TYPES:
        return None
    try:
        return days_since_written(subject.warehouse, subject.state.name)
    except Refused:  # it is not Delta
        return None
