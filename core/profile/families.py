"""Column types, grouped by what can be asked of their values."""

import re
from functools import lru_cache
from typing import Literal

Family = Literal[
    "text", "integer", "number", "date", "timestamp", "boolean", "binary", "nested", "other"
]

_SPELLINGS: dict[Family, str] = {
    "text": r"string\b.*|(var)?char\b.*",
    "integer": r"(tiny|small|big)?int|long|short|byte|decimal(\(\d+(, ?0)?\))?",
    "number": r"decimal.*|float|double",
    "date": r"date",
    "timestamp": r"timestamp.*",
    "boolean": r"boolean",
    "binary": r"binary",
    "nested": r"(array|map|struct|variant)\b.*",
}


@lru_cache(maxsize=1024)
def family_of(full_type: str) -> Family:
    for family, spelling in _SPELLINGS.items():
        if re.fullmatch(spelling, full_type, re.DOTALL):
            return family
    return "other"
