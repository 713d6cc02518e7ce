"""Short names, completed by what the script has said so far, and else by the options."""

import re

from ....errors import LakevetError
from ....model.names import object_name
from ....model.target import TABLE, Target
from ..targets import Tables
from .said import Connect, Use

_VARIABLE = re.compile(r"\$?\{.*\}")


class Names:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._catalog = self._database = self._first_database = ""
        self._schemas: list[str] = []
        self._doubt: str | None = None
        self._created: set[tuple[str, str]] = set()

    def follow(self, move: Use | Connect) -> None:
        if isinstance(move, Connect):
            self._database, self._schemas = move.database, []
            return
        if move.doubt or move.catalog:
            self._doubt = move.doubt
        self._catalog = move.catalog or self._catalog
        if move.schemas is not None:
            self._schemas = move.schemas
        if move.default_schema and not self._tables.options.schema:
            self._schemas = [move.default_schema]

    def created(self, name: str) -> None:
        """Which tables exist decides between the schemas of a search path."""
        *above, table = name.split(".")
        self._created.add(((above or self._schemas or [""])[-1 if above else 0], table))

    def table(self, name: str) -> str:
        if name.count(".") >= 2:
            return _settled(self._tables.named(name))
        holding = (schema for schema in self._schemas if (schema, name) in self._created)
        schema = next(holding, self._schemas[0] if self._schemas else "")
        return _settled(self._tables.named(name, schema, self._current_catalog()))

    def target(self, written: Target) -> Target:
        name, object_ = written.name, written.object
        if object_ in (TABLE, "volume"):
            stored = self.table(name)
            return written if stored == name else written.renamed(stored)
        if object_ == "schema" and "." not in name:
            found = self._tables.schema(name, self._current_catalog())
        else:
            found = self._tables.options.map_target(written)
        depth = 1 if object_ == "catalog" else 2
        return found.renamed(object_name(_settled(found.name), object_, depth))

    def _current_catalog(self) -> str:
        if self._doubt:
            raise LakevetError(f"The name is short, and where it leads is unsure. {self._doubt}")
        # `--catalog` stands for one database, or two databases' tables would fall together.
        self._first_database = self._first_database or self._database
        is_named = self._tables.options.catalog and self._database == self._first_database
        return self._catalog or ("" if is_named else self._database)


def _settled(name: str) -> str:
    if "{" in name and (variable := _VARIABLE.search(name)):
        raise LakevetError(
            f"The name {name[:300]!r} holds a variable, {variable[0][:100]}. Write its value in, "
            "or give a catalog's with --map-catalog and a schema's with --map-schema."
        )
    return name
