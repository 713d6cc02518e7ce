"""dbxmetagen's `genie_spaces`."""

from collections.abc import Iterable
from contextlib import suppress

from ....assets import space
from ....assets.common import GENIE_SPACE, Document, name_for, shaped, without
from ....errors import LakevetError
from ....kinds import KINDS
from ....model.live import ObjectState
from ....model.sensitivity import is_sensitive
from ....model.source import Item, Skipped
from ....model.suggestion import Suggestion
from ....model.target import Target
from ....targets.assets import SPACES
from ....targets.read import COLUMN_TAGS, read_tables
from ....warehouse.base import Warehouse
from ..targets import Tables
from .base import DBXMETAGEN, Header, Layout, RowReader
from .metrics import stored_json

_NOT_CURRENT = Skipped("superseded or deleted Genie space")


def _spaces(header: Header, tables: Tables) -> RowReader:
    pick = header.pick("spaceid", "title", "configjson", "status", "deletedat")
    kind, remote = KINDS["genie"], tables.remote

    def read(cells: list[str]) -> Iterable[Item]:
        nonlocal remote
        id_, title, text, status, deleted, _ = (
            "" if cell.lower() == "null" else cell.strip() for cell in pick(cells)
        )
        if deleted or status.lower() not in ("", "active"):
            return (_NOT_CURRENT,)
        if not (name := name_for(id_ or title)):
            raise LakevetError("The row has no space_id and no title.")
        try:
            stored, remark = stored_json(text)
        except LakevetError as error:
            raise LakevetError("The row's config_json is not valid JSON.") from error
        body = shaped(kind.noun, lambda: _with_valid_ids(space.document(stored)))
        value = tables.options.map_value(kind.name, kind.normalise({"title": title} | body))
        try:
            warehouse = remote.warehouse() if remote else None
        except LakevetError:  # the import reports it, and what is sensitive is held later
            warehouse = remote = None
        if warehouse:
            value = kind.normalise(_completed(value, id_, warehouse, tables))
        return (
            Suggestion(kind.name, Target(name, object=GENIE_SPACE), value, evidence=remark or None),
        )

    return read


def _with_valid_ids(document: Document) -> Document:
    """Some of dbxmetagen's have 24 digits, which Databricks refuses. Those get new ones."""
    for section in document.keys() & space.SECTIONS.keys():
        document[section] = [
            each if space.ID.fullmatch(each.get("id", "")) else without(each, "id")
            for each in space.entries(document, section)
        ]
    return document


def _completed(value: Document, id_: str, warehouse: Warehouse, tables: Tables) -> Document:
    """With tagged columns hidden, and the space's description, which the table does not hold."""
    names = [space.table_of(each) for each in space.entries(value, "tables")]
    states = read_tables(warehouse, [n for n in names if n.count(".") == 2], [COLUMN_TAGS])
    tagged = {
        state.name: [
            column.name
            for column in state.columns.values()
            if is_sensitive(column.tags, tables.options.tags)
        ]
        for state in states
        if isinstance(state, ObjectState)
    }
    value = space.hiding(value, lambda table: tagged.get(table, []))
    if id_ and warehouse.id:
        with suppress(LakevetError):  # it is not in this workspace
            value["description"] = SPACES.read(warehouse, id_)["definition"].get("description", "")
    return value


GENIE_SPACES = Layout(DBXMETAGEN, lambda header: header.has("spaceid", "configjson"), _spaces)
