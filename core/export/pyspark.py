"""Python source with a `StructType` for each table, in the dictionary `SCHEMAS`."""

from ..documents import filled
from ..model.live import ColumnState, ObjectState
from ..model.target import Target
from .contents import Contents
from .data_types import STRING, DataType, column_type
from .described import real_tags

_NAMED_ALIKE = ("string", "boolean", "binary", "date", "timestamp", "float", "double", "decimal")
CLASSES = {
    **{name: f"{name.title()}Type" for name in (*_NAMED_ALIKE, "array", "map", "struct")},
    "variant": "VariantType",
    "varchar": "StringType",
    "char": "StringType",
    "tinyint": "ByteType",
    "smallint": "ShortType",
    "int": "IntegerType",
    "bigint": "LongType",
    "timestamp_ntz": "TimestampNTZType",
    "interval day to second": "DayTimeIntervalType",
    "interval year to month": "YearMonthIntervalType",
    "void": "NullType",
}
_START = '''"""Table schemas with their approved comments and tags, written by lakevet."""

from pyspark.sql import types as T

SCHEMAS = {}
TABLE_COMMENTS = {}
'''


def write(contents: Contents) -> None:
    with contents.output.open() as file:
        file.write(_START)
        for state, _ in contents.tables(typed=True, fields=True):
            fields = (f"    {_field(contents, state, each)},\n" for each in state.columns.values())
            file.write(f"\nSCHEMAS[{state.name!r}] = T.StructType([\n{''.join(fields)}])\n")
            if state.comment:
                file.write(f"TABLE_COMMENTS[{state.name!r}] = {state.comment!r}\n")
    contents.report.note(
        "A StructType holds no keys, no lengths of text and no tags of the table itself"
    )


def _field(contents: Contents, state: ObjectState, column: ColumnState) -> str:
    try:
        type_ = _source(column_type(state, column, contents.report))
    except KeyError:
        name = Target(state.name, column.name).label
        contents.report.note("pyspark has no class for their types, so these are strings", name)
        type_ = _source(STRING)
    metadata = filled(comment=column.comment, tags=real_tags(column, contents.review.settings.tags))
    extra = f", {metadata!r}" if metadata else ""
    return f"T.StructField({column.name!r}, {type_}, {column.nullable}{extra})"


def _inner_field(name: str, type_: DataType) -> str:
    extra = f", True, {filled(comment=type_.comment)!r}" if type_.comment else ""
    return f"T.StructField({name!r}, {_source(type_)}{extra})"


def _source(type_: DataType) -> str:
    if type_.name == "struct":
        fields = (_inner_field(name, member) for name, member in type_.members)
        arguments = [f"[{', '.join(fields)}]"]
    elif type_.name == "decimal":
        arguments = [str(int(size)) for size in type_.sizes]
    else:
        arguments = [_source(member) for _, member in type_.members]
    return f"T.{CLASSES[type_.name]}({', '.join(arguments)})"
