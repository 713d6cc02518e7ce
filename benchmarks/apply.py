"""How fast `lakevet apply` is, against sending one statement a row in sequence.

    python benchmarks/apply.py [comments] [tags] [refresh]

Both sides use the real connector against the loopback server, which adds 200 ms to every statement.
lakevet is timed as a whole command: starting, connecting, reading, writing and reading back. The
baseline is timed on a sample, already connected, and scaled.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from lakevet.core.kinds.statements import requests_for
from lakevet.core.model.live import Unread
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.review.file import Review
from lakevet.core.workbench import Workbench
from support import build
from support.loopback import LoopbackProcess

DELAY_SECONDS = 0.2
SAMPLE = 40
BASELINE = "yard.core.baseline"
Suggest = Callable[[str, str], Suggestion]


@contextmanager
def estate(tables: int, columns: int, suggest: Suggest) -> Iterator[LoopbackProcess]:
    """A served catalog, and a review with a suggestion for each column."""
    names, fields = [f"t{n}" for n in range(tables)], [f"c{n}" for n in range(columns)]
    shape = ", ".join(f"{field} VARCHAR" for field in fields)
    creates = (f"CREATE TABLE {name} ({shape})" for name in [*names, "baseline"])
    with tempfile.TemporaryDirectory() as folder:
        path = build.local_catalog(Path(folder, "yard.duckdb"), "BEGIN", *creates, "COMMIT")
        review = Review(Path(folder, "lakevet.db"), create=True)
        build.add(review, *(suggest(f"yard.core.{t}", c) for t in names for c in fields))
        review.close()
        with LoopbackProcess(path, delay=DELAY_SECONDS) as server:
            os.environ.update(server.env, LAKEVET_REVIEW=str(review.path))
            yield server


def lakevet(*arguments: str) -> dict:
    command = [sys.executable, "-m", "lakevet.cli", *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def seconds_per_row_in_sequence(suggest: Suggest, columns: int) -> float:
    rows = (suggest(BASELINE, f"c{n % columns}") for n in range(SAMPLE))
    statements = [str(requests_for(row, Unread)[0]) for row in rows]
    with Workbench() as bench:
        warehouse = bench.warehouse()
        warehouse.execute(statements[0])
        started = time.perf_counter()
        for sql in statements:
            warehouse.execute(sql)
        return (time.perf_counter() - started) / SAMPLE


def compare(label: str, tables: int, columns: int, suggest: Suggest) -> None:
    with estate(tables, columns, suggest):
        lakevet("refresh")
        lakevet("accept", "kind:comment,tag")
        baseline = seconds_per_row_in_sequence(suggest, columns) * tables * columns
        started = time.perf_counter()
        run = lakevet("apply", "--yes")
        seconds = time.perf_counter() - started
    assert run["applied"] == tables * columns
    print(
        f"{label}, {tables} tables of {columns}: {seconds:.1f} s in {run['sent']:,} statements, "
        f"against {baseline:.0f} s in sequence: {baseline / seconds:.1f} times faster"
    )


def comment(table: str, column: str) -> Suggestion:
    return build.comment(column, f"What {column} of {table} holds, in a sentence.", table)


def tag(table: str, column: str) -> Suggestion:
    return build.tag(column, build.sensitivity("pii"), table)


def refresh(tables: int = 5000) -> None:
    with estate(tables, 2, comment) as server:
        started = time.perf_counter()
        assert lakevet("refresh")["read"] == tables
        seconds = time.perf_counter() - started
        print(f"refresh, {tables:,} tables: {len(server.statements)} queries in {seconds:.1f} s")


BENCHMARKS = {
    "comments": lambda: compare("comments", 200, 20, comment),
    "tags": lambda: compare("tags", 200, 5, tag),
    "refresh": refresh,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"Any of {', '.join(BENCHMARKS)}; default all.")
    for name in [name for name in os.environ if name.startswith(("DATABRICKS_", "LAKEVET_"))]:
        del os.environ[name]
    for name in parser.parse_args().names or BENCHMARKS:
        BENCHMARKS[name]()
