"""lakevet beside VisiData, on the same terminal and the same file. Linux only.

pip install -e '.[bench]' && python benchmarks/screen.py
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from generated import RARE_WORD, ROWS_PER_TABLE, table_name, write_catalog, write_comments
from terminal import Terminal

from lakevet.core.model.target import Target
from lakevet.core.review.refresh import refresh
from lakevet.core.workbench import Workbench

Figures = dict[str, float]
BIN = Path(sys.executable).parent
FIRST_ROW = "N0000000"
KEY_REPEAT_SECONDS = 1 / 30
LIVE_TABLES = 5_000

# What is measured: its label, our figure, VisiData's, the unit, and the most the ratio may be.
COMPARED = [
    ("First rows on screen", "first", "first", "s", 2.5),
    ("Whole import, flags included", "load", "load", "s", 2.5),
    ("Reopening, against its full load", "reopen", "load", "s", 0.1),
    ("Peak memory, all processes", "memory", "memory", "MB", 0.1),
    ("Key until the cursor has moved", "key", "key", "ms", 0.5),
    ("Text filter with its count, against regex select", "filter", "filter", "s", 0.25),
    ("Accept all, against select-all", "all", "all", "s", 2),
    ("Bytes sent with a key held down", "held", "held", "kB/s", 1.5),
]


def key_milliseconds(terminal: Terminal) -> float:
    """From `j` or `k` until the line that the cursor goes to has been redrawn."""
    first = next(y for y, line in enumerate(terminal.text.splitlines()) if FIRST_ROW in line)
    times = []
    for key, lines in [("j", range(1, 21)), ("k", range(19, -1, -1))]:
        for line in lines:
            terminal.rest(0.25)
            y, before = first + line, terminal.looks(first + line)
            pressed = terminal.type(key)
            times.append(terminal.until(lambda y=y, old=before: terminal.looks(y) != old) - pressed)
    return statistics.median(times) * 1000


def held_key_kilobytes(terminal: Terminal, seconds: int = 5) -> float:
    terminal.rest(0.5)
    before, started = terminal.received, time.perf_counter()
    for press in range(round(seconds / KEY_REPEAT_SECONDS)):
        time.sleep(max(0, started + press * KEY_REPEAT_SECONDS - time.perf_counter()))
        terminal.type("j")
    terminal.rest(0.5)
    return (terminal.received - before) / seconds / 1000


def timed(terminal: Terminal, keys: str, shown: str | Callable[[], object]) -> float:
    terminal.rest(0.5)
    pressed = terminal.type(keys)
    return terminal.until(shown) - pressed


def visidata(folder: Path, rows: int) -> Figures:
    with Terminal([str(BIN / "vd"), "--motd-url=", "comments.tsv"], folder) as terminal:

        def idle_with(status: str) -> Callable[[], object]:
            return lambda: (
                re.search(status, last := terminal.text.splitlines()[-1]) and "%" not in last
            )

        found = {"first": terminal.until(FIRST_ROW) - terminal.started}
        found["load"] = terminal.until(idle_with(f"{rows} rows")) - terminal.started
        terminal.rest(1)
        found |= {"key": key_milliseconds(terminal), "held": held_key_kilobytes(terminal)}
        terminal.type(f"llll|{RARE_WORD}")
        found["filter"] = timed(terminal, "\r", idle_with(rf"•{rows // 100}\b"))
        found["all"] = timed(terminal, "gs", idle_with(rf"•{rows}\b"))
        return found | {"memory": terminal.peak_megabytes}


def reopened(folder: Path, rows: int) -> Figures:
    with Terminal([str(BIN / "lakevet")], folder) as terminal:
        found = {"reopen": terminal.until(FIRST_ROW) - terminal.started}
        terminal.until(f"of {rows:,} decided")
        return found | {"key": key_milliseconds(terminal), "held": held_key_kilobytes(terminal)}


def lakevet(folder: Path, rows: int) -> Figures:
    for old in folder.glob("lakevet.db*"):
        old.unlink()
    with Terminal([str(BIN / "lakevet"), "review", "comments.tsv"], folder) as terminal:
        found = {"first": terminal.until(FIRST_ROW) - terminal.started}
        found["load"] = terminal.until(f"{rows:,} suggestions added") - terminal.started
        terminal.rest(4)
        terminal.type(f"/{RARE_WORD}")
        found["filter"] = timed(terminal, "\r", f"of {rows // 100:,} rows")
        timed(terminal, "\x1b", f"of {rows:,} rows")
        # A few of the random texts repeat themselves, and are held.
        found["all"] = timed(terminal, "A", r"Accept [\d,]+ rows")
        found["all"] += timed(terminal, "y", r"Accepted [\d,]+ rows")
        found["undo"] = timed(terminal, "u", r"Undid [\d,]+ rows")
        found["memory"] = terminal.peak_megabytes
    return found | reopened(folder, rows)


def with_live_state(folder: Path, rows: int) -> Figures:
    """On the review that `lakevet` left, after reading some of its tables from a catalog."""
    tables = min(LIVE_TABLES, rows // ROWS_PER_TABLE)
    with Workbench(folder / "lakevet.db", local=write_catalog(folder, tables)) as bench:
        refresh(bench.review, bench.warehouse(), (Target(table_name(n)) for n in range(tables)))
    again = [reopened(folder, rows) for _ in range(3)]
    found = medians(again)
    with Terminal([str(BIN / "lakevet")], folder) as terminal:
        terminal.until(f"of {rows:,} decided")
        found["group"] = timed(terminal, "b", "19 groups")
    run = {"cwd": folder, "check": True, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([BIN / "lakevet", "accept", "all"], **run)
    started = time.perf_counter()
    subprocess.run([BIN / "lakevet", "plan", "--unchecked"], **run)
    return found | {"plan": time.perf_counter() - started}


def medians(runs: list[Figures]) -> Figures:
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    rows = options.rows
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_comments(folder / "comments.tsv", rows // 10)
        tenth = medians([lakevet(folder, rows // 10) for _ in range(options.runs)])
        write_comments(folder / "comments.tsv", rows)
        pairs = [(lakevet(folder, rows), visidata(folder, rows)) for _ in range(options.runs)]
        ours, theirs = (medians(list(runs)) for runs in zip(*pairs, strict=True))
        live = with_live_state(folder, rows)

    print(
        f"| At {rows:,} rows | lakevet | VisiData | Ratio | Target | Against {rows // 10:,} rows |"
    )
    print("|---|---|---|---|---|---|")
    for label, our, their, unit, most in COMPARED:
        ratio, growth = ours[our] / theirs[their], ours[our] / tenth[our]
        print(
            f"| {label} | {ours[our]:.4g} {unit} | {theirs[their]:.4g} {unit} | {ratio:.2f}× "
            f"| {most}×{'' if ratio <= most else ', missed'} | {growth:.1f}× |"
        )
    print(
        f"\nUndoing that accept: {ours['undo']:.2f} s. With live state for {LIVE_TABLES:,} tables:"
    )
    for label, our, base in [
        ("Key", "key", "key"),
        ("Reopening", "reopen", "reopen"),
        ("Grouping, against the import", "group", "load"),
        ("`plan`, against the import", "plan", "load"),
    ]:
        print(f"- {label}: {live[our]:.3g}, {live[our] / ours[base]:.2f}×")


if __name__ == "__main__":
    main()
