"""`eval`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ..core.review.query import Query
from ..core.suggest.evaluate import Score, evaluate, read_truth
from ..core.workbench import Workbench
from .options import json_option, query_argument, with_bench
from .output import DONE, say, show, show_json, show_table


@click.command("eval")
@click.argument("truth", metavar="TRUTH.json", type=click.Path(path_type=Path))
@query_argument()
@click.option("--mistakes", is_flag=True, help="List what is wrong and what was missed.")
@json_option
@with_bench()
def eval_(bench: Workbench, truth: Path, query: Query, mistakes: bool, as_json: bool) -> int:
    """Score the review's suggestions against known answers."""
    scores = evaluate(bench.review, read_truth(truth), query, say)
    if as_json:
        for score in scores:
            show_json(score.as_json())
        return DONE
    show_table(*score_table(scores))
    for score in scores if mistakes else ():
        for label, names in (("wrong", score.wrong), ("missed", score.missed)):
            for name in names:
                show(f"{label} {score.kind}: {name}")
    return DONE


def score_table(scores: Sequence[Score]) -> tuple[list[str], list[list[object]]]:
    """The header and records. False alarms get a column only where some score counts them."""
    alarms = any(score.spared is not None for score in scores)
    header = ["kind", "precision", "recall", "F1", "right", "wrong", "missed"]
    records: list[list[object]] = [
        [
            s.kind,
            *map(_figure, (s.precision, s.recall, s.f1)),
            *(s.right, len(s.wrong), len(s.missed)),
            *(["-" if s.spared is None else s.spared, _figure(s.false_alarms)] if alarms else []),
        ]
        for s in scores
    ]
    return header + (["spared", "false alarms"] if alarms else []), records


def _figure(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.3f}"
