"""What a layout is: a test of a header, and a way to read the rows under it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from ....errors import LakevetError
from ....kinds import KINDS
from ....model.source import Item, Remark, Skipped
from ..cells import is_formula_error, is_retyped_date
from ..files import Unreadable
from ..grid import Sheet, header_names
from ..targets import Tables

DBXMETAGEN = "dbxmetagen"
EMPTY = Skipped("empty value")
DESCRIPTION = (
    "comment|description|columndescription|columncomment|fielddescription|attributedescription"
    "|businessdescription|businessdefinition|definition|comments|desc|columndesc|remarks|meaning"
)
COLUMN = (
    "columnname|column|physicalcolumnname|fieldname|field|attributename|attribute|colname|col"
    "|variablename|variable|dataelementname|dataelement|elementname"
)

RowReader = Callable[[list[str]], Iterable[Item]]
"""One row to what it suggests. Raising `LakevetError` makes the row a `Problem`."""


class Header:
    """Columns are asked for in `header_names` form; `a|b` is the first of those that is there."""

    def __init__(self, sheet: Sheet, given: Mapping[str, str]) -> None:
        self.source, self.title, self.written = sheet.name, sheet.title, sheet.header
        self.names = header_names(sheet.header)
        self.given = given
        """What `--columns` says: a header for each meaning."""
        self.remarks: list[Remark] = []
        self.at_end: Callable[[], Iterable[Item]] = tuple
        """A reader sets this if it has more to give once the rows are read."""
        self.picked: set[str | None] = set()

    def has(self, *columns: str) -> bool:
        return all(self._find(column) for column in columns)

    def pick(self, *columns: str) -> Callable[[list[str]], Sequence[str]]:
        """Takes those cells from a row. Rows end in a spare "", which stands for absent ones."""
        names = [self._find(column) for column in columns]
        self.picked.update(names)
        if twice := next((name for name in names if name and self.names.count(name) > 1), None):
            raise Unreadable(f"{self.source} has two columns called {twice}. Delete one.")
        return itemgetter(*(self.names.index(name) if name else -1 for name in names), -1)

    def _find(self, column: str) -> str | None:
        return next((name for name in column.split("|") if name in self.names), None)


class Layout(NamedTuple):
    generator: str
    matches: Callable[[Header], bool]
    reader: Callable[[Header, Tables], RowReader]
    last_wins: bool = False
    """Only the newest row for a target and kind counts."""


def comment_text(cell: str) -> str:
    if is_formula_error(cell):
        raise LakevetError(
            f"The comment is {cell}: a spreadsheet took it for a formula. Type it again as text."
        )
    if is_retyped_date(cell):
        raise LakevetError(
            f"The comment is the date {cell}: a spreadsheet changed it. Type it again as text."
        )
    return KINDS["comment"].normalise(str(cell))
