"""Statements and remarks as the lines of a runnable script."""

from collections.abc import Iterable, Iterator

from ..display import visible

# In Spark a backslash carries a comment over the line's end, and ${x} is substituted even there.
# Tools that cut scripts at semicolons do not all know comments.
_INERT = str.maketrans({"\\": "∖", "$": "＄", ";": ","})


def remark(text: str) -> str:
    """One `--` line, which no text can break out of."""
    return f"-- {visible(text).translate(_INERT)}"


def script_lines(remarks: Iterable[str], statements: Iterable[str]) -> Iterator[str]:
    yield from map(remark, remarks)
    for sql in statements:
        yield f"{sql};"
