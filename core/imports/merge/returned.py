"""Telling a returned sheet from other files, and reading its lines."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ...errors import LakevetError
from ...model.source import Problem
from ...sheet.ticket import read_ticket
from ..readers.files import BLOCK_BYTES, InputFile
from ..readers.grid import WORKBOOK_SIGNATURES, Sheet, header_names, read_sheets


class Answer(NamedTuple):
    """One line's cells; None for a column that was deleted."""

    place: str
    id: str
    table: str | None
    column: str | None
    suggested: str | None
    decision: str | None
    value: str | None
    reason: str | None

    @property
    def is_filled_in(self) -> bool:
        return bool((self.decision or "").strip() or (self.reason or "").strip())


_COLUMNS = Answer._fields[1:]
_SHOWN = {"kind", "current", "suggested", "flags", "decision", "value", "reason"}
_OUR_WORD = re.compile(rb"decision|suggested", re.IGNORECASE)
_LINES_PEEKED = 100
_PARTS_PEEKED = 50
_BYTES_PEEKED = 1 << 20


def _has_our_columns(names: list[str]) -> bool:
    return "suggested" in names and len(_SHOWN.intersection(names)) > 3


def _is_header(names: list[str]) -> bool:
    return _has_our_columns(names) or ("id" in names and ("decision" in names or "value" in names))


def open_returned(path: Path, encoding: str | None = None) -> "Returned | None":
    """None if the file is anything else, or cannot be read."""
    file = InputFile(path, encoding)
    try:
        sheets = _our_sheets(file) if _is_worth_reading(file) else iter(())
        first = next(sheets, None)
    except LakevetError:
        return None
    return first and Returned(file, chain([first], sheets))


def _is_worth_reading(file: InputFile) -> bool:
    """The screen waits for a plain file's first rows, so that is spared being read twice."""
    with file.open() as stream:
        start = stream.read(BLOCK_BYTES)
        if not start.startswith(WORKBOOK_SIGNATURES):
            return _OUR_WORD.search(start.replace(b"\0", b"")) is not None
        import zipfile
        import zlib

        try:
            archive = zipfile.ZipFile(stream)
            parts = [name for name in archive.namelist() if name.endswith(".xml")]
            starts = (archive.open(name).read(_BYTES_PEEKED) for name in parts)
            return len(parts) > _PARTS_PEEKED or any(map(_OUR_WORD.search, starts))
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            return True


def _our_sheets(file: InputFile) -> Iterator[Sheet]:
    """A dictionary may have an `id` and a `decision` too, but not ids like ours."""
    for sheet in read_sheets(file, _is_header):
        first = list(islice(sheet.rows, _LINES_PEEKED)) if sheet.header else []
        cells = (cell for row in first if not isinstance(row, Problem) for cell in row[1])
        if _has_our_columns(header_names(sheet.header)) or any(map(read_ticket, cells)):
            yield sheet._replace(rows=chain(first, sheet.rows))


class Returned(NamedTuple):
    file: InputFile
    sheets: Iterator[Sheet]

    def answers(self) -> Iterator[Answer | Problem]:
        return chain.from_iterable(map(_answers, self.sheets))


def _answers(sheet: Sheet) -> Iterator[Answer | Problem]:
    names = header_names(sheet.header)
    if "id" not in names:
        raise LakevetError(
            f"{sheet.name} has lost its id column, which ties each row to the review. "
            "Copy the answers into a new export."
        )
    if twice := next((name for name in _COLUMNS if names.count(name) > 1), None):
        raise LakevetError(f"{sheet.name} has two columns called {twice}. Delete one.")
    positions = [names.index(name) if name in names else None for name in _COLUMNS]
    for row in sheet.rows:
        if isinstance(row, Problem):
            yield row
            continue
        number, cells = row
        if any(map(str.strip, cells[len(names) :])):
            why = "The row has more cells than the header. Put quotes around a cell that was split."
            yield Problem(sheet.place(number), why)
            continue
        cells += [""] * (len(names) - len(cells))
        id_, *rest = (None if at is None else cells[at] for at in positions)
        if header_names([id_ or ""]) != ["id"] and any(map(str.strip, cells)):
            yield Answer(sheet.place(number), id_ or "", *rest)
