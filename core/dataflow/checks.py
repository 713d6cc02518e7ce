"""What is wrong with dataflowspec rows, whether they come from a file or from an edit."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .nodes import Broken, Fault, Node
from .rows import table_in
from .schema import read_ddl
from .shapes import ACTIONS, COLUMN_LISTS, CONDITIONS, FORMATS, hint

Columns = set[str] | None
"""In lowercase; None where they are not known."""
_BARE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_LONGEST = 100_000
_CHANGES = ("cdcApplyChanges", "cdcApplyChangesFlows", "applyChangesFromSnapshot")
_NO_COLUMNS = {"current_date", "current_timestamp", "current_user", "session_user", "user"}


class _Sql(NamedTuple):
    problem: str = ""
    reads: tuple[str, ...] = ()
    gives: tuple[str, ...] | None = None
    """The names of its results; `*` for all the columns that it is given."""


@lru_cache(maxsize=20_000)
def _parsed(text: str, is_select: bool) -> _Sql:
    import sqlglot
    from sqlglot import exp
    from sqlglot.errors import SqlglotError

    if len(text) > _LONGEST:
        return _Sql(f"it is longer than {_LONGEST:,} characters")
    try:
        found: Any = sqlglot.parse(f"SELECT {text}\n, 0", "databricks")
    except (SqlglotError, RecursionError):
        return _Sql("it does not parse")
    select = found[0]
    is_bare = type(select) is exp.Select and not any(
        value for key, value in select.args.items() if key != "expressions"
    )
    if len(found) != 1 or not is_bare or len(select.expressions) != 2:
        return _Sql("it is not one expression")
    tree = select.expressions[0]
    if not is_select and isinstance(tree, exp.Alias | exp.Aliases | exp.Star):
        return _Sql("it is not one condition")
    if tree.find(exp.Placeholder):
        return _Sql("it holds a parameter")
    if any(not (each.expressions or each.args.get("query")) for each in tree.find_all(exp.In)):
        return _Sql("its IN has no list")
    if any(isinstance(each.expression, exp.Column) for each in tree.find_all(exp.Is)):
        return _Sql("IS takes NULL, TRUE or FALSE")
    own = {each.name.lower() for one in tree.find_all(exp.Lambda) for each in one.expressions}
    columns = (each for each in tree.find_all(exp.Column) if each.parent_select is select)
    reads = (name for each in columns if (name := each.parts[0].name.lower()) not in own)
    if isinstance(tree, exp.Aliases):
        gives = tuple(each.name.lower() for each in tree.aliases)
    elif isinstance(tree, exp.Star):
        gives = ("*",)
    else:
        gives = None if tree.is_star or not tree.output_name else (tree.output_name.lower(),)
    return _Sql("", tuple(name for name in reads if name not in _NO_COLUMNS), gives)


def sql_faults(node: Node, what: str, columns: Columns, is_select: bool = False) -> Iterator[Fault]:
    if not isinstance(node.value, str):
        return
    found = _parsed(node.text, is_select)
    if found.problem:
        yield node.fault(f"{what} is broken SQL, since {found.problem}: {node.text[:120]!r}.")
    for name in dict.fromkeys(found.reads):
        yield from _column_faults(node.made(name), what, columns)


def _column_faults(node: Node, what: str, columns: Columns) -> Iterator[Fault]:
    name = node.text.strip().lower()
    forms = (name, name.strip("`"), name.partition(".")[0].strip("`"))
    if name and columns is not None and columns.isdisjoint(forms):
        advice = hint(name, sorted(columns))
        yield node.fault(f"{what} names {node.text[:80]!r}, which is no column.{advice}")


def expectation_faults(rules: Node, columns: Columns = None) -> Iterator[Fault]:
    for action in ACTIONS:
        for name, rule in rules.at(action).pairs.items():
            yield from sql_faults(rule, f"The rule {name[:80]!r}", columns)


def select_faults(selects: Node, wheres: Node, given: Columns = None) -> Iterator[Fault]:
    usable, named = None if given is None else set(given), set()
    for each in selects.items:
        yield from sql_faults(each, "A select expression", usable, is_select=True)
        gives = _parsed(each.text, True).gives or ()
        for name in named.intersection(gives):
            yield each.fault(f"The column {name!r} is selected twice.")
        named.update(gives)
        if usable is not None:
            usable.update(set(gives) - {"*"})
    for each in wheres.items:
        yield from sql_faults(each, "A where clause", usable)


def table_of(details: Node) -> str:
    return table_in(details.plain())


def incoming(row: Node, given: Columns = None) -> Columns:
    """The columns that reach a row's rules and keys. `given` are those of silver's source."""
    if selects := row.at("selectExp").items:
        names: set[str] = set()
        for each in selects:
            gives = _parsed(each.text, True).gives
            if gives == ("*",):
                if given is None:
                    return None
                names |= given
            elif gives is None and re.search(r"\*|inline|explode|tuple|stack", each.text, re.I):
                return None
            else:
                names.update(gives or ())
        return names
    schema = row.at("schema")
    try:
        names = {field["name"] for each in schema.items for _, field in read_ddl(each)}
    except Broken:
        return None
    names |= {each.at("name").text for each in schema.at("fields").items}
    if not names or row.at("sourceFormat").text.lower() not in ("cloudfiles", "delta", "snapshot"):
        return None
    options, extra = row.at("readerConfigOptions"), row.at("sourceDetails", "source_metadata")
    names |= {"_rescued_data", "_metadata", *extra.at("select_metadata_cols").pairs}
    if not extra.is_empty:
        names.add(extra.at("autoloader_metadata_col_name").text or "source_metadata")
    for key, value in options.pairs.items():
        if key.lower().endswith(("rescueddatacolumn", "partitioncolumns", "corruptrecord")):
            names.update(map(str.strip, value.text.split(",")))
    return {name.lower() for name in names if name}


def stored(row: Node) -> Columns:
    """The columns of a bronze row's table."""
    if (columns := incoming(row)) is None or not row.at("cdcApplyChangesFlows").is_empty:
        return None
    for changes in map(row.at, _CHANGES):
        columns -= {each.text.lower() for each in changes.at("except_column_list").items}
        if changes.at("scd_type").text == "2":
            columns |= {"__start_at", "__end_at"}
    return columns


