"""Profiling many tables, several at a time, and skipping those that have not changed."""

import hashlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, NamedTuple, TypeVar

import msgspec

from ..errors import LakevetError
from ..model.live import ColumnState, ObjectState
from ..parallel import batches, in_parallel
from ..progress import Progress, silent
from ..review.file import Review
from ..review.measurements import keep_measured, measured
from ..sql.text import identifier_problem
from ..warehouse.base import Refused, Unavailable, Warehouse
from ..warehouse.reasons import reason_for
from .counts import ColumnProfile, NotScanned, Probe, TableProfile
from .families import family_of
from .options import SAMPLE_ROWS, ProfileOptions, jobs_on
from .queries import Sample, Test, counts_query, fingerprint_query, numbered

COLUMNS_PER_QUERY = 250
"""Of a full sample."""
_CELLS_PER_QUERY = COLUMNS_PER_QUERY * SAMPLE_ROWS
_FEWEST_ROWS_WEIGHED = SAMPLE_ROWS // 4
"""However few rows it has, a column costs as much as one of this many."""
_TABLES_PER_QUERY = 100
_TABLES_PER_DRAW = 25
_TABLES_PER_ROUND = 400
MIN_ROWS_TO_FINGERPRINT = 3
"""A sum over fewer rows could be matched against guesses at their values, so none is kept."""

TOPIC = "profile"
T = TypeVar("T")
Outcome = TableProfile | NotScanned
Drawn = dict[Sample, Sequence[Any]]
"""By sample, the row of its `fingerprint_query`."""


class _Column(NamedTuple):
    """One that is yet to be counted, into its table's profile."""

    state: ColumnState
    sample: Sample
    profile: TableProfile

    @property
    def key(self) -> str:
        return self.state.name.lower()

    @property
    def cells(self) -> int:
        return min(max(self.profile.sampled, _FEWEST_ROWS_WEIGHED), SAMPLE_ROWS)


class _Begun(NamedTuple):
    outcome: Outcome
    columns: Sequence[_Column] = ()
    """Those whose counts it still lacks."""

    @property
    def cells(self) -> int:
        return sum(column.cells for column in self.columns)


