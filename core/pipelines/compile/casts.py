"""From a raw table of strings to typed rows, with what does not cast set aside."""

from ...export.create import NEEDS_COLUMN_MAPPING
from ...export.data_types import INTEGER_BITS, STRING, DataType
from ...sql.text import identifier, literal
from .tables import Column, Table, listed

_TEXTS = ("string", "varchar", "char")
_NUMBERS = (*INTEGER_BITS, "decimal", "float", "double")
_CAST = (*_NUMBERS, "boolean", "date", "timestamp", "timestamp_ntz")
# Spark's casts forgive more: they drop what follows a date, and an NTZ's zone, and they take a
# year alone for its first day and a time alone for today's.
_DAY = "^[+-]?[0-9]{4,}-[0-9][0-9]?-[0-9][0-9]?"
_WHOLE = {
    "date": f"{_DAY}([ T]0[0:.]*(Z|[+]00:?00)?)?$",
    "timestamp": f"{_DAY}([ T].*)?$",
    "timestamp_ntz": f"{_DAY}([ T][0-9:.]+(Z|[+]00:?00)?)?$",
}


def is_text_in_raw(column: Column) -> bool:
    """Nested and binary values have no cast from text that tells when it loses something."""
    return column.type.name in (*_TEXTS, *_CAST)


def needs_mapping(table: Table) -> bool:
    return not NEEDS_COLUMN_MAPPING.isdisjoint("".join(table.state.columns))


def properties(table: Table) -> list[str]:
    return ["TBLPROPERTIES ('delta.columnMapping.mode' = 'name')"] if needs_mapping(table) else []


def cast(column: Column) -> str:
    """Null for a blank, and for what `faults` finds."""
    if column.type.name not in _CAST:
        return column.sql
    text = f"trim({column.sql})"
    if column.type.name in _NUMBERS:
        text = f"regexp_replace({text}, '^[$] *', '')"
    return f"try_cast(nullif({text}, '') AS {column.type.sql()})"


def faults(column: Column) -> list[tuple[str, str]]:
    """What keeps a raw value out: each condition, which is never null, with its words."""
    own, type_, found = column.sql, column.type, []
    given = f"coalesce(trim({own}), '') <> ''" if type_.name in _CAST else f"{own} IS NOT NULL"
    if not column.nullable:
        found.append((f"NOT ({given})", "is empty"))
    if type_.name in _CAST:
        lost = [f"{cast(column)} IS NULL"]
        if type_.name == "decimal":  # which a cast would round
            places = type_.sizes[1] if type_.sizes[1:] else 0
            lost.append(f"{own} RLIKE '[.][0-9]{{{places}}}0*[1-9]'")
            exact = cast(column._replace(type=DataType("double")))
            lost.append(f"({own} RLIKE '[eE]-' AND NOT (double({cast(column)}) <=> {exact}))")
        elif type_.name in ("float", "double"):  # which a cast would make infinite
            lost.append(f"({own} RLIKE '[0-9]' AND abs({cast(column)}) = double('Infinity'))")
            lost.append(f"({own} RLIKE '^[^eE]*[1-9]' AND {cast(column)} = 0)")  # or zero
        elif type_.name in _WHOLE:
            lost.append(f"NOT (trim({own}) RLIKE '{_WHOLE[type_.name]}')")
        found.append((f"{given} AND ({' OR '.join(lost)})", f"does not fit {type_.sql()}"))
    elif type_.name in _TEXTS and type_.sizes:
        found.append((f"{given} AND length({own}) > {type_.sizes[0]}", "is too long"))
    return found


class Load:
    """One table's way from `raw` through `checked` to `ingested` and `rejected`."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.raw, self.checked, self.ingested, self.rejected = (
            f"{layer}_{table.name}" for layer in ("raw", "checked", "ingested", "rejected")
        )
        self.file, self.time, self.problems, self.rescued, self._rank = map(
            table.spare, ("_source_file", "_load_ts", "_problems", "_rescued_data", "_rank")
        )
        self.origin = [
            Column(self.file, STRING, True, "The file that the row came from"),
            Column(self.time, DataType("timestamp"), True, "When the row arrived"),
        ]
        self.raw_columns = [
            each._replace(type=STRING if is_text_in_raw(each) else each.type, nullable=True)
            for each in table.columns
        ]
        self.is_flat = all(map(is_text_in_raw, table.columns))

    def faults(self, *, rescued: bool = False) -> list[tuple[str, str]]:
        """`rescued` says that Auto Loader fills the raw table, and keeps what it cannot place."""
        found = [
            (test, f"{column.name} {words}")
            for column in self.table.columns
            for test, words in faults(column)
        ]
        unread = (f"{self.rescued} IS NOT NULL", "part of the record could not be read")
        return [*found, unread] if rescued else found

    def checking(self, *, rescued: bool = False) -> str:
        """The raw rows, each with its problems as text."""
        cases = [
            f"CASE WHEN {test} THEN {literal(words)} END"
            for test, words in self.faults(rescued=rescued)
        ]
        problems = f"concat_ws('; ',\n{listed(cases, '    ')}\n  )" if cases else "''"
        return f"SELECT *,\n  {problems} AS {self.problems}\nFROM {self.raw}"

    def typed(self) -> str:
        """The rows with no problem, cast; of those with one key once it is cast, the newest."""
        table, names = self.table, [each.sql for each in (*self.table.columns, *self.origin)]
        values = [
            each.sql if cast(each) == each.sql else f"{cast(each)} AS {each.sql}"
            for each in table.columns
        ]
        values += [self.file, self.time]
        source = f"FROM {self.checked} WHERE {self.problems} = ''"
        if not table.key:
            return f"SELECT\n{listed(values)}\n{source}"
        key = ", ".join(cast(each) for each in table.columns if each.name in table.key)
        # Rows that arrived together are ordered by their text, so that each run picks the same.
        rest = (each for each in table.columns if is_text_in_raw(each))
        order = [self.time, self.file, *(each.sql for each in rest if each.name not in table.key)]
        newest = ", ".join(f"{each} DESC" for each in order)
        values.append(f"row_number() OVER (PARTITION BY {key} ORDER BY {newest}) AS {self._rank}")
        return (
            f"SELECT {', '.join(names)}\nFROM (\n  SELECT\n{listed(values, '    ')}\n  {source}\n"
            f") AS ranked\nWHERE {identifier(self._rank)} = 1"
        )
