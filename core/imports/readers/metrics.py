"""Metric views, from a YAML or JSON file, or a statement."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...errors import LakevetError
from ...metric.definition import (
    METRIC_VIEW,
    Definition,
    dimensions,
    from_yaml,
    is_name,
    measures,
    normalised,
    relations,
    source_text,
    table_in,
)
from ...metric.statements import Defining
from ...model.names import catalog_of, schema_of, table_name
from ...model.source import Item, Remark
from ...model.suggestion import Suggestion
from ...model.target import Target
from ...sql.text import identifier
from .files import InputFile, Unreadable
from .limits import MAX_DOCUMENT_BYTES
from .targets import Tables


def settled(value: object, tables: Tables, complete: Callable[[str], str]) -> Definition:
    """In its stored shape, with its tables' names mapped, and the short ones completed."""
    definition = tables.options.map_value("metric", normalised(value))
    for _, holder in relations(definition):
        if is_name(source := holder["source"]) and not table_in(source):
            holder["source"] = source_text(complete(source))
    return definition


def suggestion(name: str, value: object, tables: Tables, evidence: str = "") -> Suggestion:
    """A short name leads to the options' schema, or else to that of the view's source."""
    full, options = name.count(".") == 2, tables.options
    catalog, schema, _ = name.split(".") if full else ("", "", "")
    definition = settled(value, tables, lambda source: tables.named(source, schema, catalog))
    source = table_in(definition["source"])
    if full or not source or (options.catalog and options.schema):
        name = tables.named(name)
    elif "." in name or options.schema:
        short = name if "." in name else f"{options.schema}.{name}"
        name = table_name(f"{options.catalog or catalog_of(source)}.{short}")
    else:
        schema = schema_of(source).partition(".")[2]
        name = table_name(f"{options.catalog or catalog_of(source)}.{schema}.{name}")
    target = Target(name, object=METRIC_VIEW)
    return Suggestion("metric", target, definition, evidence=evidence or None)


def defined_by(said: Defining, tables: Tables, complete: Callable[[str], str]) -> Iterable[Item]:
    """A comment in the statement goes into the YAML, where that has none."""
    name = complete(".".join(map(identifier, said.name)))
    definition = settled(from_yaml(said.yaml), tables, complete)
    columns = (*dimensions(definition), *measures(definition))
    holders = {None: definition} | {each["name"].lower(): each for each in columns}
    for key, comment in said.comments.items():
        if key in holders and str(definition["version"]) != "0.1":
            holders[key].setdefault("comment", comment)
        else:
            yield Remark(f"A COMMENT of {name} was not read, as its YAML has no place for it.")
    yield Suggestion("metric", Target(name, object=METRIC_VIEW), definition)


def is_metric_view(document: Mapping[str, Any]) -> bool:
    has_columns = any(key in document for key in ("measures", "dimensions", "fields"))
    return has_columns and isinstance(document.get("source"), str)


def read_metric_file(file: InputFile, tables: Tables) -> Iterable[Item]:
    """The YAML has no name in it, so that is `--table`, a `name` key, or the file's."""
    text = file.text(MAX_DOCUMENT_BYTES)
    try:
        value = json.loads(text) if file.path.suffix.lower() == ".json" else from_yaml(text)
        name = str(value.pop("name", None) or file.path.stem.removesuffix(f".{METRIC_VIEW}"))
        return [suggestion(tables.options.table or name, value, tables)]
    except LakevetError as error:
        raise Unreadable(f"{file.name}: {error}") from error
