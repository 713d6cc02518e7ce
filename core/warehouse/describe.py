"""One table by `DESCRIBE … AS JSON`, which the throttle on `information_schema` does not cover."""

from typing import Any

import msgspec

from ..sql.text import qualified
from .base import Uncertain, Warehouse

SECONDS = 60
STEPS = {"element_type": "element", "key_type": "key", "value_type": "value"}
"""How a path leads into an array or a map, by the key that describes what is there."""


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
    provider: str | None = None
    partition_columns: list[str] = []
    view_text: str | None = None
    view_catalog_and_namespace: str | None = None
    """What completes the short names in `view_text`."""


def fields_of(type_: dict[str, Any]) -> list[Field]:
    """What lies one step inside a described type."""
    own = [
        Field(each["name"], each["type"], each.get("nullable", True), each.get("comment"))
        for each in type_.get("fields", ())
    ]
    return own + [Field(step, type_[key]) for key, step in STEPS.items() if key in type_]


def describe_table(warehouse: Warehouse, table: str) -> Described:
    result = warehouse.query_within(SECONDS, f"DESCRIBE TABLE EXTENDED {qualified(table)} AS JSON")
    try:
        return msgspec.json.decode(result.rows[0][0], type=Described)
    except (IndexError, TypeError, msgspec.DecodeError) as error:
        raise Uncertain(f"The description of {table} could not be read.") from error
