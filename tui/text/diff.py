"""Two texts with the words that differ marked."""

import re
from difflib import SequenceMatcher

from rich.text import Text

from ...core.display import visible

_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
MAX_TOKENS = 1_500
"""Matching is quadratic, so past this the rest of both texts is shown as changed."""


def word_diff(old: str, new: str) -> tuple[Text, Text]:
    old, new = visible(old, keep_lines=True), visible(new, keep_lines=True)
    if not old or not new or old == new:
        return Text(old), Text(new)
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    left, right = Text(), Text()
    matcher = SequenceMatcher(str.isspace, before[:MAX_TOKENS], after[:MAX_TOKENS])
    for tag, i, i_end, j, j_end in matcher.get_opcodes():
        left.append("".join(before[i:i_end]), None if tag == "equal" else "removed")
        right.append("".join(after[j:j_end]), None if tag == "equal" else "added")
    left.append("".join(before[MAX_TOKENS:]), "removed")
    right.append("".join(after[MAX_TOKENS:]), "added")
    return left, right
