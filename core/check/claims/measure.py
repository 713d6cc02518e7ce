"""How a claim is put to a table: what to count, and what the counts then mean."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...model.live import ColumnState
from ...profile.families import Family, family_of
from ...sql.text import identifier, literal

ROWS = "count(*)"


class Verdict(NamedTuple):
    holds: bool | None
    found: str
    needs_all: bool = False
    """Rows that were not seen could overturn it."""


class Measure(NamedTuple):
    claim: str
    columns: Sequence[str]
    counts: Sequence[str]
    """Aggregates, each giving a whole number."""
    judge: Callable[..., Verdict | None]
    """Takes the counts."""


class Column:
    """A column's values as SQL, in forms that no value can make fail."""

    def __init__(self, state: ColumnState) -> None:
        self.name, self.type, self.sql = state.name, state.type, identifier(state.name)
        self.family: Family = family_of(state.type)
        self.is_text = self.family == "text"
        self.is_number = self.family in ("integer", "number")
        self.is_time = self.family in ("date", "timestamp")
        self.is_clock = state.type.partition("(")[0] == "time"
        self.is_simple = self.is_clock or self.family not in ("binary", "nested", "other")

    @property
    def text(self) -> str:
        """Null if blank."""
        return f"nullif(trim(CAST({self.sql} AS STRING)), '')"

    @property
    def written(self) -> str:
        """How many values are not null or blank."""
        return f"count({self.text if self.is_text else self.sql})"

    @property
    def number(self) -> str:
        cast = f"try_cast({self.sql} AS DOUBLE)"
        if self.is_text or self.type in ("float", "double"):
            return f"(CASE WHEN NOT isnan({cast}) THEN {cast} END)"
        return cast

    @property
    def day(self) -> str:
        if self.is_text:
            is_iso = self.matches("^[0-9]{4}-[0-9]{2}-")
            return f"(CASE WHEN {is_iso} THEN try_cast(left({self.text}, 10) AS DATE) END)"
        return f"try_cast({self.sql} AS DATE)"

    @property
    def clock(self) -> str:
        """The time of day, as HH:MM."""
        if self.family == "timestamp":
            return f"substring({self.text}, 12, 5)"
        is_clock = self.matches("^[0-9]{2}:[0-9]{2}[0-9:.]*$")
        return f"(CASE WHEN {is_clock} THEN left({self.text}, 5) END)"

    def matches(self, expression: str) -> str:
        return f"({self.text} RLIKE {literal(expression)})"


class Scanned(Column):
    """In a scan, whose inner query works out the text once, however many counts read it."""

    def __init__(self, state: ColumnState, place: int) -> None:
        super().__init__(state)
        self.alias = f"lakevet_text_{place}"

    @property
    def text(self) -> str:
        return identifier(self.alias)

    @property
    def definition(self) -> str:
        return f"{super().text} AS {self.alias}"


def double(value: float) -> str:
    return f"CAST({literal(repr(float(value)))} AS DOUBLE)"


def where(condition: str) -> str:
    return f"count(CASE WHEN {condition} THEN 1 END)"


def counted(bad: int, total: int, fault: str, tolerated: float = 0) -> Verdict:
    """The verdict on a claim about every value."""
    if not total:
        return Verdict(None, "there are no values to test")
    if not bad:
        return Verdict(True, f"0 of {total:,} {fault}", needs_all=True)
    return Verdict(False if bad > tolerated * total else None, f"{bad:,} of {total:,} {fault}")


def every(
    claim: str, columns: Sequence[Column], passes: str, fault: str, tolerated: float = 0
) -> Measure:
    """`passes` is null for a row that has nothing to test."""
    return Measure(
        claim,
        [column.name for column in columns],
        [where(f"NOT ({passes})"), f"count({passes})"],
        lambda bad, total: counted(bad, total, fault, tolerated),
    )


def settled(claim: str, holds: bool, found: str) -> Measure:
    """What the catalog answers, with no row read."""
    return Measure(claim, (), (), lambda: Verdict(holds, found))


def by_type(claim: str, column: Column, holds: bool) -> Measure:
    return settled(claim, holds, f"its type is {column.type.partition('<')[0]}")
