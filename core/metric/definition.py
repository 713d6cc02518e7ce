"""The shape of a metric view's YAML. Keys that lakevet does not know are kept as they are."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from ..errors import LakevetError
from ..sql.lexemes import lexemes
from ..sql.text import qualified

Definition = dict[str, Any]
Path = tuple[str, ...]
"""The lowercase names of the joins that lead to a relation. The source's is empty."""

METRIC_VIEW = "metric_view"
VERSION = 1.1
MENDED = " should be "
"""In a row's note, this stands between a place and its mended text, as JSON."""
MAX_CHARACTERS = 2_000_000
_PART = r"(?:`(?:[^`]|``)+`|[\w-]+)"
_NAME = re.compile(rf"\s*{_PART}(?:\.{_PART})*\s*")
_VARIABLE = re.compile(r"\\?\$(?=\{)|(\\.)", re.DOTALL)


class _Column(msgspec.Struct):
    name: str
    expr: str
    synonyms: list[str] | None = None
    display_name: str | None = None
    comment: str | None = None
    format: dict[str, Any] | None = None
    window: list[dict[str, Any]] | None = None


class _Join(msgspec.Struct):
    name: str
    source: str
    on: str | None = None
    using: list[str] | None = None
    joins: "list[_Join] | None" = None


class _Shape(msgspec.Struct):
    source: str
    version: float | str = VERSION
    comment: str | None = None
    filter: str | None = None
    joins: list[_Join] | None = None
    dimensions: list[_Column] | None = None
    fields: list[_Column] | None = None
    measures: list[_Column] | None = None


class Place(NamedTuple):
    """Where a definition holds a SQL expression."""

    role: str
    """`join`, `filter`, `dimension` or `measure`."""
    holder: dict[str, Any]
    key: str
    path: Path = ()

    @property
    def text(self) -> str:
        return self.holder[self.key]

    @property
    def name(self) -> str:
        return "" if self.role == "filter" else self.holder["name"]

    @property
    def label(self) -> str:
        name = ".".join(self.path) or self.name
        return f"The {self.role} {name!r}" if name else "The filter"


def shaped(value: object) -> Definition:
    """A copy as plain JSON, with nothing else changed."""
    try:
        definition = msgspec.json.decode(json.dumps(_plain(value, [MAX_CHARACTERS]), default=str))
        msgspec.convert(definition, _Shape)
    except (ValueError, RecursionError) as error:
        raise LakevetError(f"This is not a metric view's definition: {error}.") from error
    return definition


def _plain(value: Any, room: list[int], key: str = "") -> Any:
    """To YAML 1.1, a bare `on` is true and `expr: 1` a number. `room` bounds what aliases add."""
    room[0] -= len(value) + 1 if isinstance(value, str) else 1
    if room[0] < 0:
        raise ValueError(f"it has more than {MAX_CHARACTERS:,} characters, which is the limit")
    if isinstance(value, dict):
        named = {"on" if name is True else str(name): each for name, each in value.items()}
        return {name: _plain(each, room, name) for name, each in named.items()}
    if isinstance(value, list):
        return [_plain(each, room, key) for each in value]
    is_text = key in ("expr", "filter", "on", "name", "comment", "display_name", "synonyms")
    return json.dumps(value) if is_text and isinstance(value, int | float) else value


def normalised(value: object) -> Definition:
    """Spark substitutes `${x}` in each expression, so a literal that holds it is spelled out."""
    definition = shaped(value)
    if "version" not in definition:
        definition = {"version": VERSION, **definition}
    texts = [(place.holder, place.key) for place in places(definition)]
    for holder, key in (*texts, *((holder, "source") for _, holder in relations(definition))):
        if "${" in holder[key]:
            holder[key] = "".join(
                _VARIABLE.sub(lambda found: found[1] or "\\u0024", piece.text)
                if piece.kind == "string" and piece.text[0] in "'\""
                else piece.text
                for piece in lexemes(holder[key])
            )
    return definition


