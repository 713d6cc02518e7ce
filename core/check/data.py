"""`check`: rows against the data, with what was found kept beside each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from threading import Lock
from typing import Any, NamedTuple

from .. import kinds
from ..display import counted
from ..kinds import KINDS
from ..kinds.base import Evidence
from ..kinds.pii import NotSensitive
from ..model.claim import Claim, ClaimResult, is_confirmed
from ..model.flags import BLOCKING, Flag, Status
from ..model.live import Live, ObjectState, Unread
from ..model.row import Row
from ..model.target import TABLE, Target
from ..parallel import in_parallel
from ..profile import NotScanned, TableProfile
from ..profile.options import jobs_on
from ..progress import Progress, silent
from ..review.file import Review
from ..review.findings import keep_evidence, keep_results, reconsidering
from ..review.query import EVERYTHING, Query
from ..review.refresh import refresh
from ..review.rows import rows_by_id, rows_on
from ..review.select import first_id, ids_by_object
from ..review.snapshots import known_state, lookup
from ..targets.read import COLUMNS, HEADING, read_objects
from ..targets.view_restrictions import restrictions_of
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.reasons import reason_for
from ..warehouse.restrictions import Restriction
from ..workbench import Workbench
from .directory import Directory
from .sensitivity import profile_tables
from .site import Site, Tester
from .testers import TESTERS

JOBS = 8
OBJECTS_PER_BATCH = 1_000
ROWS_PER_TRANSACTION = 500


class Checked(NamedTuple):
    row: Row
    results: Sequence[ClaimResult] = ()
    evidence: Evidence | None = None
    """For a kind with a test of its own."""
    error: str | None = None
    """Why it was not checked."""

    @property
    def passed(self) -> bool:
        if self.evidence:
            return self.evidence.passed
        return self.error is None and all(each.holds is not False for each in self.results)

    @property
    def text(self) -> str:
        if self.error is not None:
            return f"Not checked: {self.error}"
        if self.evidence:
            return self.evidence.text
        telling = [each for each in self.results if each.holds is False] or self.results
        return "; ".join(each.sentence() for each in telling) or "It says nothing to test."

    def as_json(self) -> dict[str, Any]:
        row = self.row
        head = {"id": row.id, "kind": row.kind, **row.target.as_json(), "value": row.value}
        found = {"claims": [each.as_json() for each in self.results]}
        found = found if self.error is None else {"error": self.error}
        counts = self.evidence.counts if self.evidence else {}
        return head | {"passed": self.passed} | counts | found


def summary(checks: Sequence[Checked]) -> str:
    counts = {
        "did not pass": sum(not each.passed and each.error is None for each in checks),
        "confirmed": sum(is_confirmed(each.results) for each in checks),
        "could not be checked": sum(each.error is not None for each in checks),
    }
    said = (f"{n:,} {what}" for place, (what, n) in enumerate(counts.items()) if n or not place)
    return f"Checked {counted(len(checks), 'row')}; {', '.join(said)}."


def check_rows(
    review: Review,
    warehouse: Warehouse,
    query: Query = EVERYTHING,
    progress: Progress = silent,
    extra: Mapping[int, Sequence[Claim]] | None = None,
) -> list[Checked]:
    """In list order; rejected rows only if asked for. If cancelled, finished checks are kept.

    `extra` has more claims, by row, that were found in some other way.
    """
    if not query.statuses and query.single_id is None:
        query = query.having_status(*set(Status) - {Status.REJECTED})
    chosen = ids_by_object(review, query.checkable())
    if unread := [each for each in chosen if isinstance(known_state(review, each), Unread)]:
        refresh(review, warehouse, unread, progress)
    checker, objects, checks = _Checker(review, warehouse, extra or {}), iter(chosen.values()), []
    total = sum(map(len, chosen.values()))
    with warehouse.kept_open():
        while batch := list(islice(objects, OBJECTS_PER_BATCH)):
            for check in checker.run(batch, lambda label, *_: progress(label, len(checks), total)):
                checks.append(check)
    return sorted(checks, key=lambda each: _place(each.row))


def check_edits(bench: Workbench, query: Query, progress: Progress = silent) -> list[Checked]:
    """Check again those that were edited since their check. With none, nothing connects."""
    edited = query.edited_since_checked()
    if first_id(bench.review, edited) is None:
        return []
    return check_rows(bench.review, bench.warehouse(progress), edited, progress)


def _place(row: Row) -> tuple[int, ...]:
    return row.object_id, row.position, KINDS[row.kind].code, row.id


class _Checker:
    def __init__(
        self, review: Review, warehouse: Warehouse, extra: Mapping[int, Sequence[Claim]]
    ) -> None:
        self.review, self.warehouse, self.extra = review, warehouse, extra
        self._restrictions: dict[str, Restriction] = {}
        self._others: dict[Target, Live] = {}
        self._reading = Lock()
        self._directory = Directory(review, warehouse)
        self._profiles: dict[str, TableProfile | NotScanned] = {}
        self._finished: list[Checked] = []
        """Not stored yet. Workers add to it, so that a cancelled check loses none."""

    def run(self, objects: list[list[int]], progress: Progress) -> Iterator[Checked]:
        """A task is one row with a test of its own, or all of a table's rows that make claims."""
        tasks, asked, profiled = [], [], []
        for ids in objects:
            progress("Reading claims", 0, None)
            rows = list(rows_by_id(self.review, ids))
            tested = [row for row in rows if KINDS[row.kind].is_tested]
            rest = (row for row in rows if not (KINDS[row.kind].is_tested or row.flags & BLOCKING))
            claiming = [(row, self._claims(row)) for row in rest]
            tasks += [partial(self._test, row) for row in tested]
            tasks += [partial(self._test_claims, claiming)] if claiming else []
            asked += tested + [row for row, claims in claiming if claims][:1]
            if any(isinstance(each, NotSensitive) for _, claims in claiming for each in claims):
                profiled.append(known_state(self.review, rows[0].target))
        tables = {each.name for each in kinds.objects_named(asked)} - self._restrictions.keys()
        self._restrictions |= restrictions_of(self.warehouse, tables, lookup(self.review))
        self._profiles = profile_tables(self.review, self.warehouse, profiled, progress)

        def work(task: partial[list[Checked]]) -> list[Checked]:
            self._finished.extend(checks := task())
            return checks

        jobs, cancel = jobs_on(self.warehouse, JOBS), self.warehouse.cancel
        try:
            for checks in in_parallel(work, tasks, jobs, "Checking", progress, cancel):
                yield from checks
                if len(self._finished) >= ROWS_PER_TRANSACTION:
                    self._store()
        finally:
            self._store()

    def _store(self) -> None:
        taken = self._finished[:]
        del self._finished[: len(taken)]
        checks = [each for each in taken if each.error is None]
        with reconsidering(self.review, [each.row for each in checks]):
            for row, results, evidence, _ in checks:
                keep_results(self.review, row, results)
                if evidence:
                    keep_evidence(self.review, row, evidence)

    def _test(self, row: Row) -> list[Checked]:
        kind = KINDS[row.kind]
        if Flag.MISSING in row.flags or kinds.refusal(row):
            return [Checked(row, error=row.note or "")]
        query = self.warehouse.query
        if kind.test_seconds:
            query = partial(self.warehouse.query_within, kind.test_seconds)
        try:
            evidence = kind.test(row, query, self._restrictions)
            state, doubted = known_state(self.review, row.target), None
            if evidence.passed and isinstance(state, ObjectState):
                doubted = kind.doubted(row, evidence, state, self.warehouse.query)
        except (Refused, Uncertain) as error:
            return [Checked(row, error=reason_for(error))]
        if doubted:
            return [Checked(row, [], doubted)]
        holds = None if Flag.INCONCLUSIVE in evidence.flags else evidence.passed
        # The evidence sets the flags.
        return [Checked(row, [ClaimResult(kind.noun, holds, evidence.text, flag=0)], evidence)]

    def _claims(self, row: Row) -> list[Claim]:
        state, target = known_state(self.review, row.target), row.target
        if not isinstance(state, ObjectState) or target.object != TABLE or target.field:
            return []
        if state.find(target) is None:
            return []
        own = KINDS[row.kind].claims(row, state, self.review.settings)
        return [*own, *(each for each in self.extra.get(row.id, ()) if each not in own)]

    def _test_claims(self, claiming: list[tuple[Row, list[Claim]]]) -> list[Checked]:
        state = known_state(self.review, claiming[0][0].target)
        if isinstance(state, Unread):
            why = state.error or "Its live state has not been read."
            return [Checked(row, error=why) for row, _ in claiming]
        by_tester = defaultdict(list)
        for row, claims in claiming:
            for claim in claims:
                by_tester[_tester_of(claim)].append((row.id, claim))
        results: dict[int, list[ClaimResult]] = defaultdict(list)
        errors: dict[int, str] = {}
        if by_tester and isinstance(state, ObjectState):
            site = self._site(state)
            for tester, asked in by_tester.items():
                try:
                    found = tester(site, [claim for _, claim in asked])
                except (Refused, Uncertain) as error:
                    errors |= {id_: reason_for(error) for id_, _ in asked}
                    continue
                for (id_, _), result in zip(asked, found, strict=True):
                    results[id_] += [result] if result else []
        return [Checked(row, results[row.id], error=errors.get(row.id)) for row, _ in claiming]

    def _site(self, state: ObjectState) -> Site:
        rows, restriction = rows_on(self.review, state.target), self._restriction_of(state.name)
        return Site(
            *(state, restriction, self.warehouse, self.review, rows),
            *(self._lookup, self._restriction_of, self._directory, self._profiles.get(state.name)),
        )

    def _lookup(self, target: Target) -> Live:
        if not isinstance(live := known_state(self.review, target), Unread):
            return live
        with self._reading:
            if (whole := target.whole) not in self._others:
                [self._others[whole]] = read_objects(self.warehouse, {whole: (HEADING, COLUMNS)})
        return self._others[whole]

    def _restriction_of(self, table: str) -> Restriction:
        if table not in self._restrictions:
            self._restrictions.update(restrictions_of(self.warehouse, [table], self._lookup))
        return self._restrictions[table]


def _tester_of(claim: Claim) -> Tester:
    return next(TESTERS[sort] for sort in type(claim).__mro__ if sort in TESTERS)
