"""Errors of statements that were given a person's data, which a warehouse may quote."""

import re

from .base import Refused, Unavailable, Uncertain, WarehouseError

_ABOUT_NAMES = re.compile(r"PERMISSION|NOT_FOUND|UNRESOLVED_COLUMN")
_PIECE = 8
_LEFT_OUT = "The warehouse's reason is left out, as it could quote the text."


def without(text: str, error: WarehouseError) -> WarehouseError:
    """The error, fit to show. A quote may be cut or escaped, so few messages pass."""
    said, kind = str(error), getattr(error, "error_class", None)
    if isinstance(error, Unavailable):
        safe = Unavailable(f"The work cannot go on. {_LEFT_OUT}" if _quotes(text, said) else said)
    elif not isinstance(error, Refused):
        safe = Uncertain("The query did not finish.")
    elif not kind or _quotes(text, kind) or kind.lower() in text.lower():
        safe = Refused(f"[REFUSED] {_LEFT_OUT}")
    elif _ABOUT_NAMES.search(kind) and not _quotes(text, said):
        safe = Refused(said, kind)
    else:
        safe = Refused(f"[{kind}] {_LEFT_OUT}", kind)
    safe.query_id = error.query_id
    return safe


def _quotes(text: str, message: str) -> bool:
    text, message = text.strip().lower(), message.lower()
    return any(text[at : at + _PIECE] in message for at in range(max(1, len(text) - _PIECE + 1)))
