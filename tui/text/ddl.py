"""Statements with their escapes marked."""

from rich.text import Text

from ...core import changes
from ...core.changes.base import Lookup
from ...core.model.flags import BLOCKING, Flag
from ...core.model.suggestion import Proposal
from ...core.sql.text import ESCAPE
from .safe import lines, safe


def statement_text(sql: str) -> Text:
    text = safe(f"{sql};", "accent")
    for found in ESCAPE.finditer(text.plain):
        if found["escape"]:
            text.stylize("escape", *found.span())
    return text


def ddl_text(proposal: Proposal, flags: Flag, lookup: Lookup) -> Text:
    if flags & BLOCKING:
        return safe("No statement: it cannot be written.", "faint")
    operations = changes.operations(proposal, lookup)
    if not operations:
        return safe("No statement: the catalog already has it.", "faint")
    return lines(statement_text(operation.sql()) for operation in operations)
