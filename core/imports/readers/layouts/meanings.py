"""What each header of a data dictionary means."""

import re
from collections.abc import Mapping
from functools import lru_cache

from ..grid import header_names
from .base import COLUMN, DESCRIPTION

_PARENT = ("fk", "ref", "referenced", "references", "reference", "foreign", "foreignkey", "parent")
SPELLINGS = {
    "table": "tablename|table|fulltablename|tablefullname|physicaltablename|tableorview|viewname"
    "|objectname|entityname|entity|datasetname|dataset|relationname|modelname|tblname|tbl",
    "column": COLUMN,
    "description": f"{DESCRIPTION}|variabledescription|fielddefinition|columndefinition"
    "|usagenotes|userguidance|variablelabel",
    "table_description": "tabledescription|tablecomment|tabledefinition|tabledesc"
    "|entitydescription|datasetdescription",
    "schema": "schema|schemaname|tableschema",
    "catalog": "catalog|catalogname|tablecatalog",
    "database": "database|databasename|db",
    "pii": "pii|ispii|containspii|piiflag|piitype|personaldata|sensitive|issensitive",
    "classification": "classification|dataclassification|sensitivity|confidentiality",
    "primary_key": "primarykey|isprimarykey|pk|ispk|primarykeyflag|keytype|columnkey|pkfk|key",
    "references": "references|refersto|fkreference|foreignkeyreference|foreignkeyto|foreignkey|fk",
    "ref_table": "|".join(f"{start}table{end}" for start in _PARENT for end in ("", "name")),
    "ref_column": "|".join(
        f"{start}{word}{end}"
        for start in _PARENT
        for word in ("column", "field")
        for end in ("", "name")
    ),
    "tag": "tags|tag|tagname|tagkey",
    "tag_value": "tagvalue",
}
"""In `header_names` form, the likeliest first."""
VALUES = (
    "description",
    "table_description",
    "pii",
    "primary_key",
    "references",
    "ref_table",
    "tag",
)
"""A dictionary has at least one of these."""

_NOTES = frozenset(("usagenotes", "userguidance"))
"""These stand for a description only where there is no other."""
_PREFIXED = {
    "table": "tablename",
    "column": "(?:column|field|attribute|variable)name",
    "description": "description|definition",
}
# These tell of another table than the row's own, or of something else altogether.
_ELSEWHERE = re.compile(
    "source|src|target|tgt|dest|old|new|legacy|logical|display|business|table|schema|value|code"
    f"|type|unit|rule|{'|'.join(_PARENT)}"
)


def meanings_of(names: list[str], given: Mapping[str, str]) -> dict[str, str]:
    """For each meaning that the header has, its name. `given` is what `--columns` says."""
    return _meanings(tuple(names), tuple(given.items()))


@lru_cache(maxsize=64)
def _meanings(names: tuple[str, ...], given: tuple[tuple[str, str], ...]) -> dict[str, str]:
    chosen = header_names([header for _, header in given])
    found = {meaning: name for (meaning, _), name in zip(given, chosen, strict=True)}
    if not set(chosen) <= set(names):
        return {}
    for meaning, spellings in SPELLINGS.items():
        free = (name for name in spellings.split("|") if name in names and name not in chosen)
        if meaning not in found and (name := next(free, None)):
            found[meaning] = name
    for meaning, ending in _PREFIXED.items():
        fitting = [
            name
            for name in names
            if (match := re.fullmatch(f"(.{{1,20}}?)(?:{ending})", name))
            and not _ELSEWHERE.search(match[1])
            and name not in found.values()
        ]
        if meaning not in found and len(fitting) == 1:
            found[meaning] = fitting[0]
    has_own_text = "column" not in found and "table_description" in found
    if has_own_text and found.get("description") in _NOTES - set(chosen):
        del found["description"]
    # A database is a catalog beside a schema, and otherwise, as in Databricks, the schema.
    if database := found.pop("database", None):
        found.setdefault("catalog" if "schema" in found else "schema", database)
    return found


def what_is_lacking(found: Mapping[str, str]) -> list[str]:
    """Empty if these meanings make a dictionary. The file or its sheet can name the table."""
    lacking = [] if {"table", "column"} & found.keys() else ["column"]
    says = found.keys() & set(VALUES if "column" in found else VALUES[:2] + VALUES[-1:])
    return lacking if says else [*lacking, "description"]


def refusal(nearest: Mapping[str, str], given: Mapping[str, str]) -> str:
    """Why a file is no dictionary, from the meanings in its row that came nearest to a header."""
    if absent := [header for meaning, header in given.items() if meaning not in nearest]:
        return f"has no header {absent[0][:60]!r}, which --columns names."
    if not nearest or not (lacking := what_is_lacking(nearest)):
        return (
            "has no header that lakevet knows. It needs dbxmetagen's columns, or a data "
            "dictionary's. Name those with --columns table=HEADER,column=HEADER,description=HEADER."
        )
    option = ",".join(f"{meaning}=HEADER" for meaning in lacking)
    return (
        f"has no header that lakevet knows for the {' or '.join(lacking)}. Pass --columns {option}."
    )
