"""Profiling many tables, several at a time, and skipping those that have not changed."""

import hashlib
from collections.abc import Generator, Sequence
from typing import Any

import msgspec

from ..errors import LakevetError
from ..model.live import ColumnState, ObjectState
from ..parallel import in_parallel
from ..progress import Progress, silent
from ..review.file import Review
from ..review.measurements import keep_measured, measured
from ..sql.text import identifier_problem
from ..warehouse.base import Refused, Unavailable, Warehouse
from ..warehouse.reasons import reason_for
from .counts import ColumnProfile, NotScanned, Probe, TableProfile
from .families import family_of
from .options import ProfileOptions
from .queries import Sample, Test, counts_query, fingerprint_query

COLUMNS_PER_QUERY = 250
MIN_ROWS_TO_FINGERPRINT = 3
"""A sum over fewer rows could be matched against guesses at their values, so none is kept."""

TOPIC = "profile"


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

    def profile(
        self, states: Sequence[ObjectState], progress: Progress = silent
    ) -> Generator[TableProfile | NotScanned, None, None]:
        """One outcome for each table, in order. Each is cached as it arrives."""
        outcomes = in_parallel(
            self._attempt, states, self.options.jobs, "Profiling", progress, self.warehouse.cancel
        )
        for state, outcome in zip(states, outcomes, strict=True):
            if self.review and isinstance(outcome, TableProfile) and not outcome.cached:
                keep_measured(self.review, TOPIC, state.name, outcome)
            yield outcome

    def _attempt(self, state: ObjectState) -> TableProfile | NotScanned:
        if self._outage:
            return self._outage
        try:
            return self.measure(state)
        except Unavailable as error:
            self._outage = NotScanned(str(error))
            return self._outage
        except LakevetError as error:
            return NotScanned(reason_for(error))

    def measure(self, state: ObjectState) -> TableProfile | NotScanned:
        """One table. The cache is read but not written, and the warehouse's errors are raised."""
        if state.type == "METRIC_VIEW":
            return NotScanned("A metric view has no rows of its own.")
        columns = [each for each in state.columns.values() if not identifier_problem(each.name)]
        if not columns:
            return NotScanned("The catalog lists no column that can be read.")
        known = None
        if self.review and not self.options.force:
            known = measured(self.review, TOPIC, state.name, TableProfile)
        sample, rows, sampled, summed = self._draw(state, columns, known.rows if known else 0)
        fingerprint = None
        if not 0 < sampled < MIN_ROWS_TO_FINGERPRINT:
            seen = ([(each.name, each.type) for each in columns], rows, sampled, summed)
            fingerprint = hashlib.sha256(repr(seen).encode()).hexdigest()[:16]
        if known and fingerprint == known.fingerprint is not None and known.answers(self.probes):
            return msgspec.structs.replace(known, cached=True)
        counts = {column.name.lower(): ColumnProfile() for column in columns}
        for start in range(0, len(columns) if sampled else 0, COLUMNS_PER_QUERY):
            chunk = columns[start : start + COLUMNS_PER_QUERY]
            counts |= self._count(chunk, sample)
            self._confirm(chunk, sample, counts)
        digests = [probe.digest for probe in self.probes]
        return TableProfile(rows, sampled, counts, fingerprint, digests, sample.rows)

    def _draw(
        self, state: ObjectState, columns: list[ColumnState], expected_rows: int
    ) -> tuple[Sample, int, int, Any]:
        """A sample that suits the table's size, then the row of `fingerprint_query` for it."""
        size = self.options.sample_rows

        def draw(rows: int) -> tuple[Sample, int, int, Any]:
            sample = Sample(state.name, size, rows if rows > size else 0)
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

    def _count(self, columns: list[ColumnState], sample: Sample) -> dict[str, ColumnProfile]:
        tests = {
            probe.name: Test(places, probe.condition)
            for probe in self.probes
            if (places := [n for n, column in enumerate(columns) if probe.applies(column)])
        }
        counts = {}
        query = counts_query(columns, sample, list(tests.values()))
        for place, *numbers in self.warehouse.query(query).rows:
            filled, blank, distinct, commonest, characters, *passed = map(int, numbers)
            column = columns[place]
            length = round(characters / filled, 1) if family_of(column.type) == "text" else None
            matches = {name: count for name, count in zip(tests, passed, strict=True) if count}
            counts[column.name.lower()] = ColumnProfile(
                filled, blank, distinct, commonest, length, matches
            )
        return counts

    def _confirm(
        self, columns: list[ColumnState], sample: Sample, counts: dict[str, ColumnProfile]
    ) -> None:
        """Lower the count of each probe that has a confirmation to the values that pass it."""
        costly = [probe for probe in self.probes if probe.confirmation]
        asked = {}
        for column in columns:
            found = counts[column.name.lower()]
            if probes := [probe for probe in costly if _is_worth_confirming(probe, found)]:
                asked[column.name] = probes
            for probe in costly:
                found.matches.pop(probe.name, None)
        columns = [column for column in columns if column.name in asked]
        tests = {
            probe.name: Test(
                places, f"CASE WHEN {probe.condition} THEN {probe.confirmation} END", probe.lexicons
            )
            for probe in costly
            if (places := [n for n, column in enumerate(columns) if probe in asked[column.name]])
        }
        if not tests:
            return
        for row in self.warehouse.query(counts_query(columns, sample, list(tests.values()))).rows:
            passed = zip(tests, row[-len(tests) :], strict=True)
            matches = counts[columns[row[0]].name.lower()].matches
            matches.update((name, int(count)) for name, count in passed if count)


def _is_worth_confirming(probe: Probe, counts: ColumnProfile) -> bool:
    share = counts.share(probe.name)
    if probe.lexicons:
        return share >= 0.5 and counts.is_varied(probe.fewest_distinct)
    return share > 0
