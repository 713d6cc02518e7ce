"""An object is named by one lowercase string, as `catalog.schema.table`; no part holds a dot."""

import hashlib
import json
import re
from functools import lru_cache

from ..errors import LakevetError

MAX_NAME_LENGTH = 255
_FORBIDDEN = re.compile(r"[\s/\x00-\x1f\x7f]|\$\{")


@lru_cache(maxsize=4096)
def table_name(text: str) -> str:
    return object_name(text, "table", 3)


def object_name(text: str, object_: str, depth: int) -> str:
    """The stored form of a name as people write it: any case, with or without backticks."""
    parts = [_unquoted(part.strip()).lower() for part in text.split(".")]
    if len(parts) != depth or not all(parts):
        form = ".".join([*("catalog", "schema")[: depth - 1], object_])
        raise LakevetError(f"{text[:300]!r} is not a {object_} name of the form {form}.")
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


def is_hive(name: str) -> bool:
    """Whether the object is outside Unity Catalog, with no tags, keys or `information_schema`."""
    return catalog_of(name) == "hive_metastore"


def constraint_name(prefix: str, table: str, columns: list[str]) -> str:
    """Names are unique per schema; the hash tells `a_b`.`c` from `a`.`b_c`, on every run."""
    folded = [column.lower() for column in columns]
    digest = hashlib.sha256(json.dumps([table, sorted(folded)]).encode()).hexdigest()[:8]
    words = [prefix, short_name(table), *(folded if prefix == "fk" else [])]
    return f"{re.sub(r'[^a-z0-9]+', '_', '_'.join(words))[:200]}_{digest}"
