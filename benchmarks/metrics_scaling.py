"""How the queries and processor time of `suggest metrics` grow with the number of tables.

    python benchmarks/metrics_scaling.py [TABLES ...]

Every other table is a fact, with a live key to a table of its own. The second run has the
first one's profiles. The tables hold the same rows, so a query on them is answered by the engine
once and then repeated from memory: the time is lakevet's own, and that of reading the catalog.
"""

import re
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import duckdb

from lakevet.cli.output import show_table
from lakevet.core.suggest.run import suggest
from lakevet.core.warehouse.base import Result
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.workbench import Workbench


def build(path: Path, size: int) -> None:
    with duckdb.connect(str(path)) as db:
        db.execute("BEGIN; CREATE SCHEMA core")
        for n in range(size // 2):
            db.execute(f"""
                CREATE TABLE core.depots_{n} (id BIGINT PRIMARY KEY, region VARCHAR);
                CREATE TABLE core.loads_{n} (
                    depot_id BIGINT REFERENCES core.depots_{n} (id), weight DOUBLE, sent_on DATE);
                INSERT INTO core.depots_{n} SELECT n, 'zone ' || n % 3 FROM range(9) AS r (n);
                INSERT INTO core.loads_{n}
                    SELECT n % 9, n / 2, DATE '2026-01-01' + n::INT FROM range(40) AS r (n)""")
        db.execute("COMMIT")


def measure(size: int, scratch: Path) -> Iterator[list[str]]:
    catalog, settings = scratch / "estate.duckdb", scratch / "lakevet.yaml"
    settings.write_text("")
    build(catalog, size)
    answers, real = {}, LocalWarehouse.query

    def query(warehouse: LocalWarehouse, sql: str, *parameters: Any) -> Result:
        if "information_schema" in sql:
            return real(warehouse, sql, *parameters)
        if (form := re.sub(r"(depots|loads)_\d+", r"\1", sql)) not in answers:
            answers[form] = real(warehouse, sql, *parameters)
        return answers[form]

    with Workbench(scratch / "review.db", local=catalog, config=settings, create=True) as bench:
        for run in ("first", "second"):
            with patch.object(LocalWarehouse, "query", side_effect=query, autospec=True) as sent:
                started = time.process_time()
                report = suggest(bench, "metrics", "estate.core.*")
                seconds = time.process_time() - started
            counts = (size, report.added + report.known, report.unchanged, sent.call_count)
            yield [run, *(f"{n:,}" for n in counts), f"{seconds:.1f}"]


def main() -> None:
    records = []
    for size in map(int, sys.argv[1:] or ["200", "2000"]):
        with tempfile.TemporaryDirectory() as scratch:
            records += measure(size, Path(scratch))
    header = ["run", "tables", "metric views", "profiles reused", "queries", "processor seconds"]
    show_table(header, records)


if __name__ == "__main__":
    main()
