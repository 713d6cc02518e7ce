"""How the queries and time of `suggest entities`, and the time of `export graph`, grow.

python benchmarks/entities.py [TABLES...]
"""

import sys
import tempfile
import time
from pathlib import Path

import duckdb

from lakevet.core.decide.bulk import decide
from lakevet.core.export.formats import export
from lakevet.core.model.flags import NO_FLAGS, Status
from lakevet.core.review.query import EVERYTHING
from lakevet.core.suggest.run import suggest
from lakevet.core.warehouse.base import Result
from lakevet.core.workbench import Workbench

SUBJECTS = ("customers", "orders", "products", "payments", "shipments")


def measure(tables: int, folder: Path) -> None:
    with duckdb.connect(str(folder / "made.duckdb")) as db:
        db.execute("CREATE SCHEMA core; BEGIN")
        for n in range(tables):
            db.execute(
                f"CREATE TABLE core.{SUBJECTS[n % len(SUBJECTS)]}_{n} AS SELECT i AS id, "
                f"'n' || i AS name, i / 2 AS amount_{n % 50}, DATE '2020-01-01' AS made "
                "FROM range(20) AS t(i)"
            )
        db.execute("COMMIT")
    with Workbench(folder / "r.db", local=folder / "made.duckdb", create=True) as bench:
        warehouse, asked = bench.warehouse(), []
        query = warehouse.query

        def counting(sql: str, *others: object, **named: object) -> Result:
            asked.append(sql)
            return query(sql, *others, **named)

        warehouse.query = counting
        for run in ("first", "again"):
            asked.clear()
            start = time.process_time()
            suggest(bench, "entities", "made.core.*")
            seconds = time.process_time() - start
            print(f"{tables:,} tables, {run}: {len(asked):,} queries, {seconds:.1f} s", flush=True)
        decide(bench.review, EVERYTHING, Status.ACCEPTED, bench.user, NO_FLAGS)
        start = time.process_time()
        report = export(bench, "graph", EVERYTHING, folder / "graph")
        print(f"{tables:,} tables, graph: {report.holds}, {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or (200, 2_000)):
        with tempfile.TemporaryDirectory() as scratch:
            measure(count, Path(scratch))
