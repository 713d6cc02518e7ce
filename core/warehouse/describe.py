"""One table by `DESCRIBE … AS JSON`, which the throttle on `information_schema` does not cover."""

from typing import Any

import msgspec

from ..sql.text import qualified
from .base import Uncertain, Warehouse

SECONDS = 60


class Field(msgspec.Struct):
    name: str
    type: dict[str, Any] = {}
    nullable: bool = True
    comment: str | None = None


class Described(msgspec.Struct):
    type: str = "MANAGED"
    owner: str | None = None
    comment: str | None = None
    columns: list[Field] = []
    view_text: str | None = None
    view_catalog_and_namespace: str | None = None
    """What completes the short names in `view_text`."""


def describe_table(warehouse: Warehouse, table: str) -> Described:
    result = warehouse.query_within(SECONDS, f"DESCRIBE TABLE EXTENDED {qualified(table)} AS JSON")
    try:
        return msgspec.json.decode(result.rows[0][0], type=Described)
    except (IndexError, TypeError, msgspec.DecodeError) as error:
        raise Uncertain(f"The description of {table} could not be read.") from error
