"""SQL functions, whose signatures are recorded and whose bodies are never run."""

from collections.abc import Callable
from functools import partial

import sqlglot
from sqlglot import exp

from ...model.names import object_name, schema_of
from ...model.target import Target
from ...sql.tokens import Tokens
from .containers import StoredContainer
from .refusals import refusal, unsupported
from .schema import MEMORY
from .session import Session

FUNCTION = "function"


def read_function_statement(sql: str) -> Callable[[Session], None] | None:
    """What runs the statement, if it makes or drops a function."""
    tokens = Tokens(sql)
    verb = tokens.take("CREATE FUNCTION", "CREATE OR REPLACE FUNCTION", "DROP FUNCTION")
    if verb is None:
        return None
    lenient = bool(tokens.take("IF NOT EXISTS", "IF EXISTS"))
    function = Target(object_name(".".join(tokens.name()), FUNCTION, 3), object=FUNCTION)
    if verb == "DROP FUNCTION":
        return partial(_drop, function, lenient)
    tree = sqlglot.parse_one(sql, "databricks")
    returns = tree.find(exp.ReturnsProperty)
    if returns is None:
        raise unsupported("CREATE FUNCTION without RETURNS")
    result = "TABLE" if returns.args.get("is_table") else returns.this.sql("databricks")
    taken = [each.args["kind"].sql("databricks") for each in tree.this.expressions]
    return partial(_create, function, "\n".join([result, *taken]), "REPLACE" in verb, lenient)


def _exists(session: Session, function: Target) -> bool:
    StoredContainer(session, Target(schema_of(function.name), object="schema"))
    sql = f"FROM {MEMORY}.containers WHERE object = ? AND full_name = ?"
    return bool(session.run(sql, FUNCTION, function.name))


def _create(function: Target, types: str, replaces: bool, lenient: bool, session: Session) -> None:
    if not _exists(session, function) or replaces:
        session.replace_container_rows("containers", function, [(types,)])
    elif not lenient:
        raise refusal("ROUTINE_ALREADY_EXISTS", f"The function {function.name} already exists.")


def _drop(function: Target, lenient: bool, session: Session) -> None:
    if _exists(session, function):
        session.drop_container_rows(function)
    elif not lenient:
        raise refusal("ROUTINE_NOT_FOUND", f"The function {function.name} cannot be found.")
