"""A write as a person reads it: `~ status  comment  Account state → Where the account stands`."""

from os.path import commonprefix
from typing import NamedTuple

from ..display import visible
from ..kinds import FACETS
from ..model.target import Target
from ..model.write import Write

CONTEXT = 16
"""How many characters are kept ahead of the first difference between two long values."""


def sign_of(write: Write) -> str:
    return "+" if write.before is None else "-" if write.after is None else "~"


def cut(text: str, width: int) -> str:
    """One safe line of at most `width` characters."""
    line = visible(text[: width + 1])
    return line if len(line) <= width else f"{line[: max(0, width - 1)]}…"


class Change(NamedTuple):
    target: Target
    write: Write
    statement: int
    """The index of the statement that makes it."""
    risks: tuple[str, ...] = ()
    evidence: str | None = None

    @property
    def sign(self) -> str:
        return sign_of(self.write)

    @property
    def place(self) -> str:
        """The column or field; empty for the object itself."""
        return ".".join(self.target.path)

    @property
    def noun(self) -> str:
        return self.write.facet.replace("_", " ")

    @property
    def name(self) -> str | None:
        """Which of several values it is, such as a tag's key."""
        return self.write.name if FACETS[self.write.facet].shows_name else None

    @property
    def texts(self) -> tuple[str | None, str | None]:
        """The values before and after, in full."""
        write, facet = self.write, FACETS[self.write.facet]
        return (
            None if write.before is None else facet.text(self.target, write.before),
            None if write.after is None else facet.text(self.target, write.after),
        )

    def brief(self, width: int) -> str:
        """The values on one line. Where they must be cut, it shows where they begin to differ."""
        before, after = self.texts
        spare = width - len(before or "") - len(after or "") - len(" =  → ")
        name = f"{cut(self.name, max(8, width // 2, spare))} = " if self.name else ""
        room = max(12, width - len(name))
        if before is None or after is None:
            value = before or after
            return name + _line(value, room) if value else name.removesuffix(" = ") or '""'
        before, after = before or '""', after or '""'
        room -= len(" → ")
        shared = len(commonprefix([before, after])) - min(CONTEXT, room // 6)  # noqa: RUF071
        if len(before) + len(after) > room and shared > 1:
            shared = before.find(" ", shared, shared + room // 8) + 1 or shared  # a whole word
            before, after = f"…{before[shared:]}", f"…{after[shared:]}"
        old = _line(before, max(room // 2, room - len(after)))
        return f"{name}{old} → {_line(after, room - len(old))}"


def _line(text: str, width: int) -> str:
    """A document's indentation would fill the line."""
    if len(text) > width and "\n" in text:
        text = "\n".join(line.strip() for line in text.split("\n", width))
    return cut(text, width)
