"""The queries and processor time of lineage, at a tenth of the size and at the whole.

The tables are in chains of ten, with a sensitive column at the head of each. Every fifth is a
view; the system table has the edges into the others. Commands go through the real connector, and
the loopback workspace runs in another process, so its time is not counted.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.build import local_catalog
from support.loopback import LoopbackProcess

TABLES, COLUMNS, CHAIN = 5_000, 12, 10
MAX_QUERIES, MAX_GROWTH = 100, 12


def catalog(path: Path, tables: int) -> Path:
    columns = ", ".join(f"c{n} VARCHAR" for n in range(COLUMNS))
    renamed = ", ".join(f"c{(n + 1) % COLUMNS} AS c{n}" for n in range(COLUMNS))
    creates = [
        f"CREATE VIEW t{n} AS SELECT {renamed} FROM t{n - 1}"
        if n % 5 == 2
        else f"CREATE TABLE t{n} ({columns})"
        for n in range(tables)
    ]
    table = f"'{path.stem}.core.t' ||"
    lineage = f"""CREATE SCHEMA _lakevet; CREATE TABLE _lakevet.column_lineage AS
        SELECT {table} (t - 1) AS source_table_full_name, 'c' || c AS source_column_name,
            {table} t AS target_table_full_name, 'c' || c AS target_column_name,
            now()::TIMESTAMP AS event_time
        FROM range({tables}) a (t), range({COLUMNS}) b (c) WHERE t % {CHAIN} > 0 AND t % 5 <> 2"""
    return local_catalog(path, "BEGIN", *creates, lineage, "COMMIT")


def lakevet(server: LoopbackProcess, folder: Path, *arguments: str) -> tuple[float, int, str]:
    """The command's processor seconds, start-up included, its queries and what it printed."""
    outside = {k: v for k, v in os.environ.items() if not k.startswith(("DATABRICKS_", "LAKEVET_"))}
    sent, before = len(server.statements), resource.getrusage(resource.RUSAGE_CHILDREN)
    ran = subprocess.run(
        [sys.executable, "-m", "lakevet.cli", *arguments],
        env=outside | server.env | {"DATABRICKS_CONFIG_FILE": f"{folder}/none"},
        cwd=folder,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, len(server.statements) - sent, ran.stdout.strip()


def measure(tables: int) -> tuple[float, int]:
    chains = tables // CHAIN
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tags = "SET TAGS ('data_classification' = 'protected', 'data_subclassification' = 'pii')"
        (folder / "tags.sql").write_text(
            "".join(
                f"ALTER TABLE many.core.t{n * CHAIN} ALTER COLUMN c0 {tags};\n"
                for n in range(chains)
            )
        )
        with LoopbackProcess(catalog(folder / "many.duckdb", tables)) as server:
            lakevet(server, folder, "import", "tags.sql")
            lakevet(server, folder, "accept", "all")
            seconds, queries, said = lakevet(server, folder, "suggest", "inherited", "many.*.*")
    assert f" {tables - chains:,} suggestions added" in said, said
    edges = (tables - chains) * COLUMNS
    print(f"{tables:,} tables, {edges:,} edges: {queries} queries, {seconds:.1f} s", flush=True)
    return seconds, queries


if __name__ == "__main__":
    (small, _), (large, queries) = measure(TABLES // 10), measure(TABLES)
    print(
        f"Ten times the edges took {large / small:.1f} times as long (goal: {MAX_QUERIES} queries)"
    )
    sys.exit(queries > MAX_QUERIES or large / small > MAX_GROWTH)
