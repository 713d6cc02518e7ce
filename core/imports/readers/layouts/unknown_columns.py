"""Columns that no layout reads, where ignoring one would change what a row means."""

from collections.abc import Iterable, Iterator

from ....model.source import Item, Remark
from ..files import UnclearHeader
from .base import COLUMN, DESCRIPTION, Header, RowReader
from .meanings import meanings_of

_DESCRIPTIONS = frozenset(DESCRIPTION.split("|"))
_TELLS_TARGET = frozenset(f"{COLUMN}|level|ddltype|ddl|srccolumn".split("|"))
_CAN_BE_A_COLUMNS = _DESCRIPTIONS | {"classification", "type", "columncontent"}
_SAID_OF_EITHER = ("description", "pii", "classification", "tag")
_NO_COLUMNS = "haspii|hasphi|schemaowner|volumeowner"
_WORDS = """
    owner dataowner businessowner steward datasteward team contact source sourcesystem system
    objecttype type kind format rows rowcount size layer domain subdomain subjectarea tags status
    notes note version frequency refresh retention classification sensitivity confidence reasoning
    created createdat createdby updated updatedat updatedby lastupdated lastaltered modified
    catalog schema database tablename tableshortname tabletype tableowner
    isinsertableinto commitaction lastalteredby datasourceformat storagesubdirectory storagepath"""
_ABOUT_TABLES = _DESCRIPTIONS | frozenset(_WORDS.split())


def guarded(read: RowReader, header: Header, names: list[str], written: list[str]) -> RowReader:
    """With no header for columns, every text goes to a table. That must not be a mistake."""
    picked = header.picked
    meanings = meanings_of(names, header.given)
    if "column" in meanings or header.given.keys() & set(_SAID_OF_EITHER):
        return read
    said = [meaning for meaning in _SAID_OF_EITHER if meanings.get(meaning, "?") in picked]
    if picked & _TELLS_TARGET or header.has(_NO_COLUMNS):
        return read
    if not (said or picked & _CAN_BE_A_COLUMNS):
        return read
    unknown = [
        index
        for index, name in enumerate(names)
        if name not in picked and name not in _ABOUT_TABLES
    ]

    def read_with_care(cells: list[str]) -> Iterable[Item]:
        items = read(cells)
        for index in unknown:
            if any(map(str.isalpha, cells[index])):
                label = repr(written[index][:60]) if names[index] else f"of column {index + 1}"
                raise UnclearHeader(
                    f"{header.source} has no header for column names, and lakevet does not know "
                    f"the header {label}. If it holds column names, pass --columns "
                    "column=HEADER, or call it `column`. If the rows describe tables, pass "
                    f"--columns {said[0] if said else 'description'}=HEADER."
                )
        return items

    return read_with_care if unknown else read


def unread_descriptions(header: Header, names: list[str], written: list[str]) -> Iterator[Remark]:
    """Of several columns that could be the description, only one is read."""
    texts = {name: written[n].strip() for n, name in enumerate(names) if name in _DESCRIPTIONS}
    read = next((texts[name] for name in texts if name in header.picked), None)
    for name, label in texts.items():
        if read and name not in header.picked:
            yield Remark(f"Comments were read from {read!r}, and {label!r} was left out.")
