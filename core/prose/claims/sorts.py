"""The sorts of claim that a comment can make. Columns are spelled as the catalog has them."""

from typing import Literal

import msgspec

from ...model.claim import Claim


class Stated(Claim, frozen=True, kw_only=True):
    loose: bool = False
    """The wording is fair either way, so the data can bear it out but not disprove it."""


class Unique(Stated, frozen=True, kw_only=True):
    columns: tuple[str, ...]
    is_key: bool = False
    """Called the primary key, as each part of a composite one often is."""


class Nulls(Stated, frozen=True, kw_only=True):
    when: Literal["never", "never blank", "sometimes", "always"]


class OneOf(Stated, frozen=True, kw_only=True):
    values: tuple[str, ...]
    wording: Literal["values", "labels", "prose"] = "values"
    """Labels may stand for short codes. Prose is a list of values only if some row holds one."""


class Examples(Stated, frozen=True, kw_only=True):
    values: tuple[str, ...]


class DistinctCount(Stated, frozen=True, kw_only=True):
    count: int
    at_most: bool = False


class Range(Stated, frozen=True, kw_only=True):
    low: float | None = None
    high: float | None = None
    exclusive: bool = False
    percent: bool = False
    """Which a column may keep as a fraction."""


class Period(Stated, frozen=True, kw_only=True):
    """Each end is included, and is a year, `YYYY-MM`, `YYYY-MM-DD`, `HH:MM` or "today"."""

    first: str | None = None
    last: str | None = None


Shape = Literal[
    "letters", "digits", "characters", "uuid", "email", "url", "ip", "json", "xml", "upper",
    "lower", "numeric", "mask", "prefix", "suffix", "whole", "decimals", "no time", "flag",
    "not zero", "hash", "e164", "unspaced", "weekday", "day of month", "hex",
    "spelled", "ascii", "multiple", "without", "from zero", "on the hour",
    "separated", "mixed case", "timed", "lettered", "alphabetic", "containing",
]  # fmt: skip


class Format(Stated, frozen=True, kw_only=True):
    shape: Shape
    least: int = 0
    most: int = 0
    """The bounds of a length, or the decimal places. For a weekday, Sunday is 1."""
    text: str = ""
    """A prefix, a suffix, a mask such as YYYY-MM-DD, or marks that values have or lack."""


class StoredAs(Stated, frozen=True, kw_only=True):
    type: Literal["integer", "number", "text", "formatted text", "date", "boolean"]


Content = Literal[
    "an e-mail address", "a phone number", "a web address", "a date", "an amount", "a name",
    "free text", "a yes or no", "an identifier", "a short code", "a street address", "a place",
    "a serial number", "a time", "a label", "an IP address",
]  # fmt: skip


class Holds(Stated, frozen=True, kw_only=True):
    content: Content


class Describes(Stated, frozen=True, kw_only=True):
    """The words fit a sibling column, and not their own."""

    words: str
    sibling: str
    """Empty if the words name none, though a sibling's comment may still show a swap."""
    sure: Literal["yes", "unless described", "if swapped"]
    """How far that rests on the sibling's own comment."""


class Names(Stated, frozen=True, kw_only=True):
    """A table, a column of one, or with no `table` a column of this one."""

    table: str | None = None
    target: str | None = None
    plain: bool = True
    """It is written as a name, so that it is false if there is no such thing."""
    refers: bool = False
    """The column's values are found there."""
    anywhere: bool = False
    """It may as well be a column of another table, or one of this table's values."""
    compared: Literal["=", ">=", "<="] | None = None
    """How the column stands to `target` in the row of `table` that its own row refers to."""


class Operation(msgspec.Struct, frozen=True):
    """An operand is a column's name, a number or another operation."""

    left: "Operand"
    sign: Literal["+", "-", "*", "/", "apart"]
    right: "Operand"


Operand = str | float | Operation


class Formula(Stated, frozen=True, kw_only=True):
    equals: Operand
    unit: Literal["day", "minute", "hour", "month", "year"] = "day"
    """Of a number that is added to a date."""


class Ordering(Stated, frozen=True, kw_only=True):
    other: str
    above: bool
    strict: bool = False
    """Otherwise equal values pass, as "after" is fairly said of the same day."""
    days: int = 0
    """What is added to `other` first."""
