"""Numbers, truth values and times, in the spellings that spreadsheets and locales give them."""

import math
import re
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from ...errors import LakevetError

_TRUE = {"true", "t", "yes", "y", "1", "1.0", "wahr", "vrai", "verdadero", "vero", "waar"}
_FALSE = {"false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso", "onwaar"}
_NO_VALUE = {"", "none", "null", "nan", "nat", "n/a", "na", "<na>", "-"}
_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#SPILL!"})
_NUMERIC = re.compile(
    r"(?:[\d\W]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+|[ap]m){1,40}", re.I
)
_EXCEL_EPOCH = datetime(1899, 12, 30)
_DAY_AND_MONTH = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d\d")


class Retyped(str):
    """A workbook's number, date or truth value as text; what was typed may have differed."""


def cell_text(value: object) -> str:
    """A typed value from a workbook or a query as the text that a CSV file would hold."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, float):
        return Retyped(f"{value:.15g}")
    if isinstance(value, bool):
        return Retyped(str(value).upper())
    return Retyped(value.isoformat() if isinstance(value, date | time) else value)


def is_formula_error(text: str) -> bool:
    """Excel leaves these where it took text that starts with = or - for a formula."""
    return text in _SPREADSHEET_ERRORS


def retyped_from(cell: str, typed: str) -> bool:
    """Whether a spreadsheet could have made this cell of that text."""
    if not isinstance(cell, Retyped):
        return False
    try:
        return math.isclose(float(cell), float(typed))
    except ValueError:
        is_truth = cell in ("TRUE", "FALSE")
        return cell == typed.strip().upper() if is_truth else bool(_NUMERIC.fullmatch(typed))


def is_retyped_date(text: str) -> bool:
    return isinstance(text, Retyped) and re.match(r"\d+[-:]\d", text) is not None


@lru_cache(maxsize=1024)
def confidence(text: str) -> float | None:
    cleaned = "".join(text.split()).replace(",", ".").removeprefix("'")
    if cleaned.lower() in _NO_VALUE:
        return None
    try:
        number = float(cleaned[:-1]) / 100 if cleaned.endswith("%") else float(cleaned)
    except ValueError:
        number = -1.0
    if not 0 <= number <= 1:
        raise LakevetError(f"The confidence {text[:40]!r} is not a number from 0 to 1.")
    return round(number, 12)


def truth(text: str, column: str) -> bool | None:
    word = text.strip().lower()
    if word in _NO_VALUE:
        return None
    if word not in _TRUE and word not in _FALSE:
        raise LakevetError(f"{column} is {text[:40]!r}, which is neither true nor false.")
    return word in _TRUE


@lru_cache(maxsize=1024)
def moment(text: str) -> str | None:
    """A time in the form that sorts as text; None if there is none, or it could mean two days."""
    try:
        found = _parsed(text.strip())
        if found and found.tzinfo:
            found = found.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        return None
    return found and found.isoformat(timespec="microseconds")


def is_unclear_moment(text: str) -> bool:
    return moment(text) is None and text.strip().lower() not in _NO_VALUE


def _parsed(text: str) -> datetime | None:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        days = float(text.replace(",", "."))
        return _EXCEL_EPOCH + timedelta(milliseconds=round(days * 86_400_000))
    if re.fullmatch(r"\d{10}(\.\d+)?|\d{13}", text):
        return datetime.fromtimestamp(float(text) / (1000 if float(text) > 1e11 else 1), UTC)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _spelled_out(text) if text and len(text) < 60 else None


def _spelled_out(text: str) -> datetime | None:
    from dateutil.parser import parse

    numeric = _DAY_AND_MONTH.match(text)
    day_first = bool(numeric and numeric[2] == ".")
    if numeric and not day_first:
        first, second = int(numeric[1]), int(numeric[3])
        if first != second and max(first, second) <= 12:
            return None
    # Two defaults give two answers where the text lacks part of the date, as in `00:00.1`.
    one, other = (
        parse(text, default=default, dayfirst=day_first, tzinfos=lambda _, offset: offset)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    return one if one == other else None