def from_yaml(text: str) -> Definition:
    import yaml

    from ..settings.load import yaml_document

    try:
        return shaped(yaml_document("The definition", text))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise LakevetError(f"The YAML is not valid: {' '.join(str(error).split())}") from error


def canonical(definition: Definition) -> bytes:
    """Equal for two spellings of one definition, since Databricks rewrites what it is given."""
    same = {**definition, "fields": None, "dimensions": dimensions(definition)}
    same["version"] = str(definition.get("version", VERSION))
    return msgspec.json.encode(_filled(same), order="sorted")


def _filled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each) for key, each in value.items() if each not in (None, "", [], {})}
    if isinstance(value, list):
        return list(map(_filled, value))
    return value.strip() if isinstance(value, str) else value


def dimensions(definition: Definition) -> list[dict[str, Any]]:
    return [*(definition.get("dimensions") or ()), *(definition.get("fields") or ())]


def measures(definition: Definition) -> list[dict[str, Any]]:
    return definition.get("measures") or []


def relations(holder: dict[str, Any], path: Path = ()) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The definition, then each join after its parent. Each has a `source`."""
    yield path, holder
    for join in holder.get("joins") or ():
        yield from relations(join, (*path, join["name"].lower()))


def places(definition: Definition) -> Iterator[Place]:
    for path, join in relations(definition):
        if path and join.get("on"):
            yield Place("join", join, "on", path)
    if definition.get("filter"):
        yield Place("filter", definition, "filter")
    yield from (Place("dimension", each, "expr") for each in dimensions(definition))
    yield from (Place("measure", each, "expr") for each in measures(definition))


def is_name(source: str) -> bool:
    """Otherwise the source is a query."""
    return _NAME.fullmatch(source) is not None


def table_in(source: str) -> str | None:
    """The table that a source names in full, in its stored form."""
    parts = [each.strip("`").replace("``", "`") for each in re.findall(_PART, source)]
    name = ".".join(parts).lower()
    return name if is_name(source) and len(parts) == 3 == name.count(".") + 1 else None


def tables(definition: Definition) -> list[str]:
    """Those that it names as sources, and not those inside a query."""
    named = (table_in(holder["source"]) for _, holder in relations(definition))
    return list(dict.fromkeys(filter(None, named)))


def source_text(table: str) -> str:
    return table if all(map(str.isidentifier, table.split("."))) else qualified(table)


def mended(definition: Definition, note: str) -> Definition:
    """With the mends that the note gives."""
    copy = shaped(definition)
    for place in places(copy):
        if text := note.partition(f'{place.label}{MENDED}"')[2]:
            with suppress(ValueError):
                place.holder[place.key] = json.JSONDecoder().raw_decode(f'"{text}')[0]
    return copy


def shape_problem(definition: Definition) -> str | None:
    """Why Databricks would refuse it, as far as that shows without reading its SQL."""
    columns = [*dimensions(definition), *measures(definition)]
    if not columns:
        return "A metric view needs a dimension or a measure."
    if definition.get("dimensions") and definition.get("fields"):
        return "`fields` is another name for `dimensions`. Give only one."
    seen: set[object] = set()
    for name in (column["name"] for column in columns):
        if not name.strip() or "${" in name:
            return f"{name!r} cannot name a dimension or a measure."
        if name.lower() in seen:
            return f"Two dimensions or measures are named {name!r}."
        seen.add(name.lower())
    for path, holder in relations(definition):
        if is_name(source := holder["source"]) and not table_in(source):
            return f"The source {source!r} is not a name of the form catalog.schema.table."
        if path in seen or path[-1:] == ("source",):
            return f"The join {holder['name']!r} needs a name of its own."
        if path and bool(holder.get("on")) == bool(holder.get("using")):
            return f"The join {holder['name']!r} needs either `on` or `using`."
        seen.add(path)
    ordered = {each["name"].lower() for each in dimensions(definition)}
    for measure in measures(definition):
        for window in measure.get("window") or ():
            if str(window.get("order")).strip("`").lower() not in ordered:
                return f"The window of {measure['name']!r} is not ordered by a dimension."
    return None
