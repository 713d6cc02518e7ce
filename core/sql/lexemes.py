"""Any text as the pieces that Spark would see in it. Nothing is refused, and nothing dropped."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_PIECE = re.compile(
    r"""(?P<space>\s+)
    |(?P<comment>--(?:\\\r?\n|[^\r\n])*+)
    |(?P<block>/\*)
    |(?P<string>[rR]'[^']*+'?|[rR]"[^"]*+"?
        |[xX]?'(?:[^'\\]++|\\.?)*+'?|"(?:[^"\\]++|\\.?)*+"?
        |\$(?P<tag>[A-Za-z_]*+)\$.*?(?:\$(?P=tag)\$|\Z))
    |(?P<quoted>`(?:[^`]++|``)*+`?)
    |(?P<number>(?:\d|(?<![\w`)\]}])\.\d)(?:[eE][-+]\d|\w|\.(?![^\W\d]|`))*+)
    |(?P<word>\w+)
    |(?P<sign>.)""",
    re.VERBOSE | re.DOTALL,
)
_BLOCK_EDGE = re.compile(r"/\*|\*/")


class Lexeme(NamedTuple):
    kind: str
    """`space`, `comment`, `string`, `quoted`, `number`, `word` or `sign`."""
    text: str
    start: int

    @property
    def name(self) -> str:
        """In lowercase, and without its backticks."""
        return (self.text[1:-1].replace("``", "`") if self.kind == "quoted" else self.text).lower()


def lexemes(sql: str) -> Iterator[Lexeme]:
    at = 0
    while piece := _PIECE.match(sql, at):
        kind, end = piece.lastgroup or "sign", piece.end()
        if kind == "block":
            kind, end = "comment", comment_end(sql, at) or len(sql)
        yield Lexeme(kind, sql[at:end], at)
        at = end


def comment_end(sql: str, start: int) -> int | None:
    """Where the `/*` at `start` closes, with those nested in it."""
    depth = 0
    for edge in _BLOCK_EDGE.finditer(sql, start):
        depth += 1 if edge[0] == "/*" else -1
        if not depth:
            return edge.end()
    return None