def has_keys(row: Node) -> bool:
    return any(not row.at(key).is_empty for key in _CHANGES)


def row_faults(row: Node, given: Columns = None) -> Iterator[Fault]:
    columns, form = incoming(row, given), row.at("sourceFormat")
    if form.text and form.text.lower() not in map(str.lower, FORMATS):
        yield form.fault(f"Unknown source format {form.text[:80]!r}.{hint(form.text, FORMATS)}")
    for details in map(row.at, ("targetDetails", "quarantineTargetDetails", "sourceDetails")):
        for key, most in (("catalog", 1), ("database", 2), ("table", 1)):
            parts = (name := details.at(key)).text.split(".")
            most -= key == "database" and bool(details.at("catalog").text)
            if name.text and (len(parts) > most or not all(map(_BARE.fullmatch, parts))):
                yield name.fault(
                    f"The {key} {name.text[:80]!r} would need backticks, which SDP-META does not "
                    "write. Use letters, digits and _."
                )
    yield from _schema_faults(row.at("schema"))
    yield from select_faults(row.at("selectExp"), row.at("whereClause"), given)
    yield from expectation_faults(rules := row.at("dataQualityExpectations"), columns)
    quarantine = row.at("quarantineTargetDetails")
    is_named = quarantine.at("table").text and quarantine.at("database").text
    if not (copied := rules.at("expect_or_quarantine")).is_empty and not is_named:
        yield copied.fault(
            f"expect_or_quarantine needs a quarantine table and database, and the flow "
            f"{row.at('dataFlowId').text} lacks them."
        )
    given_changes = [key for key in _CHANGES if not row.at(key).is_empty]
    if len(given_changes) > 1:
        yield row.at(given_changes[1]).fault("A table takes only one way of applying changes.")
    for key in given_changes:
        yield from _change_faults(row.at(key), None if key.endswith("Flows") else columns)
    laid_out = columns and columns | {"__start_at", "__end_at"}
    for key, what in (("partitionColumns", "Partitioning"), ("clusterBy", "Clustering")):
        for each in row.at(key).items:
            yield from _column_faults(each, what, laid_out)
    if row.at("partitionColumns").items and row.at("clusterBy").items:
        yield row.at("clusterBy").fault("A table is partitioned or clustered, never both.")
    feeds = *row.at("appendFlows").items, *row.at("cdcApplyChangesFlows", "flows").items
    for each in (*feeds, *row.at("sinks").items):
        yield from select_faults(each.at("select_exp"), wheres := each.at("where_clause"))
        if wheres.text:
            yield from sql_faults(wheres, "A where clause", None)


def _schema_faults(schema: Node) -> Iterator[Fault]:
    seen = set()
    for each in schema.items:
        try:
            for _, field in read_ddl(each):
                if (name := field["name"].lower()) in seen:
                    yield each.fault(f"The schema has the column {name!r} twice.")
                seen.add(name)
        except Broken as broken:
            yield broken.args[0]


def _change_faults(changes: Node, columns: Columns) -> Iterator[Fault]:
    if (type_ := changes.at("scd_type")).text not in ("", "1", "2"):
        yield type_.fault(f"scd_type is 1 or 2, not {type_.text[:20]!r}.")
    for key in ("keys", *COLUMN_LISTS):
        for each in changes.at(key).items:
            yield from _column_faults(each, "A CDC key" if key == "keys" else key, columns)
    if (order := changes.at("sequence_by")).text:
        yield from sql_faults(order.made(f"struct({order.text})"), "sequence_by", columns)
    for key in CONDITIONS:
        if changes.at(key).text:
            yield from sql_faults(changes.at(key), key, columns)
    keys = {each.text.lower() for each in changes.at("keys").items}
    for each in changes.at("except_column_list").items:
        if each.text.lower() in keys:
            yield each.fault(f"The key {each.text!r} cannot be left out of the table.")
