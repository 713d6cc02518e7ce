"""Python values to and from the Thrift types that the connector uses."""

from datetime import date, datetime
from decimal import Decimal

from databricks.sql.thrift_api.TCLIService import ttypes as t

_TEXT = ("stringVal", t.TStringColumn, str, "")
_COLUMNS = {
    bool: (t.TTypeId.BOOLEAN_TYPE, "boolVal", t.TBoolColumn, bool, False),
    int: (t.TTypeId.BIGINT_TYPE, "i64Val", t.TI64Column, int, 0),
    float: (t.TTypeId.DOUBLE_TYPE, "doubleVal", t.TDoubleColumn, float, 0.0),
    bytes: (t.TTypeId.BINARY_TYPE, "binaryVal", t.TBinaryColumn, bytes, b""),
    Decimal: (t.TTypeId.DECIMAL_TYPE, *_TEXT),
    date: (t.TTypeId.DATE_TYPE, *_TEXT),
    datetime: (t.TTypeId.TIMESTAMP_TYPE, *_TEXT),
    str: (t.TTypeId.STRING_TYPE, *_TEXT),
}
_PARAMETERS = {
    **dict.fromkeys(["TINYINT", "SMALLINT", "INT", "BIGINT"], int),
    **dict.fromkeys(["FLOAT", "DOUBLE"], float),
    "DECIMAL": Decimal,
    "BOOLEAN": lambda text: text.lower() == "true",
    "DATE": date.fromisoformat,
    "TIMESTAMP": datetime.fromisoformat,
}


def encode(result):
    """A result's metadata and its one row set."""
    descriptions, columns = [], []
    for position, name in enumerate(result.columns):
        values = [row[position] for row in result.rows]
        type_id, field, column, convert, blank = _COLUMNS[_kind(values)]
        nulls = bytearray(len(values) // 8 + 1)
        for index, value in enumerate(values):
            nulls[index // 8] |= (value is None) << index % 8
        cells = [blank if value is None else convert(value) for value in values]
        columns.append(t.TColumn(**{field: column(cells, bytes(nulls))}))
        descriptions.append(t.TColumnDesc(name, _type(type_id), position + 1))
    metadata = t.TGetResultSetMetadataResp(
        status=t.TStatus(t.TStatusCode.SUCCESS_STATUS),
        schema=t.TTableSchema(descriptions),
        resultFormat=t.TSparkRowSetType.COLUMN_BASED_SET,
        lz4Compressed=False,
    )
    return metadata, t.TRowSet(startRowOffset=0, rows=[], columns=columns)


def _kind(values):
    kind = next((type(value) for value in values if value is not None), str)
    if kind is int and any(value and value.bit_length() > 63 for value in values):
        return Decimal
    return kind if kind in _COLUMNS else str


def _type(type_id):
    sizes = {"precision": t.TTypeQualifierValue(38), "scale": t.TTypeQualifierValue(18)}
    qualifiers = t.TTypeQualifiers(sizes) if type_id == t.TTypeId.DECIMAL_TYPE else None
    return t.TTypeDesc([t.TTypeEntry(t.TPrimitiveTypeEntry(type_id, qualifiers))])


def decode_parameters(parameters):
    def value(parameter):
        text = parameter.value and parameter.value.stringValue
        convert = _PARAMETERS.get(parameter.type.partition("(")[0], str)
        return None if text is None else convert(text)

    return {parameter.name: value(parameter) for parameter in parameters or []}
