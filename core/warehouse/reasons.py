"""Why a read failed, without the row values that a warehouse quotes in its errors."""

import re

_QUOTED = re.compile(r"""(?<!\w)(['"]).*\1(?!\w)""")
_ABOUT_NAMES = re.compile(r"PERMISSION|NOT_FOUND|UNRESOLVED|does not exist|DEPENDENCY")
_MAX_LENGTH = 300


def reason_for(error: Exception) -> str:
    line = str(error).strip().partition("\n")[0]
    return (line if _ABOUT_NAMES.search(line) else _QUOTED.sub("'…'", line))[:_MAX_LENGTH]
