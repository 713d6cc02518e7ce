"""What the guidebook's templates show."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ... import kinds
from ...display import visible
from ...kinds import KINDS
from ...model import sensitivity
from ...model.derivation import IN_BASE, Derivation
from ...model.live import ColumnState, ObjectState
from ...model.names import catalog_of, schema_of, short_name
from ...model.row import Row
from ...review.file import Review
from ...review.log import credit
from ...settings import TagSettings
from ...sql.expressions import column_names, parse_expression
from ..described import Described, commented_fields, real_tags
from ..names import file_name

MEANINGS = {
    "pii": "Identifies a person",
    "pci": "Payment card data",
    "medical_information": "Health data without identifiers",
    "phi": "Health data with identifiers",
    "all": "Health and payment card data",
}
_LABELS = {"medical_information": "Medical", "all": "PHI + PCI"}


class Badge(NamedTuple):
    label: str
    style: str
    meaning: str


class Link(NamedTuple):
    """A foreign key."""

    child: str
    columns: list[str]
    parent: str
    ref_columns: list[str]


class Feed(NamedTuple):
    """A source's column, and the column that is derived from it."""

    source_column: str
    table: str
    column: str


class Approval(NamedTuple):
    column: str | None
    path: str
    what: str
    value: str
    who: str
    day: str
    status: str


class Coverage(NamedTuple):
    tables: int = 0
    tables_described: int = 0
    tables_keyed: int = 0
    columns: int = 0
    columns_described: int = 0
    columns_sensitive: int = 0


@dataclass
class Table:
    state: ObjectState
    approved: list[Row]
    parents: list[Link]
    derivations: dict[str, Derivation]
    children: list[Link] = field(default_factory=list)
    feeds: list[Feed] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.name = self.state.name
        self.short, self.schema = short_name(self.name), schema_of(self.name)
        self.file = f"{file_name(self.name)}.html"
        self.anchors = {key: f"c{number}" for number, key in enumerate(self.state.columns, 1)}
        self.fields = commented_fields(self.state)

    def in_primary_key(self, column: ColumnState) -> bool:
        key = self.state.primary_key
        return key is not None and column.name.lower() in map(str.lower, key.columns)

    def references(self, column: ColumnState) -> list[tuple[str, str]]:
        """The parent tables and columns that this column points at."""
        return [
            (link.parent, target)
            for link in self.parents
            for own, target in zip(link.columns, link.ref_columns, strict=False)
            if own.lower() == column.name.lower()
        ]


