"""How much of the catalog is described, classified and keyed, now and after the current plan."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, get_args

import msgspec

from .. import kinds
from ..display import counted
from ..kinds import KINDS, writes_for
from ..kinds.key import KEY
from ..kinds.statements import put
from ..model.flags import BLOCKING
from ..model.live import PLAIN_TABLE_TYPES, VIEW_TYPES, Live, ObjectState, Unread
from ..model.names import schema_of
from ..model.row import Row
from ..model.target import Target
from ..personal.scans import scan_of
from ..plan.build import build_plan
from ..progress import Progress, silent
from ..review.approved import approved_by_object
from ..review.file import Review
from ..review.query import EVERYTHING
from ..review.rows import rows_by_id, seen_value
from ..review.select import ids_by_object
from ..review.snapshots import known_state
from ..targets.masks import read_masking, unmasked
from ..targets.read import USUAL_PARTS
from ..workbench import Workbench
from .classified import Standing, standings
from .failure import Failure
from .selection import Selection, matching_names, stream_tables

NO_DOMAIN = "(none)"
MOST_LISTINGS = 200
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
    unmasked: int = 0
    """Sensitive columns with no mask, of their own or by a policy; tables that have one."""
    mask_unknown: int = 0
    """Apart from those: where masks or policies could not be read."""
    on_views: int = 0
    """Sensitive columns of views, which take no mask, and so are in neither figure."""

    @property
    def exposed(self) -> int:
        """How many are sensitive and not known to be masked."""
        return self.unmasked + self.mask_unknown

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

    def exposure(self) -> str:
        """Its columns that are sensitive and unmasked, in words."""
        now, planned = self.now.columns, self.planned.columns
        parts = [f"Sensitive and unmasked: {counted(now.unmasked, 'column')}"]
        parts += [f"unknown for {now.mask_unknown:,} more"] * bool(now.mask_unknown)
        parts += [f"{planned.exposed:,} after the plan"] * (planned.exposed != now.exposed)
        parts += [f"{now.on_views:,} on views not counted"] * bool(now.on_views)
        return f"{'; '.join(parts)}."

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
    exposed: dict[str, dict[str, str | None]]
    """By table, the sensitive columns not known to be masked now, each with any doubt."""

    def most_exposed(self, limit: int, **within: str) -> list[Covered]:
        among = (t for t in self._within(**within) if t.now.columns.exposed)
        return heapq.nlargest(limit, among, key=lambda table: table.now.columns.exposed)

    def _within(self, schema: str | None = None, domain: str | None = None) -> Iterable[Covered]:
        return (
            table
            for table in self.tables
            if schema in (None, schema_of(table.name))
            and domain in (None, self.domains[table.name])
        )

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
        among = (table for table in self._within(schema, domain) if table.lacking(measure))
        return heapq.nlargest(limit, among, key=lambda table: table.lacking(measure))


def measure_coverage(
    bench: Workbench,
    selection: Selection | str,
    progress: Progress = silent,
    *,
    every_policy: bool = False,
) -> Coverage:
    """Changes nothing, and needs no review. `every_policy` lifts the bound on listing them."""
    selection = Selection(selection) if isinstance(selection, str) else selection
    review, tags = bench.review if bench.has_review else None, bench.settings.tags
    warehouse = bench.warehouse(progress)
    names = matching_names(warehouse, selection, progress)
    in_plan, counting = _rows_that_count(review, names, progress) if review else (set(), {})
    covered, domains, exposed, unread, sensitive = {}, {}, {}, [], {}

    def count(state: ObjectState) -> None:
        ids = counting.get(state.target)
        found = rows_by_id(review, ids) if review and ids else ()
        rows = [row for row in found if not row.target.field]
        rows.sort(key=lambda row: (row.position, KINDS[row.kind].code, row.id))
        scan = review and scan_of(review, state.name)
        to_write = [row for row in rows if row.id in in_plan]
        after = _after_plan(review, state, to_write) if review and to_write else state
        now, bare = _tally(state, *standings(state, rows, scan, tags))
        planned = now if after is state else _tally(after, *standings(after, rows, scan, tags))[0]
        covered[state.name] = Covered(state.name, now, planned)
        domains[state.name] = after.tags.get(tags.domain) or NO_DOMAIN
        exposed[state.name] = bare

    for state in stream_tables(warehouse, selection, names, USUAL_PARTS, progress):
        if isinstance(state, Unread):
            unread.append(Failure.of(state))
            continue
        count(state)
        if exposed[state.name] or covered[state.name].planned.columns.exposed:
            sensitive[state.name] = state
    # Masks are read only for the tables that need one, which are then counted again.
    read_masking(warehouse, sensitive, None if every_policy else MOST_LISTINGS, progress)
    for state in sensitive.values():
        count(state)
    tables = list(covered.values())
    by_schema = _grouped((schema_of(table.name), table) for table in tables)
    by_domain = _grouped((domains[table.name], table) for table in tables)
    total, exposed = _sum("all", by_schema), {name: c for name, c in exposed.items() if c}
    return Coverage(total, by_schema, by_domain, tables, domains, unread, exposed)


def _rows_that_count(
    review: Review, names: list[str], progress: Progress
) -> tuple[set[int], dict[Target, list[int]]]:
    """The ids in these tables' plan; and by table, those with all that can speak of sensitivity."""
    every = EVERYTHING.with_superseded().on_tables(names)
    not_texts = every.of_kinds(*(name for name, kind in KINDS.items() if not kind.is_text))
    # A foreign key is in the plan only with its parent's key.
    keys = every.of_kinds(*(name for name, kind in KINDS.items() if KEY in kind.facets))
    rows = (row for _, own in approved_by_object(review, keys, []) for row in own)
    parents = {each.name for row in rows for each in KINDS[row.kind].depends_on(row.value)}
    members = build_plan(review, EVERYTHING.on_tables({*names, *parents}), progress).members
    in_plan, planned = set(members[1::3]), defaultdict(list)
    for object_id, id_ in zip(members[::3], members[1::3], strict=True):
        planned[object_id].append(id_)
    counting = ids_by_object(review, not_texts)
    for object_id, ids in planned.items():
        table = review.object_at(object_id)
        counting[table] = list({*counting.get(table, ()), *ids})
    return in_plan, counting


def _tally(
    state: ObjectState, own: Standing, columns: list[Standing]
) -> tuple[Tally, dict[str, str | None]]:
    """With the table's exposed columns."""
    tally = _counts(state, own, columns)
    if not tally.columns.sensitive:
        return tally, {}
    if state.type in VIEW_TYPES:
        tally.tables.on_views, tally.columns.on_views = 1, tally.columns.sensitive
        return tally, {}
    paired = zip(state.columns.values(), columns, strict=True)
    bare = unmasked(state, [column.name for column, each in paired if each == "sensitive"])
    unknown = sum(map(bool, bare.values()))
    tally.columns.unmasked, tally.columns.mask_unknown = len(bare) - unknown, unknown
    tally.tables.unmasked = int(len(bare) > unknown)
    tally.tables.mask_unknown = int(0 < unknown == len(bare))
    return tally, bare


def _counts(state: ObjectState, own: Standing, columns: list[Standing]) -> Tally:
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
        kind = KINDS[row.kind]
        stale = not kind.unchanged(seen_value(review, row), kind.live(row, state))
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
