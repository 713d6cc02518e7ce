"""How much of the catalog is described, classified and keyed, now and after the current plan."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, get_args

import msgspec

from .. import kinds
from ..kinds import KINDS, writes_for
from ..kinds.statements import put
from ..model.flags import BLOCKING
from ..model.live import PLAIN_TABLE_TYPES, Live, ObjectState, Unread
from ..model.names import schema_of
from ..model.row import Row
from ..model.target import Target
from ..personal import scanned_tables
from ..plan.build import build_plan
from ..progress import Progress, silent
from ..review.file import Review
from ..review.rows import seen_value, table_rows
from ..review.snapshots import known_state
from ..targets.read import USUAL_PARTS
from ..workbench import Workbench
from .classified import Standing, standings
from .failure import Failure
from .selection import Selection, stream_tables

NO_DOMAIN = "(none)"
Measure = Literal["described", "classified", "keyed"]
MEASURES: tuple[Measure, ...] = get_args(Measure)


class Share(NamedTuple):
    have: int
    total: int

    @property
    def percent(self) -> float | None:
        """Rounded down to a tenth, so that 100 means all. None where there is nothing to count."""
        return 1000 * self.have // self.total / 10 if self.total else None


class Counts(msgspec.Struct):
    """Of tables, or of columns."""

    total: int = 0
    described: int = 0
    sensitive: int = 0
    suspected: int = 0
    clean: int = 0
    never_scanned: int = 0
    keyed: int = 0
    """Tables with a primary key; columns in a primary or a foreign key."""
    keyable: int = 0
    """Views, for one, take no keys."""
    inconclusive: int = 0
    """A scan found nothing, but a row filter or a mask hid values from it."""

    @property
    def standings(self) -> str:
        hidden = f"{self.inconclusive:,} inconclusive, " if self.inconclusive else ""
        return (
            f"{self.sensitive:,} sensitive, {self.suspected:,} suspected, {self.clean:,} clean, "
            f"{hidden}{self.never_scanned:,} never scanned"
        )

    def share(self, measure: Measure) -> Share:
        if measure == "keyed":
            return Share(self.keyed, self.keyable)
        classified = self.sensitive + self.clean
        return Share(self.described if measure == "described" else classified, self.total)


class Tally(NamedTuple):
    tables: Counts
    columns: Counts

    def share(self, measure: Measure) -> Share:
        """Of tables and columns together; but only a table can be said to lack a key."""
        tables, columns = self.tables.share(measure), self.columns.share(measure)
        if measure == "keyed":
            return tables
        return Share(tables.have + columns.have, tables.total + columns.total)

    def as_json(self) -> dict[str, Any]:
        shares = {f"{name}_percent": self.share(name).percent for name in MEASURES}
        return msgspec.to_builtins(self._asdict()) | shares


class Covered(NamedTuple):
    """A table, a schema, a domain, or everything."""

    name: str
    now: Tally
    planned: Tally

    def lacking(self, measure: Measure) -> int:
        """How many tables and columns will still lack it after the plan."""
        have, total = self.planned.share(measure)
        return total - have

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "now": self.now.as_json(), "planned": self.planned.as_json()}


class Coverage(NamedTuple):
    total: Covered
    by_schema: list[Covered]
    by_domain: list[Covered]
    tables: list[Covered]
    domains: dict[str, str]
    """Each table's domain after the plan, so that both figures of a group count the same tables."""
    unread: list[Failure]
    """In no figure."""

    def scopes(self, tables: list[Covered]) -> list[tuple[str, Covered]]:
        """The total, the schemas, the domains and these tables, each with what it is."""
        parts = {"all": [self.total], "schema": self.by_schema, "domain": self.by_domain}
        return [(scope, c) for scope, each in (parts | {"table": tables}).items() for c in each]

    def gaps(
        self,
        measure: Measure = "described",
        limit: int = 10,
        *,
        schema: str | None = None,
        domain: str | None = None,
    ) -> list[Covered]:
        """The tables where most will still be lacking after the plan, the worst first."""
        among = (
            table
            for table in self.tables
            if table.lacking(measure)
            and schema in (None, schema_of(table.name))
            and domain in (None, self.domains[table.name])
        )
        return heapq.nlargest(limit, among, key=lambda table: table.lacking(measure))


