"""`sql` against the same statements in sequence, and the queries that `coverage` sends.

Both go through the real connector, to a loopback workspace that takes 200 ms a statement.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from lakevet.core.estate.jump import NameIndex
from lakevet.core.model.target import Target
from support.build import local_catalog
from support.loopback import LoopbackProcess

DELAY = 0.2
SQL_TABLES, COVERAGE_TABLES, COLUMNS, NAMES = 200, 5_000, 10, 100_000
TEMPLATE = "SELECT count(*) AS n FROM {full_table_name}"


def catalog(path: Path, tables: int) -> Path:
    columns = ", ".join(f"c{number} VARCHAR" for number in range(COLUMNS))
    creates = (f"CREATE TABLE t{number} ({columns})" for number in range(tables))
    return local_catalog(path, "BEGIN", *creates, "COMMIT")


def lakevet(server: LoopbackProcess, folder: Path, *arguments: str) -> tuple[float, list[str]]:
    """The whole command's seconds, start-up and sign-in included, and what it printed."""
    dropped = ("DATABRICKS_", "LAKEVET_", "PYTHONDONTWRITEBYTECODE")
    outside = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    own = {"DATABRICKS_CONFIG_FILE": f"{folder}/none", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
    started = time.perf_counter()
    ran = subprocess.run(
        [sys.executable, "-m", "lakevet.cli", *arguments],
        env=outside | server.env | own,
        cwd=folder,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return time.perf_counter() - started, ran.stdout.splitlines()


def sql(folder: Path) -> bool:
    with LoopbackProcess(catalog(folder / "few.duckdb", SQL_TABLES), delay=DELAY) as server:
        command = ("sql", "few.core.*", TEMPLATE, "--json")
        lakevet(server, folder, *command, "--explain")  # compiles the bytecode, as installing does
        together, rows = lakevet(server, folder, *command)
        in_sequence, same_rows = lakevet(server, folder, *command, "--jobs", "1")
    assert rows == same_rows and len(rows) == SQL_TABLES
    ratio = in_sequence / together
    print(
        f"sql on {SQL_TABLES} tables: {together:.1f} s, in sequence {in_sequence:.1f} s: "
        f"{ratio:.1f} times faster (goal: 6)"
    )
    return ratio >= 6


def coverage(folder: Path) -> bool:
    with LoopbackProcess(catalog(folder / "many.duckdb", COVERAGE_TABLES), delay=DELAY) as server:
        seconds, lines = lakevet(server, folder, "coverage", "many.*.*", "--json")
        queries = len(server.statements)
    assert f'"total": {COVERAGE_TABLES * COLUMNS},' in lines[0]
    print(f"coverage of {COVERAGE_TABLES:,} tables: {queries} queries (goal: 100), {seconds:.1f} s")
    return queries <= 100


def jump() -> None:
    words = ["order", "customer", "visit", "claim", "amount", "created", "status", "line", "code"]
    pick = random.Random(0).choice
    tables = [f"prod.{pick(words)}.{pick(words)}_{number}" for number in range(NAMES // 20)]
    index = NameIndex(Target(t, f"{pick(words)}_{pick(words)}") for t in tables for _ in range(20))
    seconds = []
    for typed in ("customer status", "prod.visit.clm", "ordamt"):
        for length in range(1, len(typed) + 1):
            started = time.perf_counter()
            index.rank(typed[:length])
            seconds.append(time.perf_counter() - started)
    median, worst = sorted(seconds)[len(seconds) // 2], max(seconds)
    print(f"jump among {NAMES:,} names: {median * 1000:.0f} ms a key, at worst {worst * 1000:.0f}")


if __name__ == "__main__":
    jump()
    with tempfile.TemporaryDirectory() as scratch:
        met = [sql(Path(scratch)), coverage(Path(scratch))]
    sys.exit(not all(met))
