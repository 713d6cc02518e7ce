"""How fast `lakevet check` is, against sending one query a claim in sequence.

    python benchmarks/check.py [--tables 200]

Both sides use the real connector against the loopback server, which adds 200 ms to every statement.
lakevet is timed as a whole command, on a review that has read its catalog. The baseline is timed on
a sample, already connected, and scaled to one claim a comment.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from lakevet.core.review.file import Review
from lakevet.core.workbench import Workbench
from support import build
from support.loopback import LoopbackProcess

DELAY_SECONDS = 0.2
SAMPLE = 20
ROWS = 1_000
# A column's values, a comment on it, and whether that is true.
COLUMNS = [
    ("n", "Running number. No two rows share a value.", True),
    ("nullif(n % 25, 0)", "Shelf of the item; never null.", False),
    ("['A', 'B', 'C'][n % 3 + 1]", "Grade, one of 'A' or 'B'.", False),
    ("n % 5 + 1", "Rating from 1 to 5.", True),
    ("n - 10", "Stock on hand, never negative.", False),
    ("'EUR'", "Three-letter currency code.", True),
    ("DATE '2021-01-01' + n::INT", "Day of sale, from 2020 onwards.", True),
    ("n * (n % 5 + 1)", "Calculated as c0 times c3.", True),
    ("n / 4", "Weight, in whole grams.", False),
    ("n % 50", "Foreign key to t0.c0.", True),
] * 2


def lakevet(*arguments: str) -> list[dict]:
    command = [sys.executable, "-m", "lakevet.cli", *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    if not done.stdout:
        raise SystemExit(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def seconds_per_query() -> float:
    sql = "SELECT count(*), count(c1) FROM yard.core.t0"
    with Workbench() as bench:
        warehouse = bench.warehouse()
        warehouse.query(sql)
        started = time.perf_counter()
        for _ in range(SAMPLE):
            warehouse.query(sql)
        return (time.perf_counter() - started) / SAMPLE


def compare(tables: int, folder: Path) -> None:
    values = ", ".join(f"{value} AS c{n}" for n, (value, _, _) in enumerate(COLUMNS))
    creates = (
        f"CREATE TABLE t{t} AS SELECT {values} FROM range({ROWS}) r(n)" for t in range(tables)
    )
    path = build.local_catalog(folder / "yard.duckdb", "BEGIN", *creates, "COMMIT")
    comments = [
        build.comment(f"c{n}", text, f"yard.core.t{t}")
        for t in range(tables)
        for n, (_, text, _) in enumerate(COLUMNS)
    ]
    review = Review(folder / "lakevet.db", create=True)
    build.add(review, *comments)
    review.close()
    with LoopbackProcess(path, delay=DELAY_SECONDS) as server:
        os.environ.update(server.env, LAKEVET_REVIEW=str(review.path))
        lakevet("refresh")
        baseline = seconds_per_query() * len(comments)
        before, started = len(server.statements), time.perf_counter()
        checked = lakevet("check")
        seconds, queries = time.perf_counter() - started, len(server.statements) - before
    assert [each["passed"] for each in checked] == [true for _, _, true in COLUMNS] * tables
    print(
        f"check, {tables} tables of {len(COLUMNS)} comments: {seconds:.1f} s and "
        f"{queries / tables:.1f} queries a table, against {baseline:.0f} s for a query a claim: "
        f"{baseline / seconds:.1f} times faster"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    for name in [name for name in os.environ if name.startswith(("DATABRICKS_", "LAKEVET_"))]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as scratch:
        compare(parser.parse_args().tables, Path(scratch))
