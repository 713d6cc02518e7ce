"""Which privilege each statement needs, and the SQL that gives it."""

import re

from ..model.live import PLAIN_TABLE_TYPES, VIEW_TYPES
from ..model.names import catalog_of, schema_of
from ..plan.statements import UNKNOWN_TYPE, Statement
from ..sql.text import identifier, qualified
from ..warehouse.base import Refused

OWNERSHIP = "ownership"
ASK_FOR = "Ask for: "
_PIPELINE_TYPES = ("MATERIALIZED_VIEW", "STREAMING_TABLE")
_DENIED = re.compile(
    r"PERMISSION|UNAUTHORIZED_ACCESS|does not have|not (?:an|the) owner", re.IGNORECASE
)


def needs(statement: Statement) -> tuple[str, ...]:
    """On the table itself. Its owner needs nothing more."""
    what, table_type = statement.writes[0].what, statement.table_type
    if table_type in _PIPELINE_TYPES or what in ("key", "nullable"):
        return (OWNERSHIP,)
    if what == "tag":
        return ("APPLY TAG",)
    is_table = table_type in (*PLAIN_TABLE_TYPES, "FOREIGN", UNKNOWN_TYPE)
    return ("MODIFY", "SELECT") if is_table else (OWNERSHIP,)


def grant(privilege: str, name: str, identity: str, table_type: str = "") -> str:
    """`name` is a catalog, a schema or a table."""
    who = identifier(identity)
    if privilege == OWNERSHIP:
        keyword = "VIEW" if table_type in VIEW_TYPES else "TABLE"
        keyword = table_type.replace("_", " ") if table_type in _PIPELINE_TYPES else keyword
        return f"ALTER {keyword} {qualified(name)} OWNER TO {who};"
    securable = ("CATALOG", "SCHEMA", "TABLE")[name.count(".")]
    return f"GRANT {privilege} ON {securable} {qualified(name)} TO {who};"


def is_denied(error: Refused) -> bool:
    return _DENIED.search(error.error_class or str(error)) is not None


def remedy(statement: Statement, identity: str, message: str) -> str:
    """What to add to the warehouse's refusal."""
    table = statement.table
    if re.search(r"\bASSIGN\b", message):
        return f"Ask an account admin to give {identity} ASSIGN on that governed tag."
    for privilege, name in (("USE CATALOG", catalog_of(table)), ("USE SCHEMA", schema_of(table))):
        if privilege in message:
            return f"{ASK_FOR}{grant(privilege, name, identity)}"
    grants = (grant(each, table, identity, statement.table_type) for each in needs(statement))
    return f"{ASK_FOR}{' '.join(grants)}"
