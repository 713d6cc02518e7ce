"""What a comment says that it should not."""

from ..model.flags import Flag
from .leak import find_leaks
from .weak import weakness

_LEAK, _WEAK = Flag.LEAK.value, Flag.WEAK.value


def comment_flags(table: str, column: str | None, text: str) -> int:
    """The bits of `leak` and `weak`. Runs on every imported comment, so it avoids `Flag` itself."""
    leak = _LEAK if find_leaks(text, column) else 0
    return leak | _WEAK if weakness(table, column, text) else leak
