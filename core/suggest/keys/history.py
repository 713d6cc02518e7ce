"""Which columns people join, from `system.query.history`. The statements are never stored."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import Scope, traverse_scope

from ...model.live import ObjectState
from ...model.names import short_name
from ...progress import Progress, silent
from ...warehouse.base import Refused, Warehouse

End = tuple[str, str]
"""A table and a lowercase column."""
Joins = dict[End, Counter[End]]
"""For each end, the other ends and the number of different statements that join the two."""

DAYS = 90
MAX_STATEMENTS = 2_000
MAX_STATEMENT_LENGTH = 20_000
_NAMES_IN_FILTER = 200
_REDACTED = "<REDACTED>"


class Redacted(Refused):
    """The history hides statements from this user. `joins` are those of any that it shows."""

    def __init__(self, joins: Joins) -> None:
        super().__init__(
            f"system.query.history hides its statements from you, so {'some' if joins else 'all'} "
            "past joins were missed. Account admins and the group databricks_pii_access see them."
        )
        self.joins = joins


def read_joins(
    warehouse: Warehouse, states: Sequence[ObjectState], progress: Progress = silent
) -> Joins:
    """Raises `Refused` where the history is not there, or not the user's to read."""
    statements = [text for (text,) in warehouse.query(_history_query(states)).rows]
    tables = tables_by_ending(states)
    joins: Joins = defaultdict(Counter)
    for done, statement in enumerate(statements):
        progress("Reading past joins", done, len(statements))
        if not tables.keys().isdisjoint(re.findall(r"[\w-]+", statement.lower())):
            for one, other in joins_in(statement, tables):
                joins[one][other] += 1
    if _REDACTED in statements:
        raise Redacted(joins)
    return joins


def _history_query(states: Sequence[ObjectState]) -> str:
    names = sorted({re.sub(r"[^a-z0-9_]", ".", short_name(state.name)) for state in states})
    ours = f"AND lower(statement_text) RLIKE '{'|'.join(names)}' "
    # lakevet's own joins only test guesses, and must not come back as evidence for them.
    return (
        "SELECT statement_text FROM system.query.history WHERE execution_status = 'FINISHED' "
        f"AND start_time > current_timestamp() - INTERVAL {DAYS} DAYS "
        "AND lower(coalesce(client_application, '')) NOT LIKE '%lakevet%' "
        f"AND length(statement_text) <= {MAX_STATEMENT_LENGTH} "
        f"AND (statement_text = '{_REDACTED}' "
        "OR lower(statement_text) RLIKE '(?s)join|from.*,.*where.*=' "
        f"{ours if len(names) <= _NAMES_IN_FILTER else ''}) GROUP BY statement_text "
        f"ORDER BY statement_text = '{_REDACTED}' DESC, count(*) DESC, statement_text "
        f"LIMIT {MAX_STATEMENTS}"
    )


def tables_by_ending(states: Sequence[ObjectState]) -> dict[str, list[ObjectState]]:
    """A statement names a table by one, two or three parts."""
    tables = defaultdict(list)
    for state in states:
        parts = state.name.split(".")
        for start in range(3):
            tables[".".join(parts[start:])].append(state)
    return dict(tables)


def joins_in(statement: str, tables: dict[str, list[ObjectState]]) -> set[tuple[End, End]]:
    """Each pair of columns that the statement equates, both ways round."""
    try:
        scopes = traverse_scope(sqlglot.parse_one(statement, read="databricks"))
        pairs = [pair for scope in scopes for pair in _pairs(scope, tables)]
    except (SqlglotError, RecursionError):
        return set()
    return {*pairs, *((other, one) for one, other in pairs)}


def _pairs(scope: Scope, tables: dict[str, list[ObjectState]]) -> Iterator[tuple[End, End]]:
    sources = {}
    for alias, source in scope.sources.items():
        if isinstance(source, exp.Table):
            named = tables.get(".".join(part.name for part in source.parts).lower(), [])
            sources.update({alias.lower(): named[0]} if len(named) == 1 else {})

    def holders(name: str, alias: str = "") -> dict[str, End]:
        return {
            key: (state.name, name.lower())
            for key, state in sources.items()
            if alias.lower() in ("", key) and state.column(name)
        }

    for equality in scope.find_all(exp.EQ, exp.NullSafeEQ):
        sides = [side for side in (equality.left, equality.right) if isinstance(side, exp.Column)]
        found = [holders(side.name, side.table) for side in sides]
        if [len(each) for each in found] == [1, 1] and found[0].keys() != found[1].keys():
            [one], [other] = (each.values() for each in found)
            yield one, other
    for join in scope.find_all(exp.Join):
        for column in join.args.get("using") or ():
            others = holders(column.name)
            if joined := others.pop(join.alias_or_name.lower(), None):
                yield from ((joined, other) for other in others.values())