class Profiler:
    """With no review, nothing is cached."""

    def __init__(
        self,
        warehouse: Warehouse,
        review: Review | None,
        options: ProfileOptions,
        probes: Sequence[Probe] = (),
    ) -> None:
        self.warehouse, self.review, self.options, self.probes = warehouse, review, options, probes
        self._outage: NotScanned | None = None
        self._can_count = True

    def profile(
        self, states: Sequence[ObjectState], progress: Progress = silent
    ) -> Generator[Outcome, None, None]:
        """One outcome for each table, in order. Each is cached as it arrives."""
        jobs, done = jobs_on(self.warehouse, self.options.jobs), 0

        def report(*_: object) -> None:
            progress("Profiling", done, len(states))

        def run(
            work: Callable[[list[Any]], list[T]], parts: Iterator[list[Any]]
        ) -> Generator[T, None, None]:
            for batch in in_parallel(work, [*parts], jobs, "", report, self.warehouse.cancel):
                yield from batch

        for start in range(0, len(states), _TABLES_PER_ROUND):
            round_ = states[start : start + _TABLES_PER_ROUND]
            share = len(round_) // jobs  # so that there is a batch for each job
            most = min(share, _TABLES_PER_DRAW)
            draws = batches(round_, most, lambda state: len(state.columns), COLUMNS_PER_QUERY)
            begun = list(run(self._begin_all, draws))
            most = min(share, _TABLES_PER_QUERY)
            counts = batches(begun, most, lambda table: table.cells, _CELLS_PER_QUERY)
            with closing(run(self._finish, counts)) as outcomes:
                for state, outcome in zip(round_, outcomes, strict=True):
                    report()
                    if self.review and isinstance(outcome, TableProfile) and not outcome.cached:
                        keep_measured(self.review, TOPIC, state.name, outcome)
                    yield outcome
                    done += 1

    def _begin_all(self, states: list[ObjectState]) -> list[_Begun]:
        drawn, begun = self._draw_together(states), []
        for state in states:
            try:
                begun.append(_Begun(self._outage) if self._outage else self._begin(state, drawn))
            except LakevetError as error:
                begun.append(_Begun(self._failure(error)))
        return begun

    def _finish(self, tables: list[_Begun]) -> list[Outcome]:
        """Tables are counted together, since the probes cost more to prepare than to run."""
        if self._outage and not self._can_count:
            return [self._outage if each.columns else each.outcome for each in tables]
        try:
            self._fill([column for each in tables for column in each.columns])
        except LakevetError as error:
            if isinstance(error, Unavailable):
                self._can_count = False
            elif len(tables) > 1:  # to find the table at fault
                half = len(tables) // 2
                return self._finish(tables[:half]) + self._finish(tables[half:])
            return [self._failure(error) if each.columns else each.outcome for each in tables]
        return [each.outcome for each in tables]

    def _draw_together(self, states: list[ObjectState]) -> Drawn:
        """Each table's first draw, in one query. If that fails, each is asked by itself."""
        queries = {}
        for state in states:
            with suppress(LakevetError):  # a name that cannot be sent, which `_begin` reports
                if state.type != "METRIC_VIEW" and (columns := _readable(state)):
                    known = self._known(state)
                    sample = self._sample(state, known.rows if known else 0)
                    queries[sample] = fingerprint_query(state, columns, sample)
        if len(queries) < 2 or self._outage:
            return {}
        samples = list(queries)
        try:
            rows = self.warehouse.query(numbered(queries.values())).rows
        except LakevetError:
            return {}
        return {samples[place]: found for place, *found in rows}

    def _known(self, state: ObjectState) -> TableProfile | None:
        if self.review and not self.options.force:
            return measured(self.review, TOPIC, state.name, TableProfile)
        return None

    def _sample(self, state: ObjectState, rows: int) -> Sample:
        size = self.options.sample_rows
        return Sample(state.name, size, rows if rows > size else 0)

    def _failure(self, error: LakevetError) -> NotScanned:
        if isinstance(error, Unavailable):
            self._outage = NotScanned(str(error))
            return self._outage
        return NotScanned(reason_for(error))

    def measure(self, state: ObjectState) -> Outcome:
        """One table. The cache is read but not written, and the warehouse's errors are raised."""
        outcome, columns = self._begin(state, {})
        self._fill(columns)
        return outcome

    def _begin(self, state: ObjectState, drawn: Drawn) -> _Begun:
        if state.type == "METRIC_VIEW":
            return _Begun(NotScanned("A metric view has no rows of its own."))
        if not (columns := _readable(state)):
            return _Begun(NotScanned("The catalog lists no column that can be read."))
        known = self._known(state)
        expected_rows = known.rows if known else 0
        sample, rows, sampled, summed = self._draw(state, columns, expected_rows, drawn)
        fingerprint = None
        if not 0 < sampled < MIN_ROWS_TO_FINGERPRINT:
            seen = ([(each.name, each.type) for each in columns], rows, sampled, summed)
            fingerprint = hashlib.sha256(repr(seen).encode()).hexdigest()[:16]
        if known and fingerprint == known.fingerprint is not None and known.answers(self.probes):
            return _Begun(msgspec.structs.replace(known, cached=True))
        counts = {column.name.lower(): ColumnProfile() for column in columns}
        digests = [probe.digest for probe in self.probes]
        profile = TableProfile(rows, sampled, counts, fingerprint, digests, sample.rows)
        return _Begun(profile, [_Column(each, sample, profile) for each in columns if sampled])

    def _draw(
        self, state: ObjectState, columns: list[ColumnState], expected_rows: int, ready: Drawn
    ) -> tuple[Sample, int, int, Any]:
        """A sample that suits the table's size, then the row of `fingerprint_query` for it."""
        size = self.options.sample_rows

        def draw(rows: int) -> tuple[Sample, int, int, Any]:
            if (found := ready.pop(sample := self._sample(state, rows), None)) is None:
                [found] = self.warehouse.query(fingerprint_query(state, columns, sample)).rows
            return sample, *found

        try:
            drawn = draw(expected_rows)
            if drawn[1] != expected_rows and max(drawn[1], expected_rows) > size:
                expected_rows = drawn[1]
                drawn = draw(expected_rows)
        except Refused:
            # Some tables, such as those with row filters, refuse TABLESAMPLE.
            if expected_rows <= size:
                raise
            return draw(0)
        return draw(0) if drawn[1] and not drawn[2] else drawn

    def _fill(self, columns: Sequence[_Column]) -> None:
        # Most probes are asked of a whole family, which is then one range of places.
        columns = sorted(columns, key=lambda column: family_of(column.state.type))
        for chunk in batches(columns, len(columns), lambda each: each.cells, _CELLS_PER_QUERY):
            self._count(chunk)
            self._confirm(chunk)

    def _ask(
        self, columns: list[_Column], tests: dict[str, Test]
    ) -> Iterator[tuple[_Column, list[int], dict[str, int]]]:
        """For each column with values: its plain counts, and how many pass each test."""
        states, samples = [each.state for each in columns], [each.sample for each in columns]
        query = counts_query(states, samples, list(tests.values()))
        for place, *cells in self.warehouse.query(query).rows:
            numbers, plain = list(map(int, cells)), len(cells) - len(tests)
            passed = zip(tests, numbers[plain:], strict=True)
            yield columns[place], numbers[:plain], {name: n for name, n in passed if n}

    def _count(self, columns: list[_Column]) -> None:
        tests = {
            probe.name: Test(places, probe.condition)
            for probe in self.probes
            if (places := [n for n, column in enumerate(columns) if probe.applies(column.state)])
        }
        for column, plain, matches in self._ask(columns, tests):
            filled, blank, distinct, commonest, characters = plain
            is_text = family_of(column.state.type) == "text"
            length = round(characters / filled, 1) if is_text else None
            counts = ColumnProfile(filled, blank, distinct, commonest, length, matches)
            column.profile.columns[column.key] = counts

    def _confirm(self, columns: list[_Column]) -> None:
        """Lower the count of each probe that has a confirmation to the values that pass it."""
        costly = [probe for probe in self.probes if probe.confirmation]
        asked: list[_Column] = []
        tests: dict[str, Test] = {}
        for column in columns:
            found = column.profile.columns[column.key]
            worth = [probe for probe in costly if _is_worth_confirming(probe, found)]
            for probe in worth:
                condition = f"CASE WHEN {probe.condition} THEN {probe.confirmation} END"
                test = tests.setdefault(probe.name, Test([], condition, probe.lexicons))
                test.places.append(len(asked))
            asked += [column] if worth else []
            for probe in costly:
                found.matches.pop(probe.name, None)
        for column, _, matches in self._ask(asked, tests) if tests else ():
            column.profile.columns[column.key].matches.update(matches)


def _readable(state: ObjectState) -> list[ColumnState]:
    return [each for each in state.columns.values() if not identifier_problem(each.name)]


def _is_worth_confirming(probe: Probe, counts: ColumnProfile) -> bool:
    share = counts.share(probe.name)
    if probe.lexicons:
        return share >= 0.5 and counts.is_varied(probe.fewest_distinct)
    return share > 0
