"""A Genie space as a short document, and as the `serialized_space` that it stands for.

Whatever the document has no short form for keeps Databricks' own keys, so nothing is lost.
"""

import hashlib
import re
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from ..sql.text import identifier, qualified
from .common import Document, Sql, copied, lines, repeated, unsplit, whole, without

VERSION = 2
MAX_SOURCES, MAX_INSTRUCTIONS, MAX_SNIPPETS, MAX_BENCHMARKS = 50, 100, 200, 500
MAX_STRING, MAX_DESCRIPTION_BYTES = 25_000, 16_384
SOURCES = ("tables", "metric_views")
SNIPPETS = ("filters", "expressions", "measures")
SECTIONS = {
    **{name: ("data_sources", name) for name in SOURCES},
    "joins": ("instructions", "join_specs"),
    "instructions": ("instructions", "text_instructions"),
    "questions": ("config", "sample_questions"),
    "examples": ("instructions", "example_question_sqls"),
    "functions": ("instructions", "sql_functions"),
    **{name: ("instructions", "sql_snippets", name) for name in SNIPPETS},
    "benchmarks": ("benchmarks", "questions"),
}
"""Where each list of the document is in `serialized_space`."""
_ALONE = {"instructions": "content", "questions": "question"}
"""An entry with nothing but this key, or else `identifier`, is written as its value."""
_TEXTS = ("description", "question", "content", "sql", "instruction", "usage_guidance")
_SAMPLING = ("enable_format_assistance", "enable_entity_matching")
_OLD_SAMPLING = ("get_example_values", "build_value_dictionary")
_RELATIONSHIP = re.compile(r"--rt=FROM_RELATIONSHIP_TYPE_([A-Z_]+)--")
ID = re.compile(r"[0-9a-f]{32}")
_Text = str | list[str]


class _Column(msgspec.Struct):
    exclude: bool = False
    enable_format_assistance: bool = False
    enable_entity_matching: bool = False


class _Source(msgspec.Struct):
    identifier: str
    description: _Text = ""
    hidden: list[str] = []
    columns: dict[str, str | _Column] = {}


class _Side(msgspec.Struct):
    identifier: str
    alias: str = ""


class _Entry(msgspec.Struct, kw_only=True):
    id: str = ""
    parameters: list[dict[str, Any]] = []
    answer: list[dict[str, Any]] = []


class _Snippet(_Entry):
    sql: _Text


class _Example(_Snippet):
    question: _Text


class _Join(_Snippet):
    left: str | _Side
    right: str | _Side
    relationship: str = ""


