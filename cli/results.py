"""Printing rows from many tables: as a table, as CSV, or as JSON Lines."""

import csv
import math
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, nullcontext
from typing import Any

from ..core.display import visible
from ..core.estate.union import Header, TableResult, Union, union
from ..core.progress import Progress, silent
from .output import progress_bar, show_json, show_table

FORMATS = ("table", "csv", "json")
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def print_results(
    produce: Callable[[Progress], Generator[TableResult, None, None]], format_: str
) -> None:
    """JSON streams, since each line names its own columns. The others wait for the header."""
    streams = format_ == "json"
    # A bar and streaming rows cannot share a terminal.
    bar = nullcontext(silent) if streams and sys.stdout.isatty() else progress_bar()
    with bar as progress, closing(produce(progress)) as results:
        if streams:
            header = Header()
            return _print_json(record for each in results for record in header.records(each))
        whole = union(results)
    return print_union(whole, format_)


def print_union(whole: Union, format_: str) -> None:
    columns, rows = whole
    if format_ == "json":
        _print_json(dict(zip(columns, row, strict=True)) for row in rows)
    elif format_ == "csv":
        csv.writer(sys.stdout).writerows(map(_csv_cell, row) for row in (columns, *rows))
    elif rows:
        show_table(columns, (["NULL" if v is None else _plain(v) for v in row] for row in rows))


def _print_json(records: Iterable[dict[str, Any]]) -> None:
    for record in records:
        show_json({name: _plain(value) for name, value in record.items()})


def _plain(value: Any) -> Any:
    """Bytes as hexadecimal, and the floats that JSON lacks as text."""
    if isinstance(value, bytes | bytearray):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _csv_cell(value: Any) -> Any:
    if not isinstance(value, str):
        return _plain(value)
    # A spreadsheet skips leading blanks before it looks for a formula.
    text = f"'{value}" if value.lstrip().startswith(_STARTS_A_FORMULA) else value
    return visible(text, keep_lines=True) if sys.stdout.isatty() else text
