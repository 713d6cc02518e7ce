"""Row filters and column masks, which are recorded and not enforced."""

from collections.abc import Callable

from ...model.live import VIEW_TYPES
from ...model.masks import Argument, is_constant
from ...sql.parse import read_table
from ...sql.text import literal
from ...sql.tokens import Tokens
from .refusals import refusal
from .session import Session
from .stored import StoredTable


def read_restriction(tokens: Tokens) -> Callable[[Session], None] | None:
    """What runs the statement, if it sets or drops a row filter or a mask."""
    if not tokens.take("ALTER TABLE", "ALTER MATERIALIZED VIEW", "ALTER STREAMING TABLE"):
        return None
    table, column = read_table(tokens), None
    if tokens.take("ALTER COLUMN", "ALTER"):
        column = ".".join(tokens.name())
    what, using = ("ROW FILTER", "ON") if column is None else ("MASK", "USING COLUMNS")
    if tokens.take(f"SET {what}"):
        function = tokens.name()
        arguments = _arguments(tokens) if tokens.take(using) else []
    elif tokens.take(f"DROP {what}"):
        function, arguments = [], []
    else:
        return None
    if not tokens.exhausted:
        raise tokens.unexpected("the end")
    return lambda session: _record(session, table, column, function, arguments)


def _arguments(tokens: Tokens) -> list[Argument]:
    tokens.expect("(")
    names: list[Argument] = []
    while not tokens.take(")"):
        if names:
            tokens.expect(",")
        if tokens.at_string:
            names.append({"constant": literal(tokens.string())})
        else:
            sign = tokens.take("-") or ""
            names.append(sign + ".".join(tokens.name()))
    return names


def _record(
    session: Session, table: str, column: str | None, function: list[str], using: list[Argument]
) -> None:
    state = StoredTable(session, table).state
    if state.type in VIEW_TYPES:
        raise refusal("EXPECT_TABLE_NOT_VIEW", f"{table} is a view, which cannot take this.")

    def stored(name: str) -> str:
        if found := state.column(name):
            return found.name
        raise refusal("UNRESOLVED_COLUMN", f"{table} has no column `{name}`.")

    def listed(argument: Argument) -> str:
        if isinstance(argument, dict):
            return argument["constant"]
        return (
            argument if is_constant(argument) and not state.column(argument) else stored(argument)
        )

    column = column and stored(column)
    usage = ", ".join(map(listed, using))
    parts = [*table.split(".")[: max(0, 3 - len(function))], *map(str.lower, function)]
    rows = [(column, parts, usage)] if function else []
    session.replace_side_rows("restrictions", table, {"column_name": column}, rows)
