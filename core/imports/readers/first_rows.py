"""The top of a sheet whose header lakevet does not know, for a person to explain."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...errors import LakevetError
from ...model.source import Problem
from .files import InputFile
from .grid import header_names, read_sheets
from .layouts.meanings import meanings_of, what_is_lacking
from .options import ReadOptions

ROWS = 4


class FirstRows(NamedTuple):
    header: list[str]
    rows: list[list[str]]

    def guesses(self) -> dict[str, str]:
        """The header, as written, for each meaning that lakevet can tell."""
        names = header_names(self.header)
        written = dict(zip(names, self.header, strict=True))
        return {meaning: written[name] for meaning, name in meanings_of(names, {}).items()}

    def explained(self, options: ReadOptions, said: dict[str, str]) -> ReadOptions:
        """The options with these headers. What is said for the table may be its name instead."""
        names, said = header_names(self.header), {m: h for m, h in said.items() if h.strip()}
        unknown = {m for m, header in said.items() if header_names([header])[0] not in names}
        if "table" in unknown:
            options = replace(options, table=said.pop("table").strip())
        if wrong := sorted(unknown - {"table"}):
            raise LakevetError(f"The file has no header {said[wrong[0]]!r}.")
        if lacking := what_is_lacking(said):
            raise LakevetError(f"Say which header has the {' and the '.join(lacking)}.")
        return replace(options, columns=said)


def first_rows(path: Path, encoding: str | None) -> FirstRows | None:
    """The header is taken to be the first row with two cells filled."""
    for sheet in read_sheets(InputFile(path, encoding), lambda names: sum(map(bool, names)) > 1):
        if sheet.header:
            rows = (row[1] for row in sheet.rows if not isinstance(row, Problem) and any(row[1]))
            return FirstRows(sheet.header, list(islice(rows, ROWS)))
    return None
