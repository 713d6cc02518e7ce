"""How the queries and processor time of `quality` grow with the number of tables.

    python benchmarks/quality_scaling.py [TABLES ...]

Each table has 40 rows, a primary key, a foreign key, text and a time. The second run finds the
first one's profiles.
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import duckdb

from lakevet.core.decide.bulk import decide
from lakevet.core.estate.quality import measure_quality
from lakevet.core.estate.selection import Selection
from lakevet.core.model.flags import HELD, Status
from lakevet.core.model.source import Source
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.profile.options import ProfileOptions
from lakevet.core.review.intake import add_source
from lakevet.core.review.query import EVERYTHING
from lakevet.core.workbench import Workbench


def build(path: Path, size: int) -> list[Suggestion]:
    keys = []
    with duckdb.connect(str(path)) as db:
        db.execute("BEGIN; CREATE SCHEMA core")
        for n in range(size):
            db.execute(
                f"CREATE TABLE core.t{n} AS SELECT n AS id, n % 43 AS parent, 'v' || n AS word, "
                "current_date - n::INT AS updated_at FROM range(40) AS numbers (n)"
            )
            table, parent = Target(f"estate.core.t{n}"), f"estate.core.t{n // 2}"
            reference = {"columns": ["parent"], "ref_table": parent, "ref_columns": ["id"]}
            keys += [
                Suggestion("pk", table, {"columns": ["id"]}),
                Suggestion("fk", table, reference),
            ]
        db.execute("COMMIT")
    return keys


def measure(size: int, scratch: Path) -> Iterator[list[str]]:
    catalog, settings = scratch / "estate.duckdb", scratch / "lakevet.yaml"
    settings.write_text("")
    keys = build(catalog, size)
    with Workbench(scratch / "review.db", local=catalog, config=settings, create=True) as bench:
        add_source(bench.review, Source("keys", "lakevet", keys), bench.user)
        decide(bench.review, EVERYTHING, Status.ACCEPTED, bench.user, HELD)
        warehouse, asked = bench.warehouse(), []
        query = warehouse.query
        warehouse.query = lambda sql, parameters=None: asked.append(1) or query(sql, parameters)
        for run in ("first", "second"):
            asked.clear()
            started = time.process_time()
            tables, failures = measure_quality(bench, Selection("estate.*.*"), ProfileOptions(), 7)
            seconds = time.process_time() - started
            assert not failures and all(each.of("key_integrity") for each in tables)
            yield [f"{size:,}", run, f"{len(asked):,}", f"{seconds:.1f}"]


def main() -> None:
    print("tables\trun\tqueries\tprocessor seconds")
    for size in map(int, sys.argv[1:] or ["200", "2000"]):
        with tempfile.TemporaryDirectory() as scratch:
            for record in measure(size, Path(scratch)):
                print(*record, sep="\t", flush=True)


if __name__ == "__main__":
    main()