def measure_coverage(
    bench: Workbench, selection: Selection | str, progress: Progress = silent
) -> Coverage:
    """Changes nothing, and needs no review."""
    selection = Selection(selection) if isinstance(selection, str) else selection
    review, tags = bench.review if bench.has_review else None, bench.settings.tags
    in_plan = set(build_plan(review, progress=progress).members[1::3]) if review else set()
    scans = scanned_tables(review) if review else {}
    tables, domains, unread = [], {}, []
    for state in stream_tables(bench.warehouse(progress), selection, USUAL_PARTS, progress):
        if isinstance(state, Unread):
            unread.append(Failure.of(state))
            continue
        rows = table_rows(review, state.name) if review else []
        scan = scans.get(state.name)
        to_write = [row for row in rows if row.id in in_plan]
        after = _after_plan(review, state, to_write) if review and to_write else state
        now = _tally(state, *standings(state, rows, scan, tags))
        planned = now if after is state else _tally(after, *standings(after, rows, scan, tags))
        tables.append(Covered(state.name, now, planned))
        domains[state.name] = after.tags.get(tags.domain) or NO_DOMAIN
    by_schema = _grouped((schema_of(table.name), table) for table in tables)
    by_domain = _grouped((domains[table.name], table) for table in tables)
    return Coverage(_sum("all", by_schema), by_schema, by_domain, tables, domains, unread)


def _tally(state: ObjectState, own: Standing, columns: list[Standing]) -> Tally:
    keyable = state.type in PLAIN_TABLE_TYPES or state.primary_key is not None
    keys = filter(None, [state.primary_key, *state.foreign_keys])
    return Tally(
        Counts(
            total=1,
            described=int(_says_something(state.comment)),
            keyed=int(state.primary_key is not None),
            keyable=int(keyable),
            **{own: 1},
        ),
        Counts(
            total=len(columns),
            described=sum(_says_something(column.comment) for column in state.columns.values()),
            keyed=len({name.lower() for key in keys for name in key.columns}),
            keyable=len(columns) * keyable,
            **Counter(columns),
        ),
    )


def _says_something(comment: str | None) -> bool:
    return bool(comment and comment.strip())


def _after_plan(review: Review, state: ObjectState, planned: list[Row]) -> ObjectState:
    """The table once these rows are written, but for those that `apply` would find stale."""
    after = state.copy()

    def lookup(target: Target) -> Live:
        return after if target.whole == state.target else known_state(review, target)

    for row in planned:
        change = KINDS[row.kind]
        stale = not change.unchanged(seen_value(review, row), change.live(row, state))
        if not (stale or kinds.check(row, lookup, review.settings).flags & BLOCKING):
            put(after, writes_for(row, lookup))
    return after


def _grouped(named: Iterable[tuple[str, Covered]]) -> list[Covered]:
    groups = defaultdict(list)
    for name, table in named:
        groups[name].append(table)
    order = sorted(groups, key=lambda name: (name == NO_DOMAIN, name))
    return [_sum(name, groups[name]) for name in order]


def _sum(name: str, parts: list[Covered]) -> Covered:
    def added(counts: Iterable[Counts]) -> Counts:
        return Counts(*map(sum, zip(*map(msgspec.structs.astuple, counts), strict=True)))

    def tally(tallies: list[Tally]) -> Tally:
        return Tally(added(t.tables for t in tallies), added(t.columns for t in tallies))

    return Covered(name, tally([p.now for p in parts]), tally([p.planned for p in parts]))
