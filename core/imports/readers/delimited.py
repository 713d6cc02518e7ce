"""Lines of TSV or CSV as numbered rows. A stray quote costs its own row and no other."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain

from ...model.source import Problem
from .files import Unreadable
from .limits import MAX_CELL_CHARACTERS

Row = tuple[int, list[str]]
"""The line or row number that a person would look for, and the cells."""

_STRAY_QUOTE = (
    'A cell starts with a quote (") that is not closed at its end. '
    "Put the whole cell in quotes and double the quotes inside it."
)
_LONG_CELL = f"A cell has more than {MAX_CELL_CHARACTERS:,} characters, or an unclosed quote."

csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))


def split_line(line: str, separator: str) -> list[str]:
    """One line's cells, forgiving its quotes."""
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


class DelimitedRows:
    def __init__(self, name: str, separator: str, width: int, padded: bool) -> None:
        """`padded` files have a space after each separator."""
        self._name = name
        self._separator = separator
        self._width = width
        self._padded = padded

    def read(self, blocks: Iterable[list[str]], first: int) -> Iterator[Row | Problem]:
        """The rows of these lines, of which the first has the number `first`."""
        return chain.from_iterable(self._batches(blocks, first))

    def _batches(
        self, blocks: Iterable[list[str]], first: int
    ) -> Iterator[Iterable[Row | Problem]]:
        waiting: list[str] = []
        for block in blocks:
            lines = waiting + block
            if rows := self._one_a_line(lines):
                batch, waiting = enumerate(rows, first), []
            else:
                batch, waiting = self._with_care(lines, first, more=True)
            yield batch
            first += len(lines) - len(waiting)
        yield self._with_care(waiting, first, more=False)[0]

    def _reader(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(
            lines, delimiter=self._separator, skipinitialspace=self._padded, strict=True
        )

    def _one_a_line(self, lines: list[str]) -> list[list[str]] | None:
        """The usual case, in which no Python runs per row."""
        try:
            rows = list(self._reader(lines))
        except csv.Error:
            return None
        return rows if len(rows) == len(lines) else None

    def _with_care(
        self, lines: list[str], first: int, *, more: bool
    ) -> tuple[list[Row | Problem], list[str]]:
        """The rows, and the lines of a last row that the next block may finish."""
        rows: list[Row | Problem] = []
        start = end = 0

        def feed() -> Iterator[str]:
            nonlocal end
            while end < len(lines):
                end += 1
                yield lines[end - 1] + "\n"

        while start < len(lines):
            try:
                cells = next(self._reader(feed()))
                fault = _STRAY_QUOTE if self._swallows(lines[start:end]) else None
            except csv.Error as error:
                if more and "end of data" in str(error):
                    break
                cells, fault = [], _LONG_CELL if "limit" in str(error) else _STRAY_QUOTE
                if fault is _LONG_CELL and not self._are_rows(lines[start + 1 : end]):
                    raise Unreadable(
                        f"{self._name}, line {first + start}, starts a cell of more than "
                        f"{MAX_CELL_CHARACTERS:,} characters, which is the limit."
                    ) from error
            if fault:
                rows.append(Problem(f"{self._name}:{first + start}", fault))
                end = start + 1
            else:
                rows.append((first + start, cells))
            start = end
        return rows, lines[start:]

    def _swallows(self, lines: list[str]) -> bool:
        """Whether a row of several lines is really several rows, joined by two stray quotes."""
        if len(lines) == 1 or self._width == 1:
            return False
        return lines[0].count(self._separator) >= self._width - 1 and any(
            map(self._is_whole_row, lines[1:])
        )

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether what follows an open quote can be read on. A cell's own lines cannot."""
        filled = [line for line in lines if line.strip()]
        return 2 * sum(map(self._is_whole_row, filled)) >= len(filled)

    def _is_whole_row(self, line: str) -> bool:
        # In prose a space follows a comma or a semicolon; between cells it does not.
        if self._separator != "\t" and not self._padded:
            line = line.replace(f"{self._separator} ", " ")
        return len(split_line(line, self._separator)) == self._width
