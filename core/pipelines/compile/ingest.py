"""`export ingest`: a script for each table that can be run again, and one for the keys."""

from collections.abc import Iterable, Iterator

from ...export.contents import Contents
from ...export.data_types import STRING
from ...export.described import real_tags
from ...sql.expectations import condition
from ...sql.text import identifier, literal
from .casts import Load, properties
from .gold import loaded_tables
from .tables import Column, Table, foreign_keys, listed, note_unchecked, primary_key

_HEADER = """-- Written by lakevet. It works in the current schema, and can be run again.
-- Add rows to {raw}, with the time of their arrival in {time}; then run all of it.
"""
_PROTECTED = """-- Written by lakevet. It works in the current schema, and can be run again.
-- The table has a mask or a row filter, so no raw rows are stored. First, in the same session,
-- define the temporary view {raw}, with the columns as text, {file} and {time}.
"""
_CATALOG = """-- Written by lakevet: comments, tags, masks, filters and keys, for Unity Catalog.
-- Run it once the tables exist, and again after each export.
"""


def write(contents: Contents) -> None:
    loads = list(map(Load, _mergeable(contents)))
    for load in loads:
        note_unchecked(contents, load.table)
        if load.table.protection:
            contents.report.note(
                "As they have a mask or a row filter, raw is a temporary view that you define, "
                "and rejected rows lack the hidden values of",
                load.table.state.name,
            )
        header = _PROTECTED if load.table.protection else _HEADER
        header = header.format(raw=load.raw, file=load.file, time=load.time)
        contents.output.write(f"tables/{load.table.name}.sql", _script(header, _statements(load)))
    contents.output.write("catalog.sql", _script(_CATALOG, _catalog(contents, loads)))


def _mergeable(contents: Contents) -> Iterator[Table]:
    """A script can test that it sees the rows that arrive, but not that it sees the stored ones."""
    for table in loaded_tables(contents):
        if table.key and not table.protection.is_decided_by(table.key):
            contents.report.fall_short(
                "A row filter or a key's mask could hide a stored row from MERGE, which would add "
                "its key again, so use `export lakeflow` for these",
                table.state.name,
            )
        else:
            yield table


def _script(header: str, statements: Iterator[str]) -> str:
    return header + "".join(f"\n{each};\n" for each in statements)


def _create(table: Table, name: str, columns: Iterable[str], comment: str | None) -> str:
    body = listed(list(columns))
    clauses = [f"CREATE TABLE IF NOT EXISTS {name} (\n{body}\n) USING DELTA"]
    clauses += [f"COMMENT {literal(comment)}"] if comment else []
    return "\n".join(clauses + properties(table))


def _statements(load: Load) -> Iterator[str]:
    table, (file, time) = load.table, load.origin
    raw = [*load.raw_columns, file, time._replace(nullable=False)]
    typed = [*table.columns, file, time]
    why = Column(load.problems, STRING, True, "Why the row was set aside")
    protection, plain = table.protection, Column.definition
    if not protection:
        arrived = f"Rows for {load.ingested}, as they arrived"
        yield _create(table, load.raw, map(plain, raw), arrived)
    create = _create(table, load.ingested, map(table.definition, typed), table.state.comment)
    yield "\n".join([create, *protection.filter_clauses()])
    unfit = f"Rows that {load.ingested} cannot hold"
    yield _create(table, load.rejected, map(plain, [*raw, why]), unfit)
    yield f"CREATE OR REPLACE TEMPORARY VIEW {load.checked} AS\n{load.checking()}"
    yield from _seen_whole(load)

    yield from _reload(load, load.rejected, load.set_aside())
    if table.key:
        yield _merge(load, [each.sql for each in typed])
    else:
        yield from _reload(load, load.ingested, load.typed())

    counts = [
        f"(SELECT count(*) FROM {load.raw}) AS raw_rows",
        f"(SELECT count(*) FROM {load.rejected}) AS rejected_rows",
    ]
    broken, tested = ["count(*) AS ingested_rows"], load.ingested
    if protection:  # a rule would be held against the masked values
        counts.append(f"(SELECT count(*) FROM {load.ingested}) AS ingested_rows")
        broken, tested = ["count(*) AS arrived_rows"], f"(\n{load.typed()}\n) AS arrived"
    broken += [
        f"count(CASE WHEN NOT ({condition(rule)}) THEN 1 END) AS breaks_{name}"
        for name, rule in table.row_rules.items()
    ]
    inner = f"SELECT\n{listed(broken, '    ')}\n  FROM {tested}"
    yield f"SELECT\n{listed([*counts, 'loaded.*'])}\nFROM (\n  {inner}\n) AS loaded"