class Book:
    def __init__(self, review: Review, described: list[Described]) -> None:
        self._review = review
        self._tags: TagSettings = review.settings.tags
        self.tables = {
            each.state.name: Table(each.state, each.approved, _links(each.state), each.derivations)
            for each in sorted(described, key=lambda each: each.state.name.split("."))
        }
        for table in self.tables.values():
            for column, derivation in table.derivations.items():
                for name, own in _sources(derivation):
                    if source := self.tables.get(name):
                        own = source.state.spelling(own)
                        source.feeds.append(Feed(own, table.name, table.state.spelling(column)))
        for link in (link for table in self.tables.values() for link in table.parents):
            if link.parent in self.tables:
                self.tables[link.parent].children.append(link)
        self.schemas = {
            schema: list(tables)
            for schema, tables in groupby(self.tables.values(), lambda table: table.schema)
        }
        self.schema_anchors = {schema: f"s{n}" for n, schema in enumerate(self.schemas, 1)}
        self.schema_comments: dict[str, str] = {}
        catalogs = sorted({catalog_of(name) for name in self.tables})
        self.title = ", ".join(catalogs) if len(catalogs) <= 3 else f"{len(catalogs)} catalogs"

    def href(self, table: str, column: str | None = None) -> str | None:
        """From a table's page; None for a table that is not in the book."""
        page = self.tables.get(table)
        anchor = page and page.anchors.get((column or "").lower())
        return page and (f"{page.file}#{anchor}" if anchor else page.file)

    def _sensitivities(self, target: ObjectState | ColumnState) -> list[str]:
        tags = {k: v for k, v in sorted(target.tags.items()) if sensitivity.marks(k, v, self._tags)}
        # A site may have renamed the keys in dbxmetagen and not in the settings.
        renamed = next((text for text in tags.values() if text in MEANINGS), None)
        names = [tags.get(self._tags.type) or renamed or tags.get(self._tags.classification)]
        names += [key for key in tags if key.startswith("class.")]
        return [name for name in names if name] or (["sensitive"] if tags else [])

    def badges(self, target: ObjectState | ColumnState) -> list[Badge]:
        return list(map(_badge, self._sensitivities(target)))

    def table_badges(self, table: Table) -> list[Badge]:
        """What it and its columns add up to, which its own tag may not have caught up with."""
        targets = (table.state, *table.state.columns.values())
        names = {name for target in targets for name in self._sensitivities(target)}
        known = names & MEANINGS.keys()
        return list(map(_badge, [sensitivity.union(known)] if known else sorted(names)))

    def badge_counts(self) -> list[tuple[Badge, int]]:
        columns = (each for table in self.tables.values() for each in table.state.columns.values())
        return sorted(Counter(badge for each in columns for badge in self.badges(each)).items())

    def domain(self, table: Table) -> str:
        keys = (self._tags.domain, self._tags.subdomain)
        return " / ".join(filter(None, map(table.state.tags.get, keys)))

    def other_tags(self, target: ObjectState | ColumnState) -> list[str]:
        own = (self._tags.domain, self._tags.subdomain) if isinstance(target, ObjectState) else ()
        return [
            f"{key}: {value}" if value else key
            for key, value in real_tags(target, self._tags).items()
            if key not in own and not self._is_badge(key, value)
        ]

    def _is_badge(self, key: str, value: str) -> bool:
        named = key in (self._tags.classification, self._tags.type) or key.startswith("class.")
        return named and sensitivity.marks(key, value, self._tags)

    def coverage(self, tables: list[Table]) -> Coverage:
        columns = [column for table in tables for column in table.state.columns.values()]
        return Coverage(
            len(tables),
            sum(bool(table.state.comment) for table in tables),
            sum(bool(table.state.primary_key) for table in tables),
            len(columns),
            sum(bool(column.comment) for column in columns),
            sum(bool(self.badges(column)) for column in columns),
        )

    def approvals(self, table: Table) -> list[Approval]:
        found = []
        for row in table.approved:
            by = credit(self._review, row)
            value = kinds.summary(row.kind, row.value)
            who, day = (by.who, by.at[:10]) if by else ("", "")
            found.append(
                Approval(
                    row.target.column,
                    ".".join(row.target.path),
                    KINDS[row.kind].noun.capitalize(),
                    value,
                    who,
                    day,
                    row.status.label,
                )
            )
        return found

    def search_index(self) -> list[list[object]]:
        """For each table its name, file and entries; the first entry is the table itself."""

        def entry(name: str, target: ObjectState | ColumnState) -> list[str]:
            labels = [*(badge.label for badge in self.badges(target)), *target.tags.values()]
            words = " ".join(
                dict.fromkeys(each for each in labels if not sensitivity.is_clean(each))
            )
            return [visible(name), visible(" ".join((target.comment or "").split())), words]

        return [
            [
                visible(table.name),
                table.file,
                [entry(table.short, table.state)]
                + [entry(column.name, column) for column in table.state.columns.values()],
            ]
            for table in self.tables.values()
        ]


def _links(state: ObjectState) -> list[Link]:
    keys = state.foreign_keys
    return sorted(
        Link(state.name, key.columns, key.ref_table or "", key.ref_columns) for key in keys
    )


def _sources(derivation: Derivation) -> list[tuple[str, str]]:
    """The tables and columns whose values it takes."""
    found = []
    for each in derivation.ranked:
        table = derivation.base_table if each.table == IN_BASE else each.table
        named = each.expression and column_names(parse_expression(each.expression), table)
        found += [(table, n.name) for n in named] if named else [(table, each.column)]
    return [pair for pair in dict.fromkeys(found) if pair[1]]


def _badge(name: str) -> Badge:
    if name in MEANINGS:
        return Badge(_LABELS.get(name, name.upper()), name, MEANINGS[name])
    return Badge(name.removeprefix("class."), "other", "Marked sensitive")