class Shape(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    description: str = ""
    folder: str = ""
    tables: list[str | _Source] = []
    metric_views: list[str | _Source] = []
    joins: list[_Join] = []
    instructions: list[str | _Entry] = []
    questions: list[str | _Entry] = []
    examples: list[_Example] = []
    functions: list[str | _Entry] = []
    filters: list[_Snippet] = []
    expressions: list[_Snippet] = []
    measures: list[_Snippet] = []
    benchmarks: list[_Entry] = []
    other: dict[str, Any] = {}


def entries(document: Document, *sections: str) -> list[Document]:
    """Each as a mapping."""
    return [
        {_ALONE.get(name, "identifier"): each} if isinstance(each, str) else each
        for name in sections
        for each in document.get(name, ())
    ]


def table_of(source: str | Document) -> str:
    """The stored name of a source, or of a join's side."""
    return (source if isinstance(source, str) else source["identifier"]).replace("`", "").lower()


def _texts(entry: Document, change: Callable[[Any], Any]) -> Document:
    return {key: change(value) if key in _TEXTS else value for key, value in entry.items()}


def _own_id(section: str, place: int, entry: Document) -> str:
    """The id of an entry that names none. Such ids sort in the document's order."""
    content = msgspec.json.encode([section, _texts(entry, unsplit)], order="sorted")
    return f"{place:04x}{hashlib.sha256(content).hexdigest()[:28]}"


def serialized(document: Document) -> Document:
    whole_ = {"version": VERSION, **copied(document.get("other", {}))}
    for section, (*above, key) in SECTIONS.items():
        written, place = [], 0
        for entry in entries(document, section):
            entry = _written_join(entry) if section == "joins" else _texts(entry, lines)
            if section in SOURCES:
                entry = _written_source(entry, whole_["version"])
            elif "id" not in entry:
                entry, place = {"id": _own_id(section, place, entry), **entry}, place + 1
            written.append(entry)
        if written:
            holder = whole_
            for step in above:
                holder = holder.setdefault(step, {})
            order = "identifier" if section in SOURCES else "id"
            holder[key] = sorted(written, key=lambda each: each[order])
    return whole_


def document(serialized: Document) -> Document:
    rest, found = copied(serialized), {}
    for section, path in SECTIONS.items():
        place = 0
        for entry in _take(rest, path) or ():
            if section in SOURCES:
                entry = _read_source(entry)
            elif entry.get("id") == _own_id(section, place, without(entry, "id")):
                entry, place = without(entry, "id"), place + 1
            entry = _read_join(entry) if section == "joins" else _texts(entry, unsplit)
            alone = entry.get(_ALONE.get(section, "identifier"))
            is_short = len(entry) == 1 and isinstance(alone, str)
            found.setdefault(section, []).append(alone if is_short else entry)
    if rest.get("version") == VERSION:
        del rest["version"]
    return found | ({"other": rest} if rest else {})


def _take(holder: Document, path: tuple[str, ...]) -> Any:
    if len(path) == 1 or path[0] not in holder:
        return holder.pop(path[0], None)
    found = _take(holder[path[0]] or {}, path[1:])
    if not holder[path[0]]:
        del holder[path[0]]
    return found


def _written_source(source: Document, version: object) -> Document:
    columns = {
        name: _texts({"description": config} if isinstance(config, str) else config, lines)
        for name, config in source.get("columns", {}).items()
    }
    spelled = {name.lower(): name for name in columns}
    for name in source.get("hidden", ()):
        name = spelled.setdefault(name.lower(), name)
        kept = without(columns.get(name, {}), *_SAMPLING, *_OLD_SAMPLING)
        off = dict.fromkeys(_OLD_SAMPLING if version == 1 else _SAMPLING, False)
        columns[name] = kept | {"exclude": True} | off
    configs = [{"column_name": name, **columns[name]} for name in sorted(columns)]
    return without(source, "columns", "hidden") | ({"column_configs": configs} if configs else {})


def _read_source(source: Document) -> Document:
    hidden, columns = [], {}
    for config in source.get("column_configs") or ():
        name, config = config["column_name"], _texts(without(config, "column_name"), unsplit)
        sampling = (*_SAMPLING, *_OLD_SAMPLING)
        if config.get("exclude") is True and not any(map(config.get, sampling)):
            hidden.append(name)
            if not (config := without(config, "exclude", *sampling)):
                continue
        is_short = len(config) == 1 and isinstance(config.get("description"), str)
        columns[name] = config["description"] if is_short else config
    own = {key: value for key, value in {"hidden": hidden, "columns": columns}.items() if value}
    return without(source, "column_configs") | own


def _side(side: str | Document) -> Document:
    is_name = isinstance(side, str)
    return {"identifier": side, "alias": side.rpartition(".")[2]} if is_name else side


def _written_join(join: Document) -> Document:
    sql = [join["sql"]] if isinstance(join["sql"], str) else list(join["sql"])
    if relationship := join.get("relationship"):
        sql.append(f"--rt=FROM_RELATIONSHIP_TYPE_{relationship.upper()}--")
    sides = {side: _side(join[side]) for side in ("left", "right")}
    return _texts(without(join, "relationship"), lines) | sides | {"sql": sql}


def _read_join(join: Document) -> Document:
    sql, short = list(join["sql"]), _texts(join, unsplit)
    if sql and (found := _RELATIONSHIP.fullmatch(sql[-1])):
        sql, short["relationship"] = sql[:-1], found[1].lower()
    for side in ("left", "right"):
        if join[side] == _side(join[side]["identifier"]):
            short[side] = join[side]["identifier"]
    return short | {"sql": sql[0] if len(sql) == 1 else sql}


def comparable(document: Document) -> Document:
    """Without what says nothing, which Databricks may leave out or fill in."""
    return _said({"description": document.get("description"), "space": serialized(document)})


def _said(value: Any) -> Any:
    if isinstance(value, dict):
        said = ((key, _said(each)) for key, each in value.items())
        return {key: each for key, each in said if each is not False and each not in _NOTHING}
    return list(map(_said, value)) if isinstance(value, list) else value


_NOTHING = (None, "", [], [""], {})


def problem(document: Document) -> str | None:
    def count(*sections: str) -> int:
        return len(entries(document, *sections))

    limits = {
        "tables and metric views": (count(*SOURCES), MAX_SOURCES),
        "text of instructions": (count("instructions"), 1),
        "examples, functions and instructions": (
            count("examples", "functions", "instructions"),
            MAX_INSTRUCTIONS,
        ),
        "joins and snippets": (count("joins", *SNIPPETS), MAX_SNIPPETS),
        "bytes of description": (
            len(document.get("description", "").encode()),
            MAX_DESCRIPTION_BYTES,
        ),
        "benchmarks": (count("benchmarks"), MAX_BENCHMARKS),
        "characters in a line": (
            max(map(len, _strings(serialized(document))), default=0),
            MAX_STRING,
        ),
    }
    for what, (found, limit) in limits.items():
        if found > limit:
            return f"A Genie space takes at most {limit:,} {what}, and this has {found:,}."
    names = [table_of(each) for each in entries(document, *SOURCES)]
    if not (names or document.get("other", {}).get("data_sources")):
        return "A Genie space needs a table or a metric view."
    if short := next((name for name in names if name.count(".") != 2), None):
        return f"{short!r} is not a name of the form catalog.schema.table."
    if twice := repeated(names):
        return f"{twice} is a source twice."
    instructing = ("instructions", "examples", "functions", "joins", *SNIPPETS)
    for group in (("questions", "benchmarks"), instructing):
        ids = [each["id"] for each in entries(document, *group) if "id" in each]
        if (odd := next((each for each in ids if not ID.fullmatch(each)), None)) is not None:
            return f"The id {odd!r} is not 32 lowercase hex digits. Leave it out to have one made."
        if twice := repeated(ids):
            return f"Two entries have the id {twice}. Leave it out to have one made."
    for join in entries(document, "joins"):
        if join.get("relationship", "").lower() not in _RELATIONSHIPS:
            return f"A join needs a `relationship`: {', '.join(_RELATIONSHIPS)}."
    return None


_RELATIONSHIPS = ("many_to_one", "one_to_many", "one_to_one", "many_to_many")


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


def queries(document: Document) -> Iterator[Sql]:
    for each in entries(document, "examples"):
        parameters = tuple(str(p.get("name")) for p in each.get("parameters", ()))
        label = f"The example {whole(each['question'])[:80]!r}"
        yield Sql(label, whole(each["sql"]), None, parameters)
    for each in entries(document, "benchmarks"):
        for answer in each.get("answer", ()):
            if answer.get("format") == "SQL":
                label = f"The benchmark {whole(each.get('question'))[:80]!r}"
                yield Sql(label, whole(unsplit(answer.get("content"))))
    for each in entries(document, "joins"):
        sides = [_side(each["left"]), _side(each["right"])]
        conditions = [each["sql"]] if isinstance(each["sql"], str) else each["sql"]
        on = " AND ".join(f"({condition}\n)" for condition in conditions)
        tables = " JOIN ".join(_aliased(table_of(side), side.get("alias")) for side in sides)
        label = f"The join of {' to '.join(map(table_of, sides))}"
        yield Sql(label, f"SELECT 1 AS one FROM {tables} ON {on}")
    tables = [table_of(each) for each in entries(document, *SOURCES)]
    for section in SNIPPETS:
        for each in entries(document, section):
            yield _snippet_query(section, each, tables)


def _aliased(table: str, alias: str | None = None) -> str:
    return f"{qualified(table)} AS {identifier(alias or table.rpartition('.')[2])}"


def _snippet_query(section: str, snippet: Document, tables: list[str]) -> Sql:
    """A snippet names its tables by their last part, if at all."""
    sql = whole(snippet["sql"])
    plain = sql.lower().replace("`", "")
    named = [t for t in tables if re.search(rf"\b{re.escape(t.rpartition('.')[2])}\.", plain)]
    if len(named) > 1:  # how they join is not said, so only the names can be tried
        froms, keep = [" CROSS JOIN ".join(map(qualified, named))], "false AND "
    else:
        froms, keep = list(map(qualified, named or tables)) or ["(SELECT 1)"], ""
    what, where = ("1 AS one", f"({sql}\n)") if section == "filters" else (f"{sql}\n", "true")
    first, *others = (f"SELECT {what} FROM {each} WHERE {keep}{where}" for each in froms)
    name = snippet.get("display_name") or snippet.get("alias") or sql[:80]
    return Sql(f"The {section[:-1]} {name!r}", first, otherwise=tuple(others))


def shown(source: Document, columns: set[str]) -> set[str]:
    """Those of these lowercase columns that Genie would see, or sample."""
    return columns - {name.lower() for name in source.get("hidden", ())}


def hiding(document: Document, sensitive: Callable[[str], list[str]]) -> Document:
    """With each table's sensitive columns hidden."""
    tables = []
    for source in entries(document, "tables"):
        more = [name for name in sensitive(table_of(source)) if shown(source, {name.lower()})]
        tables.append(source | {"hidden": [*source.get("hidden", ()), *more]})
    return document | {"tables": tables}
