"""How well lakevet checks comments and suggests keys and personal columns, with no model.

    python benchmarks/accuracy.py FOLDER [--only comments|keys|pii] [--mistakes]

FOLDER holds a folder for each database: one Parquet file a table, and a truth.json.
docs/accuracy.md has the method.
"""

import argparse
import csv
import os
import random
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count, zip_longest
from pathlib import Path
from typing import NamedTuple

import duckdb

from lakevet.cli.evaluate import score_table
from lakevet.cli.output import say, show, show_table
from lakevet.core.check.data import check_rows
from lakevet.core.imports.importing import import_sources
from lakevet.core.imports.readers.options import ReadOptions
from lakevet.core.review.query import EVERYTHING
from lakevet.core.review.select import select_ids, select_rows
from lakevet.core.suggest.evaluate import evaluate
from lakevet.core.suggest.evaluate.score import Score, total
from lakevet.core.suggest.evaluate.truth import KnownComment, PiiTruth, Truth, read_truth
from lakevet.core.suggest.run import suggest
from lakevet.core.workbench import Workbench

SCHEMA = "scored.core"
ONE_FALSE_IN = 20
RISKIEST_PART = 10
SEED = 1
UNNAMED, RANKED = "pii, no names", "risk"
KINDS = ("contradicted", RANKED, "leak", "pk", "fk", "pii", UNNAMED)


class Result(NamedTuple):
    database: str
    score: Score
    source: str | None = None
    """Who wrote the comments."""


class Catalog:
    """A database's rows in a local catalog, without its keys and comments."""

    def __init__(self, database: Path, scratch: Path, *, meaningless: bool = False) -> None:
        self.name, self.scratch = database.name, scratch
        self.file = scratch / "scored.duckdb"
        self.places: dict[str, tuple[str, str | None]] = {}
        """Each `table` and `table.column` of the truth, in lowercase, to its name here."""
        self.originals: dict[str, str] = {}
        scratch.mkdir()
        (scratch / "lakevet.yaml").write_text("")
        numbers = count(1)  # No two columns share a name, which would say that they are alike.
        with duckdb.connect(str(self.file)) as db:
            db.execute("CREATE SCHEMA core")
            for place, file in enumerate(sorted(database.glob("*.parquet")), 1):
                table = f"t{place}" if meaningless else file.stem
                columns = db.read_parquet(str(file)).columns
                renamed = [f"c{next(numbers)}" for _ in columns] if meaningless else columns
                db.execute(
                    f"CREATE TABLE core.{quoted(table)} AS "
                    f"FROM read_parquet(?) AS source({', '.join(map(quoted, renamed))})",
                    [str(file)],
                )
                self.places[file.stem.lower()] = table, None
                for old, new in zip(columns, renamed, strict=True):
                    self.places[f"{file.stem}.{old}".lower()] = table, new
                    self.originals[f"{SCHEMA}.{table}.{new}".lower()] = f"{file.stem}.{old}"

    def label(self, target: str) -> str:
        if target.lower() not in self.places:
            raise SystemExit(f"The truth of {self.name} names {target}, which it does not have.")
        return ".".join(filter(None, (SCHEMA, *self.places[target.lower()]))).lower()

    @contextmanager
    def review(self) -> Iterator[Workbench]:
        """A new and empty one."""
        folder, settings = Path(tempfile.mkdtemp(dir=self.scratch)), self.scratch / "lakevet.yaml"
        with Workbench(folder / "r.db", local=self.file, config=settings, create=True) as bench:
            yield bench
        shutil.rmtree(folder)

    @contextmanager
    def checked(self, comments: Sequence[KnownComment]) -> Iterator[Workbench]:
        """A review of the comments, after `check`."""
        sheet = self.scratch / "comments.csv"
        with sheet.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["table", "column", "comment"])
            for each in comments:
                table, column = self.places[each.target.lower()]
                writer.writerow([f"{SCHEMA}.{table}", column, each.text])
        with self.review() as bench:
            stop_for(import_sources(bench, [str(sheet)], ReadOptions()).complaints())
            for each in check_rows(bench.review, bench.warehouse()):
                if each.error is not None:
                    say(f"{self.name}: {each.row.name}: {each.text}")
            yield bench

    def suggested(self, what: str, truth: Truth) -> list[Score]:
        with self.review() as bench:
            stop_for(suggest(bench, what, f"{SCHEMA}.*").complaints())
            return evaluate(bench.review, truth)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def stop_for(complaints: list[str]) -> None:
    if complaints:
        raise SystemExit("\n".join(complaints))


def by_target(comments: Sequence[KnownComment]) -> dict[str, list[KnownComment]]:
    texts = defaultdict(list)
    for each in comments:
        texts[each.target.lower()].append(each)
    return texts


def flag_results(catalog: Catalog, comments: Sequence[KnownComment]) -> Iterator[Result]:
    """A review holds one text for a target, so there is a round for each further one."""
    for places in zip_longest(*by_target(comments).values()):
        round_ = list(filter(None, places))
        with catalog.checked(round_) as bench:
            for source in dict.fromkeys(each.source for each in round_):
                truth = Truth(comments=[each for each in round_ if each.source == source])
                scores = evaluate(bench.review, truth, note=lambda n: say(f"{catalog.name}: {n}"))
                yield from (Result(catalog.name, score, source) for score in scores)


