"""A column's type as a query gives it, in Spark and in DuckDB."""

from ...export.data_types import STRING, DataType
from ...sql.expectations import DUCKDB, Dialect

_IN_DUCKDB = {
    "string": "VARCHAR",
    "binary": "BLOB",
    "timestamp_ntz": "TIMESTAMP",
    "void": "INTEGER",
}


def computed(type_: DataType) -> DataType:
    """With no length of text, and no comments on its fields."""
    if type_.name in ("varchar", "char"):
        return STRING
    members = tuple((name, computed(member)) for name, member in type_.members)
    return type_._replace(members=members, comment=None)


def type_in(dialect: Dialect, type_: DataType) -> str:
    type_ = computed(type_)
    if dialect is not DUCKDB:
        return type_.sql()
    members = [
        f"{dialect.identifier(name)} " * bool(name) + type_in(dialect, member)
        for name, member in type_.members
    ]
    if members:
        return f"{members[0]}[]" if type_.name == "array" else f"{type_.name}({', '.join(members)})"
    if type_.name.startswith("interval"):
        return "INTERVAL"
    return _IN_DUCKDB.get(type_.name) or type_.sql()
