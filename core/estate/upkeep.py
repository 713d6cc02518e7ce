"""What a table's files and history call for."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from ..sql.text import column_path, qualified
from ..warehouse.files import COMMITS_READ, Commit, Files, nested

MIB = 1 << 20
SMALL_FILE = 32 * MIB
WORTH_OPTIMIZING = 128 * MIB
FEW_FILES = 8
OPTIMIZE_EVERY, VACUUM_EVERY = timedelta(days=7), timedelta(days=30)
MOST_RUNS_A_DAY = 2
_WRITES = ("WRITE", "MERGE", "UPDATE", "DELETE", "STREAMING UPDATE", "COPY INTO", "RESTORE")
_REMOVALS = ("MERGE", "UPDATE", "DELETE", "OPTIMIZE", "REORG", "RESTORE", "TRUNCATE")


class Advice(NamedTuple):
    code: str
    text: str
    statement: str | None = None


def size_text(size: float) -> str:
    for power, unit in ((50, "PiB"), (40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")):
        if size >= 1 << power:
            return f"{size / (1 << power):,.1f} {unit}"
    return f"{size:.0f} B"


def optimizes(files: Files) -> list[Commit]:
    """Without auto compaction, which only merges what one write left."""
    return [
        each
        for each in files.history
        if each.operation == "OPTIMIZE" and str(each.parameters.get("auto")).lower() != "true"
    ]


def vacuums(files: Files) -> list[Commit]:
    return [
        each
        for each in files.history
        if each.operation == "VACUUM END"
        and each.parameters.get("status", "COMPLETED") == "COMPLETED"
    ]


def advise(table: str, files: Files, now: datetime) -> list[Advice]:
    count, size = files.number or 0, files.bytes or 0
    small = None
    if count >= FEW_FILES and size < SMALL_FILE * count:
        small = f"Its {count:,} files average {size_text(size / count)}."
    if files.is_predictive:
        text = f"{small} Predictive optimization is on, and compacts them when that pays."
        return [Advice("small_files", text)] if small else []
    return [*_on_optimize(table, files, small, now), *_on_vacuum(table, files, now)]


def _on_optimize(table: str, files: Files, small: str | None, now: datetime) -> Iterator[Advice]:
    count, size, runs = files.number or 0, files.bytes or 0, optimizes(files)
    # A clustered table refuses ZORDER, even if it once had one.
    z_order = nested(runs[0].parameters.get("zOrderBy")) if runs and not files.clustered_by else []
    statement = f"OPTIMIZE {qualified(table)}"
    if z_order and count >= FEW_FILES:
        paths = (name.split(".") for name in z_order)
        columns = (column_path(first, tuple(rest)) for first, *rest in paths)
        statement += f" ZORDER BY ({', '.join(columns)})"
    is_behind = not runs or any(map(_writes, _since(files, runs)))
    if small and is_behind:
        yield Advice("small_files", small, statement)
    elif small and files.partitioned_by:
        text = f"{small} OPTIMIZE cannot merge across partitions; liquid clustering would."
        yield Advice("small_partitions", text)
    elif is_behind and count > 1 and size > WORTH_OPTIMIZING:
        why = " New rows are not clustered until it runs." if files.clustered_by else ""
        if overdue := _overdue("OPTIMIZE", files, runs, now - OPTIMIZE_EVERY):
            yield Advice("optimize", overdue + why, statement)
    if z_order and count < FEW_FILES:
        yield Advice("needless_zorder", f"Z-ordering skips little in under {FEW_FILES} files.")
    if not files.clustered_by:  # clustering is incremental, and meant to run often
        yield from _too_often("OPTIMIZE", runs, now)


def _on_vacuum(table: str, files: Files, now: datetime) -> Iterator[Advice]:
    runs, due = vacuums(files), now - VACUUM_EVERY
    is_young = files.created_at is not None and files.created_at > due
    # A VACUUM spares what was removed shortly before it, and old commits may have expired.
    spared_from = runs[0].at - timedelta(days=7) if runs else None
    removed = any(_removes(c) for c in files.history if not spared_from or c.at > spared_from)
    is_unknown = not runs and bool(files.history) and files.history[-1].version > 0
    overdue = _overdue("VACUUM", files, runs, due)
    if overdue and not is_young and (removed or is_unknown):
        text = f"{overdue} It frees old files, and ends time travel to them."
        yield Advice("vacuum", text, f"VACUUM {qualified(table)}")
    yield from _too_often("VACUUM", runs, now)


def _since(files: Files, runs: list[Commit]) -> Iterator[Commit]:
    return takewhile(lambda commit: commit.version > runs[0].version, files.history)


def _writes(commit: Commit) -> bool:
    return commit.operation in _WRITES or commit.operation.endswith("AS SELECT")


def _removes(commit: Commit) -> bool:
    modes = {str(commit.parameters.get(key)).lower() for key in ("mode", "outputMode")}
    replaces = "REPLACE TABLE" in commit.operation or bool(modes & {"overwrite", "complete"})
    return commit.operation in _REMOVALS or (replaces and commit.version > 0)


def _overdue(what: str, files: Files, runs: list[Commit], due: datetime) -> str | None:
    if runs:
        return f"The last {what} was on {runs[0].at:%Y-%m-%d}." if runs[0].at < due else None
    if not files.history or files.history[-1].version == 0:
        return f"Its history has no {what}."
    cut = f" in its last {COMMITS_READ:,} commits" if len(files.history) >= COMMITS_READ else ""
    return f"Its history has no {what}{cut} since {files.history[-1].at:%Y-%m-%d}."


def _too_often(what: str, runs: list[Commit], now: datetime) -> Iterator[Advice]:
    if (times := sum(now - run.at < timedelta(days=1) for run in runs)) > MOST_RUNS_A_DAY:
        text = f"{what} ran {times:,} times in the last day, and once is usually enough."
        yield Advice(f"{what.lower()}_too_often", text)
