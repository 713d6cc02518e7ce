"""How well `suggest keys` and `suggest pii` do, with no model, declared key or comment.

    python benchmarks/accuracy.py FOLDER [--mistakes]

FOLDER holds a folder for each database: one Parquet file a table, and a truth.json.
"""

import argparse
import os
import tempfile
from pathlib import Path

import duckdb

from lakevet.cli.output import show_table
from lakevet.core.suggest.evaluate import Score, evaluate, read_truth
from lakevet.core.suggest.run import suggest
from lakevet.core.workbench import Workbench


def scores_for(database: Path, scratch: Path) -> list[Score]:
    catalog, settings = scratch / "scored.duckdb", scratch / "lakevet.yaml"
    settings.write_text("")
    with duckdb.connect(str(catalog)) as db:
        db.execute("CREATE SCHEMA core")
        for file in sorted(database.glob("*.parquet")):
            db.execute(f'CREATE TABLE core."{file.stem}" AS FROM read_parquet(?)', [str(file)])
    with Workbench(scratch / "review.db", local=catalog, config=settings, create=True) as bench:
        for what in ("keys", "pii"):
            if complaints := suggest(bench, what, "scored.core.*").complaints():
                raise SystemExit("\n".join(complaints))
        return evaluate(bench.review, read_truth(database / "truth.json"))


def record(name: str, score: Score) -> list[object]:
    ratios = ("-" if r is None else f"{r:.3f}" for r in (score.precision, score.recall, score.f1))
    return [name, score.kind, *ratios, score.right, len(score.wrong), len(score.missed)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--mistakes", action="store_true", help="list each one")
    arguments = parser.parse_args()
    os.environ.pop("LAKEVET_MODEL", None)
    scored: list[tuple[str, Score]] = []
    for truth in sorted(arguments.folder.glob("*/truth.json")):
        with tempfile.TemporaryDirectory() as scratch:
            scored += [(truth.parent.name, s) for s in scores_for(truth.parent, Path(scratch))]
    records = [record(*each) for each in scored]
    for kind in ("pk", "fk", "pii"):
        alike = [score for _, score in scored if score.kind == kind]
        wrong, missed = [n for s in alike for n in s.wrong], [n for s in alike for n in s.missed]
        records.append(record("all", Score(kind, sum(s.right for s in alike), wrong, missed)))
    header = ["database", "kind", "precision", "recall", "F1", "right", "wrong", "missed"]
    show_table(header, records)
    for name, score in scored if arguments.mistakes else ():
        for label, mistakes in (("wrong", score.wrong), ("missed", score.missed)):
            for mistake in mistakes:
                print(name, label, score.kind, mistake.replace("scored.core.", ""))


if __name__ == "__main__":
    main()
