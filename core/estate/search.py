"""Where is this value? The text is a bound parameter, and lakevet neither keeps nor repeats it."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ..display import counted
from ..errors import LakevetError
from ..model.live import ObjectState
from ..parallel import JOBS, in_parallel
from ..personal import columns_of_class
from ..progress import Progress, silent
from ..sql.text import literal
from ..targets.read import COLUMNS, USUAL_PARTS
from ..targets.view_restrictions import restrictions_on
from ..warehouse.base import Result, Unavailable, WarehouseError
from ..warehouse.restrictions import MOST_LISTINGS, Restriction, policy_gaps
from ..warehouse.withheld import without
from ..workbench import Workbench
from .failure import Failure
from .matching import ANY_CASE, EXACT, NEAR, WITHIN, Searched, text_columns
from .selection import Selection, select_tables
from .union import MAX_ROWS_PER_TABLE, TableResult, Union

T = TypeVar("T")

MAX_TEXT_LENGTH = 10_000
COLUMNS_PER_QUERY = 200
MAX_MATCHING_COLUMNS = 500


class Hit(NamedTuple):
    table: str
    column: str
    rows: int
    """Those whose value contains the text, in any case."""
    exact: int
    """Those of them whose whole value it is."""


@dataclass
class Found:
    hits: list[Hit] = field(default_factory=list)
    tables: int = 0
    columns: int = 0
    """Like `tables`, how many were searched."""
    failures: list[Failure] = field(default_factory=list)
    """With those that a row filter or a mask let be searched only in part."""
    gaps: list[str] = field(default_factory=list)

    def union(self) -> Union:
        return Union(list(Hit._fields), list(self.hits))

    def summary(self) -> str:
        searched = f"{counted(self.columns, 'column')} in {counted(self.tables, 'table')}"
        return f"Found in {len(self.hits):,} of {searched}"


class Search:
    """Every column that holds text, or those whose name or sampled values are of `class_`."""

    def __init__(
        self,
        bench: Workbench,
        selection: Selection,
        text: str,
        class_: str | None,
        progress: Progress = silent,
        *,
        most_listings: int | None = None,
    ) -> None:
        if not text.strip() or len(text) > MAX_TEXT_LENGTH or re.search("[\0\ud800-\udfff]", text):
            raise LakevetError(
                f"Give text of 1 to {MAX_TEXT_LENGTH:,} characters that is not blank."
            )
        self.text, self._class, self._most_listings = text, class_, most_listings
        self.warehouse = warehouse = bench.warehouse(progress)
        parts = USUAL_PARTS if class_ else (COLUMNS,)
        states, self.failures = select_tables(warehouse, selection, parts, progress)
        if class_ is None:
            self.columns = {state.name: text_columns(state) for state in states}
        else:
            states = [state for state in states if state.type != "METRIC_VIEW"]  # it has no rows
            self.columns, unscanned = columns_of_class(bench, class_, states, progress)
            self.failures += map(Failure._make, unscanned.items())
            states = [state for state in states if state.name not in unscanned]
        self._states = states
        self._restrictions: dict[str, Restriction] | None = None
        self.gaps: list[str] = []
        """Where policies could not be listed, which takes more than the right to read or delete."""
        self.matches: Counter[str] = Counter()
        """How many of the `rows` matched in each way."""

    def restrictions(self, progress: Progress = silent) -> dict[str, Restriction]:
        if self._restrictions is None:
            found = restrictions_on(self.warehouse, self._states, progress, self._most_listings)
            self._restrictions = found
            self.gaps += policy_gaps(found)
        return self._restrictions

    def query(self, sql: str) -> Result:
        try:
            return self.warehouse.query(sql, {"text": self.text})
        except WarehouseError as error:
            safe = without(self.text, error)
        raise safe  # out here, it has no context that quotes the text

    def each_table(
        self, work: Callable[[Searched], T], jobs: int, progress: Progress
    ) -> Generator[T, None, None]:
        """Call it once. Tables that fail, or that hide rows or values, join the failures."""

        def attempt(state: ObjectState) -> T | Failure:
            try:
                return work(Searched.of(self.warehouse, state, self.columns[state.name]))
            except Unavailable:
                raise
            except LakevetError as error:
                return Failure(state.name, str(error))

        states = [state for state in self._states if self.columns.get(state.name)]
        cancel = self.warehouse.cancel
        for outcome in in_parallel(attempt, states, jobs, "Searching", progress, cancel):
            if isinstance(outcome, Failure):
                self.failures.append(outcome)
            else:
                yield outcome
        failed = {failure.table for failure in self.failures}
        for state in (state for state in self._states if state.name not in failed):
            # A mask can be why a column was not found to be of the class.
            every = [each.name for each in state.columns.values()]
            names = every if self._class else self.columns[state.name]
            if names and (why := self.restrictions(progress)[state.name].hides(names)):
                said = f"Inconclusive: it {why}, so only what you can see was searched."
                self.failures.append(Failure(state.name, said))

    def _narrowed(self, table: Searched) -> Searched:
        """Without the columns that cannot match: one statement cannot test thousands."""
        plain, idle = table.plain_columns, set()
        for start in range(0, len(plain), COLUMNS_PER_QUERY):
            names = plain[start : start + COLUMNS_PER_QUERY]
            passing = {place for (place,) in self.query(table.places(names, NEAR, WITHIN)).rows}
            idle.update(name for place, name in enumerate(names) if place not in passing)
        if (matching := len(plain) - len(idle)) > MAX_MATCHING_COLUMNS:
            raise LakevetError(
                f"The text is in {matching:,} of its columns, and rows are given for at most "
                f"{MAX_MATCHING_COLUMNS:,}. Give a longer text, or only count the matches."
            )
        return table._replace(types={n: t for n, t in table.types.items() if n not in idle})

    def rows(
        self, most: int = MAX_ROWS_PER_TABLE, jobs: int = JOBS, progress: Progress = silent
    ) -> Generator[TableResult, None, None]:
        """Whole rows, each once, after how it matched and in which columns."""
        if most < 1:
            raise LakevetError("--max-rows takes a number from 1 up.")

        def read(table: Searched) -> TableResult:
            if len(table.types) > COLUMNS_PER_QUERY and not (table := self._narrowed(table)).types:
                return TableResult(table.state.name, [], [])
            how = (
                f"CASE WHEN {table.row(EXACT)} THEN 'exact' "
                f"WHEN {table.row(NEAR)} THEN 'near' ELSE 'within' END"
            )
            places = ", ".join(
                f"CASE WHEN {table.column(name, NEAR, WITHIN)} THEN {literal(name)} END"
                for name in table.types
            )
            columns, rows, _ = self.query(
                f"SELECT {how} AS lakevet_match, concat_ws(', ', {places}) AS lakevet_matched_in, "
                f"searched.* FROM {table.source} WHERE {table.row(NEAR, WITHIN)} LIMIT {most + 1}"
            )
            names = ["match", "matched_in", *columns[2:]]
            return TableResult(table.state.name, names, rows[:most], len(rows) > most)

        for result in self.each_table(read, jobs, progress):
            if result.cut:
                why = f"Only the first {most:,} rows are given; --max-rows raises that."
                self.failures.append(Failure(result.table, why))
            self.matches.update(row[0] for row in result.rows)
            if result.rows:
                yield result


def search(
    bench: Workbench,
    selection: Selection,
    text: str,
    class_: str | None = None,
    jobs: int = JOBS,
    progress: Progress = silent,
) -> Found:
    """How many rows hold the text, column by column."""
    looking = Search(bench, selection, text, class_, progress, most_listings=MOST_LISTINGS)
    found = Found(failures=looking.failures, gaps=looking.gaps)
    for hits in looking.each_table(lambda table: list(_count(looking, table)), jobs, progress):
        found.hits += [hit for hit in hits if hit.rows]
        found.tables += 1
        found.columns += len(hits)
    return found


def _count(looking: Search, table: Searched) -> Iterator[Hit]:
    names = list(table.types)
    for start in range(0, len(names), COLUMNS_PER_QUERY):
        columns = names[start : start + COLUMNS_PER_QUERY]
        tests = (table.column(name, form) for name in columns for form in (WITHIN, ANY_CASE))
        counts = ", ".join(f"count_if({test})" for test in tests)
        [row] = looking.query(f"SELECT {counts} FROM {table.source}").rows
        for name, rows, exact in zip(columns, row[::2], row[1::2], strict=True):
            yield Hit(table.state.name, name, int(rows or 0), int(exact or 0))
