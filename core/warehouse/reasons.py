"""Why a read failed, without the row values that a warehouse quotes in its errors."""

import re

_QUOTED = re.compile(r"""(?<!\w)(['"]).*\1(?!\w)""")
# Spark writes numbers without quotes: "The value 4111L of …".
_BARE = re.compile(r"(?<![\w`.])-?\d[\w.+-]*|\b[\w.+-]+@[\w.-]+")
_ABOUT_NAMES = re.compile(r"PERMISSION|NOT_FOUND|UNRESOLVED|does not exist|DEPENDENCY")
_ABOUT_THE_LINK = re.compile(r"\(HTTP \d+\)|^The reply from ")
_MAX_LENGTH = 300


def reason_for(error: Exception) -> str:
    line = str(error).strip().partition("\n")[0]
    unquoted = _QUOTED.sub("'…'", line)
    if _ABOUT_NAMES.search(unquoted) or _ABOUT_THE_LINK.search(unquoted):
        return line[:_MAX_LENGTH]
    return _BARE.sub("…", unquoted)[:_MAX_LENGTH]
