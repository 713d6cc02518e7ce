"""How the candidates, queries and time of `suggest keys` grow with the number of tables.

    python benchmarks/keys_scaling.py [TABLES ...]

All tables share one schema, and all their keys are the same small integers, so that every key
column fits in every table. The peer is the number of pairs that testing them all would take.
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import duckdb

from lakevet.cli.output import show_table
from lakevet.core.suggest.evaluate import ForeignKey, Truth, evaluate
from lakevet.core.suggest.run import suggest
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.workbench import Workbench

ROWS = 40
SYLLABLES = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
INTEGER_COLUMNS = 5


def build(path: Path, size: int) -> list[ForeignKey]:
    """Each table has a plain foreign key, one with a role, and two columns that only look it."""
    rng, names, keys = random.Random(1), {}, []
    while len(names) < size:
        names["".join(rng.choices(SYLLABLES, k=4))] = None
    tables = list(names)
    with duckdb.connect(str(path)) as db:
        db.execute("BEGIN; CREATE SCHEMA core")
        for table in tables:
            plain, role = [name for name in rng.sample(tables, 3) if name != table][:2]
            references = {f"{plain}_id": plain, f"origin_{role}_id": role}
            columns = [f"hash(n, '{c}') % {ROWS} + 1" for c in (*references, "batch_id")]
            named = zip([*columns, "n % 5 + 1"], [*references, "batch_id", "rank"], strict=True)
            selected = ", ".join(f"({sql})::BIGINT AS {name}" for sql, name in named)
            db.execute(
                f"CREATE TABLE core.{table}s AS SELECT n AS id, {selected} "
                f"FROM range(1, {ROWS + 1}) AS numbers (n)"
            )
            keys += [ForeignKey(f"{table}s", [c], f"{p}s", ["id"]) for c, p in references.items()]
        db.execute("COMMIT")
    return keys


def measure(size: int, scratch: Path) -> list[str]:
    catalog, settings = scratch / "estate.duckdb", scratch / "lakevet.yaml"
    settings.write_text("")
    truth = Truth(foreign_keys=build(catalog, size))
    with (
        Workbench(scratch / "review.db", local=catalog, config=settings, create=True) as bench,
        patch.object(LocalWarehouse, "query", side_effect=LocalWarehouse.query, autospec=True) as q,
    ):
        started = time.monotonic()
        report = suggest(bench, "keys", "estate.core.*")
        seconds = time.monotonic() - started
        [score] = evaluate(bench.review, truth)
    pairs = size * INTEGER_COLUMNS * size - size
    counts = (size, pairs, report.candidates, q.call_count, round(seconds))
    each = (report.candidates / size, q.call_count / size)
    return [*(f"{n:,}" for n in counts), *(f"{n:.2f}" for n in each), f"{score.f1:.3f}"]


def main() -> None:
    os.environ.pop("LAKEVET_MODEL", None)
    records = []
    for size in map(int, sys.argv[1:] or ["200", "2000"]):
        with tempfile.TemporaryDirectory() as scratch:
            records.append(measure(size, Path(scratch)))
    header = ["tables", "all pairs", "candidates", "queries", "seconds"]
    show_table([*header, "candidates a table", "queries a table", "F1"], records)


if __name__ == "__main__":
    main()
