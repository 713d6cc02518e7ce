"""Regular expressions that people type. One that would run for ever is stopped."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from ..errors import Cancelled, LakevetError

SECONDS_PER_VALUE = 2.0
_TOO_SLOW = (
    "The regular expression takes too long on one value. "
    "Simplify it: a repeat inside a repeat, such as (a+)+, is the usual cause."
)


@lru_cache(maxsize=256)
def compiled(pattern: str) -> Any:
    """Python's syntax, run by `regex`: `re` has no time limit, and would freeze the screen."""
    import regex

    try:
        re.compile(pattern)
        return regex.compile(pattern)
    except (re.error, regex.error, RecursionError, OverflowError) as error:
        shown = pattern.removeprefix("(?i)")
        cause = getattr(error, "msg", error)
        raise LakevetError(f"/{shown}/ is not a regular expression: {cause}.") from error


def substitute(pattern: str, template: str, text: str) -> str:
    try:
        return compiled(pattern).sub(template, text, timeout=SECONDS_PER_VALUE)
    except TimeoutError as error:
        raise LakevetError(_TOO_SLOW) from error


def regexp(pattern: str, text: str | None) -> bool:
    """SQLite's REGEXP."""
    if text is None:
        return False
    try:
        return compiled(pattern).search(text, timeout=SECONDS_PER_VALUE) is not None
    except TimeoutError as error:
        # sqlite3 hides what a function raises, but for this one, which becomes a DataError.
        raise OverflowError from error


@contextmanager
def searching() -> Iterator[None]:
    """Around SQL that may call `regexp`, to raise what really stopped it."""
    try:
        yield
    except sqlite3.DataError as error:
        raise LakevetError(_TOO_SLOW) from error
    except sqlite3.OperationalError as error:
        if "user-defined function" in str(error):  # Ctrl-C came while it ran
            raise Cancelled from error
        raise
