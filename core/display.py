"""Text for people: outside text made safe for a terminal, counts, and lists of names."""

import re
from collections.abc import Collection
from itertools import islice

_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff"
    r"\ud800-\udfff\U000e0000-\U000e007f]"
)


def visible(text: str, *, keep_lines: bool = False) -> str:
    """Replace what a terminal would obey or hide (escapes, bidi controls) with a visible sign."""

    def sign(match: re.Match[str]) -> str:
        code = ord(match[0])
        if code == 0x0A:
            return "\n" if keep_lines else "↵"
        return chr(0x2400 + code) if code < 0x20 else f"<U+{code:04X}>"

    return _UNSAFE.sub(sign, text)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 row`, `1,204 rows`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some(names: Collection[str], shown: int = 10) -> str:
    """`a, b and 12 more`."""
    more = len(names) - shown
    return ", ".join(islice(names, shown)) + (f" and {more:,} more" if more > 0 else "")
