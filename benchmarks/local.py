"""Comparisons that need no server. Each side is a whole process, its start included."""

import csv
import shutil
import sys
from collections.abc import Iterator

import generated
import mixed
from measuring import measure, printed
from ratios import Ratio, Trial, require
from steps import ACCEPT, LOCAL, SOURCES

FIRST_RELEASE_MILLISECONDS = {"apply": 3.4, "rollback": 2.9}
"""Of processor time for a mixed row, on a Cortex-A78."""
MOST_MEGABYTES = 300

_PANDAS = """
import pandas
pandas.read_pickle("cells.pickle").to_excel("peer.xlsx", engine="xlsxwriter", index=False)
"""
_DUCKDB = """
import duckdb
with duckdb.connect("harbour.duckdb") as db:
    for statement in open("comments.sql"):
        db.execute(statement)
"""
_COUNTING = """
import sys
from lakevet.cli.main import run
from lakevet.core.warehouse.local.warehouse import LocalWarehouse
asked, query = [], LocalWarehouse.query
LocalWarehouse.query = lambda *given: asked.append(None) or query(*given)
status = run(sys.argv[1:])
print(len(asked))
sys.exit(status)
"""


def sensitivity(trial: Trial) -> Iterator[Ratio]:
    rows, seconds = trial.sized(100_000), []
    for write in (generated.write_sensitivity, generated.write_comments):
        own = trial.within(write.__name__)
        write(own.folder / "rows.tsv", rows)
        seconds.append([own.run(line).wall for line in ("import rows.tsv", "accept all")])
    imports, accepts = zip(*seconds, strict=True)
    yield Ratio(f"Import of {rows:,} sensitivity rows, against comments", *imports, "s", 1.5)
    yield Ratio("Accepting them, against comments", *accepts, "s", 2)


def xlsx(trial: Trial) -> Iterator[Ratio]:
    import pandas

    generated.write_comments(trial.folder / "rows.tsv", rows := trial.sized(20_000))
    trial.run("import rows.tsv")
    ours = trial.run("export xlsx -o ours.xlsx").wall
    sheets = pandas.read_excel(trial.folder / "ours.xlsx", None, engine="calamine", dtype=object)
    cells = max(sheets.values(), key=len)
    require(len(cells), rows, "rows in the workbook")
    cells.to_pickle(trial.folder / "cells.pickle")
    theirs = measure([sys.executable, "-c", _PANDAS], trial.folder).wall
    label = f"`export xlsx` of {rows:,} rows, against pandas with XlsxWriter"
    yield Ratio(label, ours, theirs, "s", 1)


def yaml(trial: Trial) -> Iterator[Ratio]:
    generated.write_comments(trial.folder / "rows.tsv", rows := trial.sized(100_000))
    tsv = trial.run("import rows.tsv").wall
    trial.run("accept all --allow debris")
    export = trial.run("export yaml").wall
    back = trial.run("import approved --review job.db").wall
    trial.run("list status:accepted --review job.db --json")
    require(len(trial.json), rows, "rows that came back accepted")
    yield Ratio(
        f"`export yaml` of {rows:,} rows, against their import from TSV", export, tsv, "s", 3
    )
    yield Ratio("Import of that folder, against the same", back, tsv, "s", 3)


def comments_against_duckdb(trial: Trial) -> Iterator[Ratio]:
    """DuckDB gets a statement for each comment, and commits each."""
    tables, peer = trial.sized(500), trial.within("peer")
    generated.write_comments(trial.folder / "rows.tsv", rows := tables * generated.ROWS_PER_TABLE)
    shutil.copy(generated.write_catalog(trial.folder, tables), peer.folder)
    with (trial.folder / "rows.tsv").open(newline="") as file:
        ddl = [row["ddl"].replace("`", "") for row in csv.DictReader(file, delimiter="\t")]
    (peer.folder / "comments.sql").write_text("\n".join(ddl).replace('"', "'"))
    trial.run("import rows.tsv --local harbour.duckdb")
    trial.run("accept all --allow debris")
    ours = trial.run("apply --yes --json").wall
    require(trial.json[0]["applied"], rows, "rows applied")
    theirs = measure([sys.executable, "-c", _DUCKDB], peer.folder).wall
    label = f"Local apply of {rows:,} comments, against the DDL sent straight to DuckDB"
    yield Ratio(label, ours, theirs, "s", 2)


def _accept_mixed(trial: Trial, shape: mixed.Shape) -> None:
    mixed.write_catalog(trial.folder, shape)
    mixed.write_sources(trial.folder, shape)
    trial.run(f"import {SOURCES} {LOCAL}")
    trial.run(ACCEPT)


def mixed_rows(trial: Trial) -> Iterator[Ratio]:
    _accept_mixed(trial, mixed.Shape(trial.sized(200), 20))
    seconds = {"apply": trial.run("apply --yes --json").processor}
    rows = trial.json[0]["applied"]
    seconds["rollback"] = trial.run("rollback last --yes").processor
    for name, before in FIRST_RELEASE_MILLISECONDS.items():
        label = f"Local {name} of {rows:,} mixed rows, processor a row, against the first release"
        yield Ratio(label, seconds[name] * 1000 / rows, before, "ms", 1 / 3)


def wide_table(trial: Trial) -> Iterator[Ratio]:
    few, applies, logs = trial.sized(500), [], []
    for columns in (few * 10, few):
        _accept_mixed(own := trial.within(str(columns)), mixed.Shape(1, columns))
        applies.append(own.run("apply --yes"))
        own.run("log --run 1")
        logs.append(len(printed(own.folder).encode()) / 1000)
    sizes = f"{few * 10:,} columns, against {few:,}"
    yield Ratio(f"Apply to a table of {sizes}", *(each.wall for each in applies), "s", 12)
    yield Ratio("Its peak memory, against the limit", applies[0].megabytes, MOST_MEGABYTES, "MB", 1)
    yield Ratio(f"Output of `log --run` at {sizes}", *logs, "kB", 12)


def rival_texts(trial: Trial) -> Iterator[Ratio]:
    few, seconds = trial.sized(1_000), []
    for count in (few * 10, few):
        own = trial.within(str(count))
        texts = (f"{mixed.FIRST}\tid\tThe number in ledger {n}.\n" for n in range(count))
        (own.folder / "rows.tsv").write_text("table\tcolumn\tdescription\n" + "".join(texts))
        seconds.append(own.run("import rows.tsv").wall)
        own.run("list --json")
        require(len(own.json), count, "rows imported")
    yield Ratio(f"Import of {few * 10:,} texts for one target, against {few:,}", *seconds, "s", 12)


def growth(trial: Trial) -> Iterator[Ratio]:
    """`quality` profiles the tables, and the suggesters use its profiles."""
    few, lines = trial.sized(200), ("quality", "suggest entities", "suggest metrics")
    seconds, queries = {line: [] for line in lines}, {line: [] for line in lines}
    for tables in (few * 10, few):
        own = trial.within(str(tables))
        _accept_mixed(own, mixed.Shape(tables, 4, rows=20))
        for line in lines:
            command = [trial.install.python, "-c", _COUNTING, *line.split(), "mart.*.*"]
            seconds[line].append(measure(command, own.folder).processor)
            queries[line].append(int(printed(own.folder).split()[-1]))
    for line in lines:
        yield Ratio(f"`{line}` of {few * 10:,} tables, against {few:,}", *seconds[line], "s", 12)
        yield Ratio("Its queries", *queries[line], "", 12)
