"""One person's rows as they were counted, what became of them, and how that is told."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..display import counted, some
from ..sql.text import qualified
from .failure import Failure

_DELTA_HOLDS = [
    "Deletion vectors only mark deleted rows, until REORG rewrites their files.",
    "Time travel, the change data feed and shallow clones read the old files until VACUUM "
    "removes them, once they have been unused for 7 days (delta.deletedFileRetentionDuration).",
    "The Delta log keeps the text in the DELETE's predicate and in files' statistics, even after "
    "VACUUM, for about 30 days (delta.logRetentionDuration).",
    "The warehouse's query history may keep the text, and no statement purges it.",
]
_LOCAL_HOLDS = (
    "A DuckDB file can keep deleted rows in freed blocks, and REORG and VACUUM do not purge it. "
    "Copy it to a new file with DuckDB's COPY FROM DATABASE."
)
_UNSEEN = (
    "Columns that are not of the class (`lakevet search` looks in all), tables outside the "
    "selection, deep clones, exports and raw files were not searched."
)


@dataclass
class Holding:
    """A table or a view in which the text was found."""

    table: str
    type: str
    columns: list[str]
    """Those with an exact match."""
    exact: int
    """Rows. Each counts once, as the closest match that it has."""
    near: int
    within: int
    spared: str | None
    """Why nothing is deleted from it."""
    deleted: int | None = 0
    """None if a DELETE was sent and the warehouse gave no number."""
    left: int | None = None
    """The exact matches afterwards, if they were counted."""


class Dependent(NamedTuple):
    """A foreign key that points at a table to delete from."""

    table: str
    key: str
    columns: list[str]
    ref_table: str
    rows: int | None
    """Those that refer to the rows to delete; None if they could not all be counted."""

    def sentence(self) -> str:
        rows = "an unknown number of rows" if self.rows is None else counted(self.rows, "row")
        return f"{self.table} ({', '.join(self.columns)}) → {self.ref_table}, {self.key}: {rows}"


@dataclass
class Erasure:
    """It never holds the text."""

    is_local: bool
    tables: list[Holding] = field(default_factory=list)
    searched: int = 0
    """Tables and views with a column of the class."""
    dependents: list[Dependent] = field(default_factory=list)
    copies: dict[str, list[str]] = field(default_factory=dict)
    """The tables downstream of those that hold the text, with the columns that they are fed."""
    gaps: list[str] = field(default_factory=list)
    """Where policies, keys or lineage could not be read."""
    failures: list[Failure] = field(default_factory=list)
    run: int | None = None

    @property
    def to_delete(self) -> list[Holding]:
        return [each for each in self.tables if each.exact and not each.spared]

    @property
    def rows(self) -> int:
        """The number to confirm."""
        return sum(each.exact for each in self.to_delete)

    @property
    def deleted(self) -> int:
        return sum(each.deleted or 0 for each in self.tables)

    @property
    def complete(self) -> bool:
        """Whether every table was searched in full, and no exact match is left."""
        return not self.failures and all(each.left == 0 for each in self.tables if each.exact)

    @property
    def purge(self) -> list[str]:
        names = [qualified(each.table) for each in self.tables if each.deleted != 0]
        return [f"REORG TABLE {n} APPLY (PURGE)" for n in names] + [f"VACUUM {n}" for n in names]

    @property
    def still_held(self) -> list[str]:
        """What has the person's data after the deletes, or may have."""
        said = []
        if near := [f"{each.table} ({each.near:,})" for each in self.tables if each.near]:
            said.append(
                f"Near matches, which differ in case or spacing, are not deleted: {some(near)}. "
                "`lakevet search --rows` shows them; erase each spelling by itself."
            )
        if within := [f"{each.table} ({each.within:,})" for each in self.tables if each.within]:
            said.append(f"Longer values that contain the text are not deleted: {some(within)}.")
        said += [
            f"Dependent rows are not deleted: {each.sentence()}."
            for each in self.dependents
            if each.rows != 0
        ]
        emptied = {each.table for each in self.to_delete if each.left == 0}
        said += [
            f"A copy downstream needs its own erasure or refresh: {table} ({some(columns)})."
            for table, columns in self.copies.items()
            if table not in emptied
        ]
        return [*said, *self.gaps, _UNSEEN, *_DELTA_HOLDS, *[_LOCAL_HOLDS] * self.is_local]

    def sentence(self) -> str:
        if self.run is None:
            done = "Nothing was deleted"
        else:
            doubt = "at least " * any(each.deleted is None for each in self.tables)
            done = f"Run {self.run} deleted {doubt}{self.deleted:,} of {counted(self.rows, 'row')}"
        if self.complete:
            return f"{done}, and no exact match is left in {counted(self.searched, 'table')}."
        return f"{done}. The erasure is incomplete."

    def as_json(self) -> dict[str, Any]:
        names = ("complete", "run", "rows", "deleted", "searched", "copies", "still_held", "purge")
        return {name: getattr(self, name) for name in names} | {
            "tables": [vars(each) for each in self.tables],
            "dependents": [each._asdict() for each in self.dependents],
            "failures": [each._asdict() for each in self.failures],
        }
