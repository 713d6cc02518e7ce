"""Runs the comparisons, and prints each ratio beside its target."""

import statistics
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path

import beside_visidata
import connector
import local
from measuring import Failed, Install
from ratios import Ratio, Trial

COMPARISONS: dict[str, Callable[[Trial], Iterable[Ratio]]] = {
    "visidata": beside_visidata.compare,
    "sensitivity": local.sensitivity,
    "xlsx": local.xlsx,
    "yaml": local.yaml,
    "duckdb": local.comments_against_duckdb,
    "mixed": local.mixed_rows,
    "columns": local.wide_table,
    "rivals": local.rival_texts,
    "growth": local.growth,
    "connector comments": connector.comments,
    "connector tags": connector.tags,
    "connector check": connector.check,
    "connector sql": connector.sql,
}


def _medians(same: tuple[Ratio, ...]) -> Ratio:
    ours = statistics.median(each.ours for each in same)
    return same[0]._replace(ours=ours, theirs=statistics.median(each.theirs for each in same))


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def _line(row: Ratio) -> str:
    cells = [row.label, *(f"{_figure(each)} {row.unit}" for each in (row.ours, row.theirs))]
    cells.append(f"{_figure(row.value)}×{' faster' * row.is_speedup}")
    met = "yes" if row.is_met else "no"
    cells += ["", ""] if row.target is None else [f"{row.target:.3g}×", met]
    return f"| {' | '.join(cells)} |"


def main(install: Install, options: Namespace) -> bool:
    """Whether every target is met."""
    names = [name for name in COMPARISONS if any(fnmatchcase(name, each) for each in options.only)]
    if not names:
        raise SystemExit(f"No such comparison. They are: {', '.join(COMPARISONS)}.")
    print("| Measure | lakevet | Against | Ratio | Target | Met |\n" + "|---" * 6 + "|")
    is_met = True
    for name in names:
        runs = []
        try:
            for _ in range(options.runs or (3 if name == "visidata" else 1)):
                with tempfile.TemporaryDirectory() as folder:
                    trial = Trial(install, Path(folder), options.size == ["tiny"])
                    runs.append(list(COMPARISONS[name](trial)))
        except Failed as error:
            print(f"| {name} | | | | | FAILED, {error} |", flush=True)
            is_met = False
            continue
        for row in map(_medians, zip(*runs, strict=True)):
            print(_line(row), flush=True)
            is_met &= row.is_met
    print()
    return is_met
