"""Where a comment's sentences begin and end."""

import re
from collections.abc import Iterator

from ..model.claim import Span

_END = re.compile(
    r"(?=[.!?\n])(?:(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bapprox)(?<!\bincl)(?<!\bexcl)"
    r"(?<!\bU\.S)(?<!\bNo)[.!?](?:['\"’”)](?! (?:and|or) ))?(?=\s|$)"
    r"|(?<![:,\n])(?=\n(?![ \t]{0,8}(?:[-*•]|\w{1,3} ?[=:]))))"
)


def sentences(text: str) -> Iterator[Span]:
    """With their full stops, and without the space around them."""
    start = 0
    for end in (*(found.end() for found in _END.finditer(text)), len(text)):
        if body := text[start:end].lstrip():
            first = end - len(body)
            yield first, first + len(body.rstrip())
        start = end
