"""What a script's statements say, beside the DDL. Names are still as they were written."""

import msgspec

from ....errors import LakevetError
from ....metric.statements import Defining
from ....sql.ddl import Ddl


class Use(msgspec.Struct):
    """Where short names lead from here on. None leaves a part as it is."""

    catalog: str | None = None
    schemas: list[str] | None = None
    default_schema: str | None = None
    """Where the dialect goes on entering a catalog."""
    doubt: str | None = None
    """Why nobody can tell where they lead."""


class Connect(msgspec.Struct):
    """psql moves to another database."""

    database: str


class Created(msgspec.Struct):
    name: str


class PassedOver(msgspec.Struct):
    """Something that could be metadata, and that lakevet does not read."""

    what: str


Said = Ddl | Defining | Use | Connect | Created | PassedOver | LakevetError
Statement = list[Said]
"""Empty for one that is not about metadata."""
