"""What every generator does: choose tables, profile them, and add suggestions in batches."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Self

import msgspec

from ..errors import LakevetError
from ..filed.imported import reject_again
from ..model.live import ObjectState, Unread
from ..model.source import Source
from ..model.suggestion import Suggestion
from ..profile import NotScanned, Probe, Profiler, TableProfile
from ..progress import Progress, silent
from ..review.file import Review
from ..review.intake import add_source
from ..review.refresh import store_live
from ..review.rows import newest_id
from ..targets.read import read_tables
from ..targets.view_restrictions import restrictions_on
from ..warehouse.find import find_tables
from ..warehouse.restrictions import policy_gaps
from ..workbench import Workbench
from .options import SuggestOptions
from .report import SuggestReport

GENERATOR = "lakevet"
BATCH_SIZE = 2_000
BATCH_SECONDS = 3.0


class Survey:
    """One run of one generator. Leaving its `with` block, even by a cancel, adds what waits."""

    def __init__(
        self, bench: Workbench, what: str, options: SuggestOptions, progress: Progress = silent
    ) -> None:
        self.bench, self.options, self.progress = bench, options, progress
        self.warehouse = bench.warehouse(progress)
        self.report = SuggestReport(what, dry_run=options.dry_run)
        self.source = f"lakevet suggest {what}"
        self.after_flush: Callable[[], None] = lambda: None
        """For what may be recorded only once the suggestions so far are in the review."""
        self._reading = ExitStack()
        self._profiled: set[str] = set()
        self._waiting: list[Suggestion] = []
        self._due = time.monotonic() + BATCH_SECONDS

    @property
    def review(self) -> Review | None:
        """None in a dry run that has no review yet, and must not start one."""
        return None if self.options.dry_run and not self.bench.has_review else self.bench.review

    def select(self, pattern: str) -> list[ObjectState]:
        """The matching tables' live state, which the review then holds too."""
        names = find_tables(self.warehouse, pattern)
        if not names:
            raise LakevetError(
                f"No table that you can see matches {pattern[:300]!r}. A pattern is "
                "catalog.schema.table, where * is any text."
            )
        return self.read(names)

    def read(self, names: list[str]) -> list[ObjectState]:
        self.report.tables = len(names)
        states = list(read_tables(self.warehouse, names, progress=self.progress))
        if not self.options.dry_run:
            store_live(self.bench.review, states)
        for live in states:
            if not isinstance(live, ObjectState):
                error = live.error if isinstance(live, Unread) else None
                self.report.not_scanned[live.name] = error or "It is no longer in the catalog."
        return [live for live in states if isinstance(live, ObjectState)]

    def profiles(
        self, states: Sequence[ObjectState], probes: Sequence[Probe] = ()
    ) -> Iterator[tuple[ObjectState, TableProfile]]:
        """Those that could be read, in order; the report names the others."""
        restrictions = restrictions_on(self.warehouse, states, self.progress)
        self.report.notes += policy_gaps(restrictions)
        profiler = Profiler(self.warehouse, self.review, self.options, probes)
        outcomes = self._reading.enter_context(closing(profiler.profile(states, self.progress)))
        for state, outcome in zip(states, outcomes, strict=True):
            if isinstance(outcome, NotScanned):
                self.report.not_scanned[state.name] = outcome.reason
            else:
                self._profiled.add(state.name)
                self.report.scanned += 1
                self.report.unchanged += outcome.cached
                yield state, msgspec.structs.replace(outcome, restriction=restrictions[state.name])

    def note_hidden(self, state: ObjectState, profile: TableProfile) -> None:
        """Say so if a row filter or a mask may have kept something from being found."""
        if why := profile.restriction.hides([column.name for column in state.columns.values()]):
            self.report.inconclusive[state.name] = f"It {why}."

    def skip(self, table: str, reason: str) -> None:
        """A table that was profiled, and then could not be read."""
        self.report.scanned -= table in self._profiled
        self._profiled.discard(table)
        self.report.not_scanned[table] = reason

    def add(self, suggestions: Iterable[Suggestion]) -> None:
        """The import lock is taken once a batch is ready, never while a reply is awaited."""
        self._waiting += suggestions
        if len(self._waiting) >= BATCH_SIZE or time.monotonic() > self._due:
            self.flush()

    def flush(self) -> None:
        batch, self._waiting = self._waiting, []
        if self.options.dry_run:
            self.report.added += len(batch)
        elif batch:
            source = Source(self.source, GENERATOR, batch)
            last_old = newest_id(self.bench.review)
            intake = add_source(self.bench.review, source, self.bench.user)
            reject_again(self.bench.review, self.bench.user, intake.objects, last_old)
            self.report.added += intake.added
            self.report.known += intake.known + intake.folded
            self.report.pinned += intake.pinned
        self.after_flush()
        self._due = time.monotonic() + BATCH_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._reading.close()
        self.flush()
