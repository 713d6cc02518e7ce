"""Whether the tables and columns that comments name exist, and hold a column's values."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ...kinds import KINDS
from ...model.flags import Status
from ...model.live import ObjectState
from ...model.names import catalog_of, is_hive, schema_of, short_name
from ...model.target import Target
from ...prose.claims.naming import columns_of, key_stem, table_key, terms
from ...prose.claims.sorts import Names
from ...prose.subjects import is_person
from ...prose.words import words_of
from ...sql.text import identifier_problem, qualified
from ...warehouse.base import Refused
from ...warehouse.reasons import reason_for
from ..directory import ByKey
from ..site import Site
from .measure import Column, Verdict, counted, where
from .scan import Scan, decisive, limited

_STEM = 4
_TOLERATED = 0.01
"""So few orphans are a fault in the data, and the reference is still a fair description."""

Outcome = tuple[str, Verdict] | None
_KINDS_OF_ANYBODY = frozenset(["person", "people", "user", "party", "entity", "businessentity"])
_OUTSIDERS = frozenset(["customer", "client", "vendor", "supplier", "student", "patient"])


class Link(NamedTuple):
    child: Column
    parent: ObjectState
    key: Column
    compared: tuple[Column, str, Column] | None = None
    """A column of the child, a sign, and a column of the parent."""
    rival: str | None = None
    """Why the values would fit the parent only by chance."""

    @property
    def label(self) -> str:
        parent = short_name(self.parent.name)
        if self.compared:
            _, sign, theirs = self.compared
            words = {"=": "equals", ">=": "at least", "<=": "at most"}
            return f"{words[sign]} {parent}.{theirs.name}"
        return f"refers to {parent}.{self.key.name}"


def named(site: Site, scan: Scan, claims: Sequence[Names]) -> list[Outcome]:
    """In at most three queries: for unknown tables, for unknown columns, and for orphans."""
    tables = _Tables(site, claims)
    found = [_resolved(site, tables, claim) for claim in claims]
    keys = [
        (claim.column, each.label) if isinstance(each, Link) else None
        for claim, each in zip(claims, found, strict=True)
    ]
    links = {key: each for key, each in zip(keys, found, strict=True) if isinstance(each, Link)}
    verdicts = dict(zip(links, _contained(site, scan, list(links.values())), strict=True))
    return [
        (each.label, verdicts[key]) if isinstance(each, Link) else each
        for key, each in zip(keys, found, strict=True)
    ]


def _bare(name: str) -> str:
    return name.lower().replace("_", "")


def _stem(name: str) -> str:
    return table_key(name.rpartition(".")[2])[:_STEM].removesuffix("y")


class _Tables:
    def __init__(self, site: Site, claims: Sequence[Names]) -> None:
        self._site = site
        written = [claim.table or claim.target or "" for claim in claims]
        written += [claim.target for claim in claims if claim.target and "." in (claim.table or "")]
        written += [_thing(claim.column or "") for claim in claims if claim.refers]
        self._bare = sorted({_bare(claim.target or "") for claim in claims if claim.anywhere})
        self._stems = sorted({stem for name in written if (stem := _stem(name))})

    @cached_property
    def _alike(self) -> list[ByKey] | None:
        """Those whose names are at all like the ones written; None if they cannot be listed."""
        if is_hive(self._site.state.name) or not self._stems:
            return None
        return self._site.directory.alike(self._stems)

    @cached_property
    def _columns(self) -> set[str]:
        return self._site.directory.columns(catalog_of(self._site.state.name), self._bare)

    @cached_property
    def _around(self) -> str:
        """The table's own name, and the fields in its columns' types."""
        state = self._site.state
        return _bare(" ".join([state.name, *{each.type for each in state.columns.values()}]))

    @cached_property
    def _keyed(self) -> dict[str, list[str]]:
        site, found = self._site, {}
        keys = [(key.columns, key.ref_table or "") for key in site.state.foreign_keys]
        accepted = (KINDS[r.kind].sides(r) for r in site.rows if r.status is Status.ACCEPTED)
        keys += [(sides[0].columns, sides[1].table) for sides in accepted if sides[1:]]
        for columns, table in keys:
            for column in columns:
                found.setdefault(column.lower(), []).append(table)
        return found

    def keyed_to(self, column: str) -> list[str]:
        """The parents that a declared or accepted foreign key gives the column."""
        return self._keyed.get(column.lower(), [])

    def has_column(self, written: str) -> bool:
        return _bare(written) in self._around or _bare(written) in self._columns

    def find(self, written: str) -> list[str]:
        """The nearest tables that go by that name."""
        *holders, last = written.lower().split(".")
        key, own = table_key(last), self._site.state.name
        is_near = not holders or f".{schema_of(own)}".endswith(f".{'.'.join(holders)}")
        fits = self._site.directory.known.get((schema_of(own), key)) if is_near else None
        fits = fits or sorted({name for each in self._alike or () for name in each.get(key, ())})
        for test in (
            lambda name: bool(holders) and f".{schema_of(name)}".endswith(f".{'.'.join(holders)}"),
            lambda name: schema_of(name) == schema_of(own),
            lambda name: catalog_of(name) == catalog_of(own),
            lambda name: short_name(name) == last,
        ):
            fits = [name for name in fits if test(name)] or fits
        return fits

    def lacks(self, written: str, exact: bool) -> bool:
        """Unless it is written exactly, a table with a similar name may be what is meant."""
        key = table_key(written.rpartition(".")[2])
        if self._alike is None or not key:
            return False
        keys = chain.from_iterable(self._alike)
        if exact:
            return not any(each.endswith(key) for each in keys)
        return not any(
            key in each or (len(each) >= _STEM and key.startswith(each)) for each in keys
        )


def _resolved(site: Site, tables: _Tables, claim: Names) -> Outcome | Link:
    table, target = claim.table, claim.target
    if table is None:
        label = f"names {target}"
        if columns_of(site.state).exactly(target or "") or not tables.lacks(target or "", True):
            return None
        if not claim.anywhere:
            return label, Verdict(False, "this table has no such column")
        if tables.has_column(target or ""):
            return None
        return label, Verdict(False, "there is no such column or table")
    if site.state.column(table.partition(".")[0]) and not claim.refers:
        return None  # a field of a struct
    label = f"names {table}.{target}" if target else f"names {table}"
    fits = tables.find(table)
    # What looked like table.column may be schema.table.
    if not fits and target and ("." in table or not columns_of(site.state).exactly(target)):
        fits = tables.find(f"{table}.{target}")
        target = None if fits else target
    if not fits:
        exact = bool(target) or "_" in table
        declared = any(claim.column in key.columns for key in site.state.foreign_keys)
        if claim.plain and (exact or not declared) and tables.lacks(table, exact):
            return label, Verdict(False, "there is no such table")
        return None
    parent = site.lookup(Target(fits[0])) if len(fits) == 1 else None
    if not isinstance(parent, ObjectState) or not parent.columns:
        return None
    if claim.compared:
        return _comparison(site, claim, parent)
    columns = columns_of(parent)
    key = target and columns.meant(
        target
    )  # SalesRegion.SalesRegionID is a fair name for its RegionID.
    if target and not key and claim.column and set(terms(claim.column)) < set(terms(target)):
        key = columns.exactly(claim.column)
    if target and not key:
        key = (
            columns.exactly("id")
            if terms(target)[-1:] == ("id",) and table_key(target[:-2]) == columns.table_key
            else None
        )
        if not key:
            return label, Verdict(False, f"{short_name(parent.name)} has no such column")
    child = site.state.column(claim.column or "")
    guessed = not key
    if child and claim.refers and not key:
        key = _key_for(child.name, parent, site.state)
    there = parent.column(key or "")
    if (
        not (child and claim.refers and there)
        or there is child
        or identifier_problem(there.name + child.name)
    ):
        return None if guessed else (label, Verdict(True, "it exists"))
    link = Link(Column(child), parent, Column(there))
    if guessed and link.child.is_text != link.key.is_text:
        return None
    if not (link.child.is_simple and link.key.is_simple):
        return None
    return link._replace(rival=_rival(site, tables, link))


def _thing(column: str) -> str:
    """What a key's name says it stands for: "terms", for `default_terms_id`."""
    plain = ("id", "key", "no", "number")
    words = [word for word in words_of(column) if word not in plain and not word.isdigit()]
    return words[-1] if words else ""


