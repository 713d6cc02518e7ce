"""What a comment says that it should not."""

import re
from functools import lru_cache

from ..model.flags import Flag
from .debris import has_debris, may_be_debris
from .leak import find_leaks
from .shapes import is_about_numbers
from .subjects import may_be_personal
from .weak import weakness

_LEAK, _WEAK, _DEBRIS = Flag.LEAK.value, Flag.WEAK.value, Flag.DEBRIS.value
_PLAIN = re.compile(r"[A-Za-z][a-z]*+\d{0,7}+ [a-z ,-]*+\.?")
"""One sentence with no figure, quotation or capital inside it can give values only as words."""
_OFFERS = re.compile(r" (such as|as in|like|for (example|instance)|(usual|most|typical)ly|often) ")


def comment_flags(table: str, column: str | None, text: str) -> int:
    """The bits of `leak`, `debris` and `weak`. Every import runs it, so it avoids `Flag`."""
    flags = _WEAK if weakness(table, column, text) else 0
    if _PLAIN.fullmatch(text) and not (_is_telling(column) or _OFFERS.search(text)):
        return flags | _DEBRIS if may_be_debris(text) and has_debris(text) else flags
    flags |= _LEAK if find_leaks(text, column, table) else 0
    return flags | _DEBRIS if has_debris(text) else flags


@lru_cache(maxsize=65_536)
def _is_telling(column: str | None) -> bool:
    return column is not None and (may_be_personal(column) or bool(is_about_numbers(column)))