def _seen_whole(load: Load) -> Iterator[str]:
    """MERGE finds its rows through the filter and a key's mask, and would repeat hidden ones."""
    protection = load.table.protection
    masked = [name for name in load.table.key if name.lower() in protection.masks]
    seen = [f"{protection.shown(name)} <=> {identifier(name)}" for name in masked]
    if seen := seen + list(filter(None, [protection.passes()])):
        why = f"Load {load.ingested} as somebody from whom no row and no key is hidden."
        yield (
            f"SELECT assert_true(count(*) = 0, '{why}')\nFROM (\n{load.typed()}\n) AS arrived\n"
            f"WHERE NOT coalesce({' AND '.join(seen)}, false)"
        )


def _reload(load: Load, target: str, rows: str) -> Iterator[str]:
    """With no key, what the raw table still holds is replaced, and earlier loads are kept."""
    file, time = load.file, load.time
    yield (
        f"MERGE INTO {target} AS kept\n"
        f"USING (SELECT DISTINCT {file}, {time} FROM {load.raw}) AS arrived\n"
        f"ON kept.{time} = arrived.{time} AND kept.{file} <=> arrived.{file}\n"
        "WHEN MATCHED THEN DELETE"
    )
    yield f"INSERT INTO {target}\n{rows}"


def _merge(load: Load, names: list[str]) -> str:
    key = list(map(identifier, load.table.key))
    updates = [f"{name} = arrived.{name}" for name in names if name not in key]
    return (
        f"MERGE INTO {load.ingested} AS kept\nUSING (\n{load.typed()}\n) AS arrived\n"
        f"ON {' AND '.join(f'kept.{name} = arrived.{name}' for name in key)}\n"
        f"WHEN MATCHED AND arrived.{load.time} >= kept.{load.time} THEN UPDATE SET\n"
        f"{listed(updates)}\nWHEN NOT MATCHED THEN INSERT ({', '.join(names)})\n"
        f"  VALUES ({', '.join(f'arrived.{name}' for name in names)})"
    )


def _catalog(contents: Contents, loads: list[Load]) -> Iterator[str]:
    datasets = {load.table.state.name: (load.table, load.ingested) for load in loads}
    primary, foreign = [], []
    for table, name in datasets.values():
        primary += [(name, *primary_key(table, name))] if table.key else []
        foreign += [(name, *each) for each in foreign_keys(contents, table, name, datasets)]
    for load in loads:
        yield from comments(load.table, load.ingested, {})
        yield from _protecting(load.table, load.ingested)
        # The raw and the rejected rows are as sensitive as the rest.
        for name in [load.raw] * (not load.table.protection) + [load.ingested, load.rejected]:
            yield from _tags(contents, load.table, name)
    for name, constraint, _ in foreign + primary:
        yield f"ALTER TABLE {name} DROP CONSTRAINT IF EXISTS {constraint}"
    for name, constraint, definition in primary + foreign:
        yield f"ALTER TABLE {name} ADD CONSTRAINT {constraint} {definition}"


def _protecting(table: Table, dataset: str) -> Iterator[str]:
    """For a table that was made before it had them."""
    for column in table.columns:
        if clause := table.protection.mask_clause(column.name):
            yield f"ALTER TABLE {dataset} ALTER COLUMN {column.sql} SET{clause}"
    yield from (f"ALTER TABLE {dataset} {each}" for each in table.protection.filter_clauses("SET"))


def comments(table: Table, dataset: str, renamed: dict[str, str]) -> Iterator[str]:
    if table.state.comment:
        yield f"COMMENT ON TABLE {dataset} IS {literal(table.state.comment)}"
    for column in table.columns:
        if column.comment:
            name = identifier(renamed.get(column.name, column.name))
            yield f"COMMENT ON COLUMN {dataset}.{name} IS {literal(column.comment)}"


def _tags(contents: Contents, table: Table, dataset: str) -> Iterator[str]:
    columns = table.state.columns.values()
    places = [("", table.state), *((f" ALTER COLUMN {identifier(c.name)}", c) for c in columns)]
    for where, place in places:
        if tags := real_tags(place, contents.review.settings.tags):
            pairs = ", ".join(f"{literal(key)} = {literal(text)}" for key, text in tags.items())
            yield f"ALTER TABLE {dataset}{where} SET TAGS ({pairs})"
