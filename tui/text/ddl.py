"""Statements with their escapes marked."""

from rich.text import Text

from ...core.kinds import KINDS
from ...core.kinds.statements import requests_for
from ...core.model.flags import BLOCKING, Flag
from ...core.model.live import Lookup
from ...core.model.suggestion import Proposal
from ...core.model.write import Request, Rest
from ...core.sql.text import ESCAPE
from .safe import lines, safe

_LONGEST_CALL = 200


def statement_text(request: Request) -> Text:
    text = safe(f"{request};" if isinstance(request, str) else str(request), "accent")
    for found in ESCAPE.finditer(text.plain):
        if found["escape"]:
            text.stylize("escape", *found.span())
    return text


def ddl_text(proposal: Proposal, flags: Flag, lookup: Lookup) -> Text:
    if flags & BLOCKING:
        return safe("No statement: it cannot be written.", "faint")
    if not KINDS[proposal.kind].is_applied:
        return safe("No statement: it is for the exports.", "faint")
    if not (requests := requests_for(proposal, lookup)):
        return safe("No statement: the catalog already has it.", "faint")
    return lines(statement_text(_brief(each)) for each in requests)


def _brief(request: Request) -> Request:
    """A long REST body says again, as escaped JSON, what the panes show. The plan has it whole."""
    if isinstance(request, Rest) and len(str(request)) > _LONGEST_CALL:
        return request._replace(body=None)
    return request