def risk_results(catalog: Catalog, comments: Sequence[KnownComment]) -> Iterator[Result]:
    """Each false comment is planted once, among true and harmless ones for other targets."""
    chance = random.Random(SEED)
    sound = by_target([each for each in comments if each.false is False and each.leak is False])
    waiting = [each for each in comments if each.false]
    chance.shuffle(waiting)
    if waiting and len(sound) < ONE_FALSE_IN:
        say(f"{catalog.name}: too few targets have a true comment to plant false ones among.")
        return
    while waiting:
        firsts = [texts[0] for texts in by_target(waiting).values()]
        planted = firsts[: len(sound) // ONE_FALSE_IN]
        waiting = [each for each in waiting if not any(each is other for other in planted)]
        others = sorted(sound.keys() - by_target(planted).keys())
        around = chance.sample(others, len(planted) * (ONE_FALSE_IN - 1))
        mixed = [*planted, *(chance.choice(sound[target]) for target in around)]
        chance.shuffle(mixed)  # Rows of equal risk stay in the order of import.
        with catalog.checked(mixed) as bench:
            names = {row.id: row.name.lower() for row in select_rows(bench.review)}
            ranked = list(chain.from_iterable(select_ids(bench.review, EVERYTHING, "risk")))
        top = {names[id_] for id_ in ranked[: len(ranked) // RISKIEST_PART]}
        missed = [f"{c.target}: {c.text}" for c in planted if catalog.label(c.target) not in top]
        yield Result(catalog.name, Score(RANKED, len(planted) - len(missed), [], missed))


def unnamed_score(catalog: Catalog, pii: PiiTruth) -> Score:
    columns = {catalog.label(name): class_ for name, class_ in pii.columns.items()}
    truth = Truth(pii=PiiTruth(columns, list(map(catalog.label, pii.unsure))))
    [score] = catalog.suggested("pii", truth)
    wrong, missed = (
        [catalog.originals.get(name, name) for name in names]
        for names in (score.wrong, score.missed)
    )
    return Score(UNNAMED, score.right, wrong, missed)


def results_for(database: Path, scratch: Path, parts: Sequence[str]) -> Iterator[Result]:
    truth, catalog = read_truth(database / "truth.json"), Catalog(database, scratch / "named")
    scores = []
    if "comments" in parts:
        comments = [c for c in truth.known_comments() if c.target.lower() in catalog.places]
        if strays := len(truth.known_comments()) - len(comments):
            say(f"{catalog.name}: left out {strays} comments on targets that it does not have.")
        yield from flag_results(catalog, comments)
        yield from risk_results(catalog, comments)
    if "keys" in parts:
        scores += catalog.suggested("keys", Truth(truth.primary_keys, truth.foreign_keys))
    if "pii" in parts and truth.pii is not None:
        scores += catalog.suggested("pii", Truth(pii=truth.pii))
        unnamed = Catalog(database, scratch / "unnamed", meaningless=True)
        scores.append(unnamed_score(unnamed, truth.pii))
    yield from (Result(catalog.name, score) for score in scores)


def show_scores(results: list[Result]) -> None:
    """For each kind: by database, by who wrote the comments, and in all."""
    labels, scores = [], []
    for kind in KINDS:
        alike = [each for each in results if each.score.kind == kind]
        groups = defaultdict(list)
        for label, score in (
            *((each.database, each.score) for each in alike),
            *((f"by {each.source}", each.score) for each in alike if each.source),
            *(("all", each.score) for each in alike),
        ):
            groups[label].append(score)
        labels += groups
        scores += map(total, groups.values())
    header, records = score_table(scores)
    for record in records:
        if record[0] == RANKED:  # The rest of the tenth is true by design, so it is not wrong.
            record[1] = record[3] = record[5] = "-"
    records = [[label, *record] for label, record in zip(labels, records, strict=True)]
    show_table(["database", *header], records)


def show_figures(results: list[Result]) -> None:
    def share(part: int, rest: int) -> str:
        return f"{part / (part + rest):.1%} ({part} of {part + rest})" if part + rest else "-"

    def ratio(value: float | None) -> str:
        return "-" if value is None else f"{value:.3f}"

    def found(score: Score) -> str:
        return share(score.right, len(score.missed))

    def alarms(score: Score) -> str:
        return share(len(score.wrong), score.spared or 0)

    def ratios(score: Score) -> str:
        return f"recall {ratio(score.recall)}, precision {ratio(score.precision)}"

    figures = [
        ("False comments contradicted", "contradicted", found),
        ("True comments contradicted", "contradicted", alarms),
        ("Planted false comments in the riskiest tenth", RANKED, found),
        ("Leaks held", "leak", found),
        ("Harmless comments held", "leak", alarms),
        ("Foreign keys", "fk", ratios),
        ("Personal columns", "pii", ratios),
        ("Personal columns, with meaningless names", UNNAMED, lambda s: f"F1 {ratio(s.f1)}"),
    ]
    records = [
        [title, figure(total(alike))]
        for title, kind, figure in figures
        if (alike := [each.score for each in results if each.score.kind == kind])
    ]
    show_table(["figure", "in all"], records)


def main() -> None:
    parts = ("comments", "keys", "pii")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=parts, action="append", help="may be repeated")
    parser.add_argument("--mistakes", action="store_true", help="list each one")
    arguments = parser.parse_args()
    os.environ.pop("LAKEVET_MODEL", None)
    if not (truths := sorted(arguments.folder.glob("*/truth.json"))):
        parser.error(f"no folder in {arguments.folder} has a truth.json")
    results: list[Result] = []
    for truth in truths:
        say(f"Scoring {truth.parent.name}")
        with tempfile.TemporaryDirectory() as scratch:
            results += results_for(truth.parent, Path(scratch), arguments.only or parts)
    for database, score, _ in results if arguments.mistakes else ():
        for label, mistakes in (("wrong", score.wrong), ("missed", score.missed)):
            for mistake in mistakes:
                show(f"{database} {label} {score.kind}: {mistake.replace(f'{SCHEMA}.', '')}")
    show_scores(results)
    show("")
    show_figures(results)


if __name__ == "__main__":
    main()
