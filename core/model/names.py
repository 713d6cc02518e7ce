"""A table is named by one lowercase string, `catalog.schema.table`; no part can hold a dot."""

import re
from functools import lru_cache

from ..errors import LakevetError

MAX_NAME_LENGTH = 255
_FORBIDDEN = re.compile(r"[\s/\x00-\x1f\x7f]|\$\{")


@lru_cache(maxsize=4096)
def table_name(text: str) -> str:
    """The stored form of a name as people write it: any case, with or without backticks."""
    parts = [_unquoted(part.strip()).lower() for part in text.split(".")]
    if len(parts) != 3 or not all(parts):
        raise LakevetError(f"{text[:300]!r} is not a table name of the form catalog.schema.table.")
    if problem := name_problem(name := ".".join(parts)):
        raise LakevetError(problem)
    return name


@lru_cache(maxsize=4096)
def name_problem(table: str) -> str | None:
    """Why Unity Catalog could have no such table. A DuckDB file can."""
    if _FORBIDDEN.search(table) or max(map(len, table.split("."))) > MAX_NAME_LENGTH:
        return (
            f"{table[:300]!r} cannot be a table name: a part has at most {MAX_NAME_LENGTH} "
            "characters, and no space, slash or ${."
        )
    return None


def _unquoted(part: str) -> str:
    if len(part) > 1 and part[0] == part[-1] == "`":
        return part[1:-1].replace("``", "`")
    return part


def catalog_of(table: str) -> str:
    return table.partition(".")[0]


def schema_of(table: str) -> str:
    """`catalog.schema`."""
    return table.rpartition(".")[0]


def short_name(table: str) -> str:
    return table.rpartition(".")[2]


def target_name(table: str, column: str | None) -> str:
    """For people to read; a column can hold dots, so this is never parsed again."""
    return table if column is None else f"{table}.{column}"
