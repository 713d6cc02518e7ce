"""Row filters and column masks, under which a query sees less than the table holds."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from ..display import some
from ..model.live import VIEW_TYPES, ColumnState, ObjectState
from ..model.names import catalog_of, schema_of, short_name
from ..model.target import Target
from ..progress import Progress, silent
from ..sql.text import literal
from .base import Refused, Uncertain, Warehouse
from .information_schema import TABLE_NAME, TAGGED_NAME, select
from .policies import GOVERNED, Governed, Policies, Policy, list_policies

MOST_LISTINGS = 1000
_NAMES_PER_QUERY = 1000


class Restriction(NamedTuple):
    filtered: bool = False
    masked: frozenset[str] = frozenset()
    """Lowercase column names."""
    unknown: str | None = None
    """Why filters and masks could not be read."""
    unlisted: str | None = None
    """Why there may be further policies. Listing takes more than reading, so it fails nothing."""
    may_hide_policies: bool = False
    """Whether they are unlisted on a workspace that has policies."""

    def hides(self, columns: Collection[str]) -> str | None:
        """What may keep values of these columns from a query, as in "has a row filter"."""
        if self.unknown:
            return f"may have a row filter or a mask ({self.unknown})"
        if masked := [name for name in columns if name.lower() in self.masked]:
            return f"has a mask on {', '.join(masked)}"
        return "has a row filter" if self.filtered else None


def read_restrictions(
    warehouse: Warehouse,
    tables: Collection[str],
    progress: Progress = silent,
    most_listings: int | None = MOST_LISTINGS,
) -> dict[str, Restriction]:
    """One for each table, its own and those of policies. A policy that may be on counts.

    It takes two queries a thousand tables, and up to six more for those that a policy is over.
    """
    found = dict.fromkeys(tables, Restriction())
    try:
        for table, _ in records(warehouse, "row_filters", found):
            found[table] = found[table]._replace(filtered=True)
        for table, record in records(warehouse, "column_masks", found):
            masked = found[table].masked | {record["column_name"].lower()}
            found[table] = found[table]._replace(masked=masked)
        listed = list_policies(warehouse.policies, [*map(Target, found)], most_listings, progress)
        for target, each in listed.items():
            found[target.name] = found[target.name]._replace(
                unlisted=each.unknown, may_hide_policies=bool(each.unknown) and each.is_offered
            )
        governed = (
            (target.name, each.policies) for target, each in listed.items() if each.policies
        )
        while batch := dict(islice(governed, _NAMES_PER_QUERY)):
            for state in _with_tags(warehouse, batch):
                policies, own = Policies(state), found[state.name]
                found[state.name] = own._replace(
                    filtered=own.filtered or any(p.masks is None for p, _ in policies.in_force),
                    masked=own.masked | set(filter(policies.masking, state.columns)),
                )
    except (Refused, Uncertain) as error:
        return dict.fromkeys(tables, Restriction(unknown=str(error)))
    return found


def policy_gaps(restrictions: Mapping[str, Restriction]) -> list[str]:
    """A sentence for each reason why some tables' policies are unknown."""
    by_reason = defaultdict(list)
    for table, each in restrictions.items():
        if each.unlisted:
            by_reason[each.unlisted].append(table)
    lead = "A policy may hide rows or values, as not all could be listed"
    return [f"{lead}: {some(tables)}. {why}" for why, tables in by_reason.items()]


def _with_tags(warehouse: Warehouse, policies: dict[str, list[Policy]]) -> Iterator[ObjectState]:
    """What conditions ask about, as it is now. No policy applies to a view itself."""
    types = select(warehouse, "tables", TABLE_NAME, policies, "table_type")
    states = {name: ObjectState(name) for name, type_ in types if type_ not in VIEW_TYPES}
    for table, name in select(warehouse, "columns", TABLE_NAME, states, "column_name"):
        states[table].columns[name.lower()] = ColumnState(name, "")
    pair = ("tag_name", "tag_value")
    tagged = select(warehouse, "column_tags", TAGGED_NAME, states, "column_name", *pair)
    for table, name, key, value in tagged:
        if column := states[table].column(name):
            column.tags[key] = value or ""
    asking = [name for name in states if any(each.when for each in policies[name])]
    tags: dict[str, dict[str, str]] = defaultdict(dict)
    levels = {"catalog": map(catalog_of, asking), "schema": map(schema_of, asking), "table": asking}
    for depth, (level, names) in enumerate(levels.items(), 1):
        view, name_columns = f"{level}_tags", TAGGED_NAME[:depth]
        for name, key, value in select(warehouse, view, name_columns, set(names), *pair):
            tags[name][key] = value or ""
    for name, state in states.items():
        above = {each: tags[each] for each in (catalog_of(name), schema_of(name))}
        state.tags = tags[name]
        state.more[GOVERNED] = msgspec.to_builtins(Governed(policies[name], above=above))
        yield state


def records(
    warehouse: Warehouse, view: str, tables: Collection[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The rows of `row_filters` or `column_masks`, each with its table's full name."""
    names = iter(sorted(set(map(short_name, tables))))
    while batch := list(islice(names, _NAMES_PER_QUERY)):
        result = warehouse.query(
            f"SELECT * FROM system.information_schema.{view} "
            f"WHERE table_name IN ({', '.join(map(literal, batch))})"
        )
        for row in result.rows:
            record = dict(zip(map(str.lower, result.columns), row, strict=True))
            # The documentation has the first spelling, and dbt-databricks reads the second.
            catalog = record.get("catalog_name") or record["table_catalog"]
            schema = record.get("schema_name") or record["table_schema"]
            if (table := f"{catalog}.{schema}.{record['table_name']}") in tables:
                yield table, record
