"""Running the SQL of a Genie space or a dashboard. Only reads are sent, and no row is kept."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..assets.common import Sql
from ..assets.reading import runnable
from ..display import counted
from ..model.flags import NO_FLAGS, Flag
from ..sql.read_only import limited, why_not_read_only
from ..warehouse.base import Refused, Result
from ..warehouse.reasons import reason_for
from .base import Evidence
from .privileges import is_denied

MAX_ROWS, FAULTS_SHOWN = 100, 5
Query = Callable[[str], Result]


class Fault(NamedTuple):
    sentence: str
    flag: Flag = Flag.CONTRADICTED


def fault_of(sql: Sql, query: Query) -> Fault | None:
    first = _attempt(sql, query)
    others = (_attempt(sql._replace(text=text), query) for text in sql.otherwise)
    return first if first and all(others) else None


def _attempt(sql: Sql, query: Query) -> Fault | None:
    text = runnable(sql)
    if why := why_not_read_only(text):
        # A site's own function may well be harmless, but nothing here can tell.
        flag = Flag.INCONCLUSIVE if why.startswith("it calls") else Flag.CONTRADICTED
        return Fault(f"{sql.label} was not run, since only a read may be, and {why}.", flag)
    try:
        result = query(limited(text)(text, MAX_ROWS))
    except Refused as error:
        flag = Flag.INCONCLUSIVE if is_denied(error) else Flag.CONTRADICTED
        return Fault(f"{sql.label} fails: {reason_for(error).rstrip('.')}.", flag)
    given = {name.lower() for name in result.columns}
    if lacking := next((name for name in sql.columns if name.lower() not in given), None):
        return Fault(f"{sql.label} has no column {lacking!r}, which a widget shows.")
    return None


def trial(queries: Iterable[Sql], query: Query) -> Evidence:
    found = [fault_of(sql, query) for sql in queries]
    faults = sorted(filter(None, found), key=lambda each: each.flag is Flag.INCONCLUSIVE)
    if not faults:
        ran = f"In the data: {counted(len(found), 'query', 'queries')} ran."
        return Evidence(ran if found else "It has no SQL.", NO_FLAGS, True, {"queries": len(found)})
    sentences = [each.sentence for each in faults]
    more = [f"So do {len(faults) - FAULTS_SHOWN:,} more."] if faults[FAULTS_SHOWN:] else []
    counts = {"queries": len(found), "faults": sentences}
    return Evidence(" ".join(sentences[:FAULTS_SHOWN] + more), faults[0].flag, False, counts)
