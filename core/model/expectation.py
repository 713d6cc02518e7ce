"""A quality rule on a table's rows. Every format that checks rows writes these."""

from typing import Literal

import msgspec

Sort = Literal[
    "not_null", "unique", "references", "one_of", "length", "pattern", "range", "ordering"
]
Constant = bool | int | float | str


class Expectation(msgspec.Struct, frozen=True, omit_defaults=True):
    """A null breaks no rule but `not_null`. In an `ordering`, the first column is the greater."""

    sort: Sort
    columns: tuple[str, ...]
    values: tuple[Constant, ...] = ()
    low: Constant | None = None
    high: Constant | None = None
    """The bounds of a length or a range. Text is a day, as YYYY-MM-DD."""
    strict: bool = False
    pattern: str = ""
    """It is searched for, and means the same to Java, Python and RE2."""
    ref_table: str = ""
    ref_columns: tuple[str, ...] = ()

    @property
    def is_of_a_row(self) -> bool:
        """Whether one row alone can be held to it."""
        return self.sort not in ("unique", "references")
