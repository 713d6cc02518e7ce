"""A TSV, CSV or workbook as sheets of numbered rows, whatever its encoding and separator.

for sheet in read_sheets(InputFile(path), lambda names: "decision" in names):
    for row in sheet.rows:  # a `Problem`, or (number, cells)
"""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from ...model.source import Problem
from .delimited import DelimitedRows, Row, split_line
from .files import InputFile
from .limits import MAX_TITLE_ROWS

SEPARATORS = "\t,;|"
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DEFAULT_SHEET = re.compile(r"(?i)(?:sheet|tabelle|feuil|feuille|hoja|foglio|blad|planilha) ?1?")

IsHeader = Callable[[list[str]], bool]
"""Judges a row by its `header_names`."""


class Sheet(NamedTuple):
    name: str
    """`run1.tsv`, or `run1.xlsx[Sheet1]`."""
    header: list[str]
    """As written; empty if no row passed for one."""
    rows: Iterator[Row | Problem]
    """All that follows the header, blank rows too. Every line break in a cell is a line feed."""
    title: str = ""
    """Its own name, or its file's where nobody has named it."""

    def place(self, number: int) -> str:
        return f"{self.name}:{number}"


def header_names(cells: list[str]) -> list[str]:
    """Without case, spacing or punctuation: `Column Name` and `column_name` are `columnname`."""
    return [re.sub(r"[\W_]+", "", cell[:200].casefold()) for cell in cells]


def read_sheets(file: InputFile, is_header: IsHeader) -> Iterator[Sheet]:
    """A text file is one sheet. The content tells which it is, as names are often wrong."""
    if _is_workbook(file):
        from .workbook import workbook_rows

        for name, rows in workbook_rows(file):
            titles = zip(range(MAX_TITLE_ROWS), rows, strict=False)
            headers = (cells for _, (_, cells) in titles if is_header(header_names(cells)))
            title = file.path.stem if _DEFAULT_SHEET.fullmatch(name) else name
            yield Sheet(f"{file.name}[{name}]", next(headers, []), rows, title)
    else:
        yield _text_sheet(file, is_header)


def _is_workbook(file: InputFile) -> bool:
    if not file.path.is_file():
        return False
    with file.open() as stream:
        return stream.read(4) in WORKBOOK_SIGNATURES


def _text_sheet(file: InputFile, is_header: IsHeader) -> Sheet:
    blocks, number = file.line_blocks(), 0
    for lines in blocks:
        for index, line in enumerate(lines):
            number += 1
            if number > MAX_TITLE_ROWS:
                return Sheet(file.name, [], iter(()))
            for separator in sorted(SEPARATORS, key=line.count, reverse=True):
                header = split_line(line, separator)
                if is_header(header_names(header)):
                    padded = 0 < line.count(separator) == line.count(f"{separator} ")
                    rows = DelimitedRows(file.name, separator, len(header), padded)
                    rest = chain([lines[index + 1 :]], blocks)
                    return Sheet(file.name, header, rows.read(rest, number + 1), file.path.stem)
    return Sheet(file.name, [], iter(()))
