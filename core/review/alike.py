"""Texts that differ only in case, spacing or punctuation."""

import re
import unicodedata

_PLAIN = str.maketrans('‘’‚“”„«»`"‐‑‒–—−', "''''''''''------")
_MEANT = r"""
      (?<=\d)[\s.,:;_-]+(?=\d)          # 1.5, 1-5 and 1 5 are not 15
    | (?<![^\W\d])-\s*(?=[.$€£]?\d)     # a sign, but not the hyphen of ISO-8601
    | (?<![\w.])[.,](?=\d)              # .5
    | (?<=\w)-(?!\w)                    # A-
    | !(?==) | (?<=[<=])- | -(?=>)
    | (?<!\w)'[^\w']{0,3}'(?!\w)        # punctuation that is quoted, as a separator is
    | \([.,:;_-]\)
"""
_SOFT = r"[\s.,:;!?¡¿…_'。、，：；！？-]"
_PROSE = re.compile(rf"({_MEANT}) | {_SOFT} | [()]", re.VERBOSE)
_FORMULA = re.compile(rf"({_MEANT} | -) | {_SOFT}", re.VERBOSE)
_OPERATOR = re.compile(r"[*×÷^+]|\s/\s|\)/|/\(")


def _kept(match: re.Match[str]) -> str:
    meant = match[1] or ""
    return meant.strip() or meant[:1]


def wording(text: str) -> str:
    """A key shared by such texts. Signs, symbols and what stands inside a number all count."""
    text = " ".join(unicodedata.normalize("NFC", text).casefold().translate(_PLAIN).split())
    return (_FORMULA if _OPERATOR.search(text) else _PROSE).sub(_kept, text)
