"""Which privilege each statement needs, and the SQL that gives it."""

import re

from ..model.tag_rules import alter_keyword
from ..model.target import Target
from ..sql.text import identifier, qualified
from ..targets import OBJECT_TYPES
from ..warehouse.base import Refused
from .base import OWNERSHIP
from .statements import Statement

ASK_FOR = "Ask for: "
_DENIED = re.compile(
    r"PERMISSION|UNAUTHORIZED_ACCESS|does not have|not (?:an|the) owner", re.IGNORECASE
)


def needs(statement: Statement) -> tuple[str, ...]:
    return statement.facet.privileges(statement.target, statement.type)


def needs_elsewhere(statement: Statement) -> dict[tuple[str, Target], None]:
    facet, target, type_ = statement.facet, statement.target, statement.type
    needed = (facet.needs_elsewhere(target, type_, write) for write in statement.writes)
    return dict.fromkeys(pair for pairs in needed for pair in pairs)


def usage(target: Target) -> dict[str, Target]:
    """The privileges needed to reach an object, each with what it is held on."""
    parts = target.name.split(".") if OBJECT_TYPES[target.object].in_catalog else []
    above = zip(("catalog", "schema"), range(1, len(parts) + 1), strict=False)
    return {f"USE {type_.upper()}": Target(".".join(parts[:n]), object=type_) for type_, n in above}


def grant(privilege: str, target: Target, identity: str, type_: str = "") -> str:
    if privilege == "CREATE TABLE":
        target = usage(target).get("USE SCHEMA", target)
    keyword, who = OBJECT_TYPES[target.object].keyword, identifier(identity)
    if privilege != OWNERSHIP:
        return f"GRANT {privilege} ON {keyword} {qualified(target.name)} TO {who};"
    return (
        f"ALTER {alter_keyword(target, type_) or keyword} {qualified(target.name)} OWNER TO {who};"
    )


def is_denied(error: Refused) -> bool:
    return _DENIED.search(error.error_class or str(error)) is not None


def remedy(statement: Statement, identity: str, message: str) -> str:
    """What to add to the warehouse's refusal."""
    if re.search(r"\bASSIGN\b", message):
        return f"Ask an account admin to give {identity} ASSIGN on that governed tag."
    if not OBJECT_TYPES[statement.target.object].in_catalog:
        return f"{identity} needs CAN EDIT on it or on its folder, and CAN USE on the warehouse."
    for privilege, above in usage(statement.target).items():
        if privilege in message:
            return f"{ASK_FOR}{grant(privilege, above, identity)}"
    grants = [grant(each, statement.target, identity, statement.type) for each in needs(statement)]
    grants += (grant(*pair, identity) for pair in needs_elsewhere(statement))
    return f"{ASK_FOR}{' '.join(grants)}" if grants else ""