def _rival(site: Site, tables: _Tables, link: Link) -> str | None:
    """Small whole numbers are found in most keys, so a key or the column's name decides."""
    child, named = link.child.name, columns_of(link.parent).table_key
    if link.child.family != "integer" or _bare(child) == _bare(link.key.name):
        return None
    keyed, thing = tables.keyed_to(child), table_key(_thing(child))
    if link.parent.name in keyed or named in _KINDS_OF_ANYBODY:
        return None
    if not keyed and (not thing or thing in f"{named} {table_key(link.key.name)}"):
        return None
    for name in keyed or tables.find(_thing(child)):
        other = site.lookup(Target(name))
        if not isinstance(other, ObjectState) or (name == site.state.name and not keyed):
            continue
        key = _key_for(child, other, site.state)
        # A manager is an employee too, and a key may be passed on from table to table.
        is_role = named in ("employee", "staff") and is_person(thing) and thing not in _OUTSIDERS
        pairs = ((other, key, link.parent), (link.parent, link.key.name, other))
        is_passed_on = any(
            each.ref_table == to.name and column in each.columns
            for table, column, to in pairs
            for each in table.foreign_keys
        )
        is_copy = (
            columns_of(other).table_key in named or _bare(key or "") == _bare(link.key.name) != "id"
        )
        if key and not (is_role or is_passed_on or is_copy):
            return f"its {'foreign key' if keyed else 'name'} points to {short_name(name)}"
    return None


