"""Testing a use case: its tables and columns are there, and its SQL runs. No row is kept."""

from collections.abc import Callable

from ..assets.common import Sql
from ..assets.reading import runnable
from ..display import counted, some
from ..model.flags import NO_FLAGS, Flag
from ..model.use_case import UseCase, full_name
from ..sql.lineage import parse_view
from ..sql.read_only import limited, why_not_read_only
from ..sql.text import identifier, identifier_problem, qualified
from ..warehouse.base import Overdue, Refused, Result
from ..warehouse.reasons import reason_for
from .base import Evidence
from .privileges import is_denied

MAX_ROWS = 100
Query = Callable[[str], Result]


def trial(case: UseCase, query: Query) -> Evidence:
    """`counts["repair"]` is there if other SQL could mend it, and is safe to tell a model."""
    return _names_fault(case, query) or _run(case, query)


def query_of(case: UseCase) -> str:
    return runnable(Sql("", case.sql))


def why_not_run(case: UseCase) -> str | None:
    """A clause, unless its SQL is one query that reads its own tables and nothing else."""
    text = query_of(case)
    if why := why_not_read_only(text):
        return why
    if not (found := parse_view(text, None)):
        return "it is not a query"
    if found.has_short_names:
        return "it names a table without its catalog and schema"
    if others := sorted(found.tables - set(case.tables)):
        return f"it reads {some(others)}, which the use case does not list"
    return None if found.tables else "it reads no table"


def _fault(text: str, error: Exception | None = None, repair: str | None = None) -> Evidence:
    if isinstance(error, Refused) and is_denied(error):
        return Evidence(text, Flag.INCONCLUSIVE, False, {})
    return Evidence(text, Flag.CONTRADICTED, False, {"repair": repair} if repair else {})


def _names_fault(case: UseCase, query: Query) -> Evidence | None:
    for table, columns in case.columns_by_table().items():
        if not full_name(table) or any(map(identifier_problem, [*table.split("."), *columns])):
            return _fault(f"The catalog has no {table}.")
        try:
            names = ", ".join(map(identifier, columns)) or "1"
            query(f"SELECT {names} FROM {qualified(table)} LIMIT 0")
        except Refused as error:
            return _fault(f"What it names of {table} cannot be read: {reason_for(error)}", error)
    return None if case.tables else _fault("It names no table.")


def _run(case: UseCase, query: Query) -> Evidence:
    if not case.sql.strip():
        return Evidence("Its tables are there. It has no SQL.", NO_FLAGS, True, {})
    if why := why_not_run(case):
        return _fault(f"Its SQL was not run, since {why}.", repair=f"It was not run, since {why}.")
    text = query_of(case)
    limit = limited(text)
    try:
        query(limit(text, 0))  # no row is read yet, so an error can quote none
    except Refused as error:
        return _fault(f"Its SQL fails: {reason_for(error)}", error, reason_for(error))
    try:
        rows = len(query(limit(text, MAX_ROWS)).rows)
    except Overdue:
        return _fault("Its SQL did not finish in time.", repair="It takes too long.")
    except Refused as error:  # whose message can be made of row values
        repair = "It fails on some row, as a cast or a division by zero would."
        return _fault(f"Its SQL is valid. {repair}", error, repair)
    gave = f"{'at least ' * (rows == MAX_ROWS)}{counted(rows, 'row')}"
    return Evidence(f"Its SQL ran, and gave {gave}.", NO_FLAGS, True, {"rows": rows})