def _comparison(site: Site, claim: Names, parent: ObjectState) -> Link | None:
    """Through the column that stands for the parent."""
    own, theirs = columns_of(site.state), columns_of(parent)
    child = own.standing_for(theirs.table_key)
    names = child, claim.column, child and _key_for(child, parent, site.state)
    names += (theirs.meant(claim.target or ""),)
    tables = site.state, site.state, parent, parent
    found = [table.column(name or "") for table, name in zip(tables, names, strict=True)]
    usable = [Column(each) for each in found if each and not identifier_problem(each.name)]
    if len(usable) < 4 or parent.name == site.state.name or not claim.compared:
        return None
    child, ours, key, other = usable
    alike = (ours.is_number and other.is_number) or (ours.is_time and other.is_time)
    if not (alike and child.is_simple and key.is_simple):
        return None
    return Link(child, parent, key, (ours, claim.compared, other))


def _key_for(column: str, parent: ObjectState, child: ObjectState) -> str | None:
    """The column that a reference to a whole table must mean."""
    columns = columns_of(parent)
    if parent.name != child.name and (same := columns.exactly(column)):
        # In a lookup table, the column with the table's name may only spell out the code.
        return None if table_key(same) == columns.table_key and columns.exactly("code") else same
    if parent.primary_key and len(parent.primary_key.columns) == 1:
        key = parent.primary_key.columns[0]
    else:
        key = columns.exactly(f"{columns.table_key} id") or columns.exactly("id")
        first = next(iter(columns.terms))  # as `custid` is in `customers`
        if not key and len(stem := key_stem(first)) > 2 and stem in columns.table_key:
            key = first
    return None if parent.name == child.name and key == column else key


def _contained(site: Site, scan: Scan, links: list[Link]) -> list[Verdict]:
    def ask(select: Callable[[str], str]) -> tuple[list[Verdict], int]:
        selects = (_orphans(place, link, select) for place, link in enumerate(links))
        rows, verdicts = sorted(site.warehouse.query(" UNION ALL ".join(selects)).rows), []
        seen = scan.seen(rows[0][1])
        for link, (*_, filled, found) in zip(links, rows, strict=True):
            ours, theirs, fault = [link.child.name], [link.key.name], "are not found there"
            if link.compared:
                ours.append(link.compared[0].name)
                theirs.append(link.compared[2].name)
                fault = "are not"
            verdict = counted(filled - found, filled, fault, _TOLERATED)
            if (verdict.holds is not True or link.compared) and (
                why := site.restriction_of(link.parent.name).hides(theirs)
            ):
                verdict = Verdict(None, f"{short_name(link.parent.name)} {why}")
            verdict = limited(verdict, site.restriction, ours, seen)
            by_chance = link.rival and verdict.holds is not False
            verdicts.append(Verdict(False, link.rival or "") if by_chance else verdict)
        return verdicts, seen

    try:
        readings = scan.read(ask) if links else []
        return [decisive(each) or each[0] for each in zip(*readings, strict=True)]
    except Refused as error:
        return [Verdict(None, reason_for(error))] * len(links)


def _orphans(place: int, link: Link, select: Callable[[str], str]) -> str:
    child, parent, key, compared, _ = link
    if child.type == key.type and not child.is_text:
        ours, theirs = child.sql, key.sql
    elif child.is_number and key.is_number:
        ours, theirs = (f"try_cast({each.sql} AS DECIMAL(38, 6))" for each in (child, key))
    else:
        ours, theirs = child.text, key.text
    if compared:
        left, sign, right = compared
        own, other = (each.day if each.is_time else each.number for each in (left, right))
        fits = f"c.w {sign} p.w"
        return (
            f"SELECT {place} AS place, count(*) AS seen, count({fits}) AS filled, "
            f"{where(fits)} AS found FROM ({select(f'{ours} AS v, {own} AS w')}) AS c LEFT JOIN "
            f"(SELECT {theirs} AS v, min({other}) AS w FROM {qualified(parent.name)} "
            "GROUP BY 1 HAVING count(*) = 1) AS p ON c.v = p.v"
        )
    return (
        f"SELECT {place} AS place, count(*) AS seen, count(c.v) AS filled, count(p.v) AS found "
        f"FROM ({select(f'{ours} AS v')}) AS c LEFT JOIN "
        f"(SELECT DISTINCT {theirs} AS v FROM {qualified(parent.name)}) AS p ON c.v = p.v"
    )
