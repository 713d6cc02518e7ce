"""dbt's `schema.yml`: descriptions, meta and keys of sources and models. Jinja is never run."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NoReturn

import jinja2
from jinja2 import nodes

from ...errors import LakevetError
from ...kinds import KINDS
from ...model.names import is_hive
from ...model.source import Item, Problem, Skipped
from ...model.suggestion import Suggestion, Value
from ...model.target import Target
from .documents import Entry, read_document, too_much_text
from .files import DBT_PROJECT_FILE, InputFile, Unreadable
from .limits import MAX_DOCUMENT_BYTES, MAX_DOCUMENT_CHARACTERS
from .tag_values import by_kind
from .targets import ShortName, Tables, unquoted

_MODEL_LISTS = ("models", "seeds", "snapshots")
_JINJA = jinja2.Environment(keep_trailing_newline=True)
_HAS_JINJA = re.compile(r"\{[{%#]")
_CALL = re.compile(r"\b(ref|source)\s*\(((?:\s*['\"][^'\"]+['\"]\s*,?)+)")
_DOCS_BLOCK = re.compile(r"\{%-?\s*docs\s+(\w+)\s*-?%\}(.*?)\{%-?\s*enddocs\s*-?%\}", re.DOTALL)

Found = Iterator[tuple[str, str | None, Value]]


def is_dbt(document: Entry) -> bool:
    return any(map(document.entries, ("sources", *_MODEL_LISTS)))


def _schema_of(source: Entry) -> tuple[str, str]:
    """And its catalog."""
    schema = source.text("schema") or source.text("name")
    return schema, source.text("database") or source.text("catalog")


class DbtFile:
    def __init__(self, file: InputFile, document: Entry, tables: Tables) -> None:
        self._file = file
        self._tables = tables
        self._characters = 0
        self._sources = document.entries("sources")
        self._source_tables = [
            (table, source) for source in self._sources for table in source.entries("tables")
        ]
        self._models = [model for key in _MODEL_LISTS for model in document.entries(key)]
        self._sources_by_name = {
            (source.text("name"), table.text("name")): (table, source)
            for table, source in self._source_tables
        }
        self._models_by_name = {model.text("name"): model for model in self._models}

    def items(self) -> list[Item]:
        """All at once, so that a file past the limit is refused before it has added anything."""
        named = [(each[0], partial(self._source_name, *each)) for each in self._source_tables]
        named += [(model, partial(self._model_name, model)) for model in self._models]
        items = [item for entry, name in named for item in self._table(entry, name)]
        return [*self._schemas(), *items]

    def _schemas(self) -> Iterator[Item]:
        """A source's description is its schema's, unless the schema has several sources."""
        by_schema: dict[Target, list[Entry]] = defaultdict(list)
        for source in self._sources:
            try:
                by_schema[self._tables.schema(*map(self._name, _schema_of(source)))].append(source)
            except LakevetError as error:
                if any(map(str.strip, source.descriptions())):
                    yield Problem(source.place(self._file.name), str(error))
        for schema, sources in by_schema.items():
            for source in sources:
                try:
                    for kind, _, text in self._description(source, None):
                        if len({each.text("name") for each in sources}) > 1:
                            yield Skipped("description of a source that shares its schema")
                        elif is_hive(schema.name):
                            yield Skipped("description of a Hive schema")
                        else:
                            yield Suggestion(kind, schema, KINDS[kind].normalise(text))
                except Unreadable:
                    raise
                except LakevetError as error:
                    yield Problem(source.place(self._file.name), str(error))

    def _target(self, table: str, part: Entry, column: str | None) -> Target:
        if column is None or "." not in column:
            return Target(table, column)
        quoted = column != part.text("name") or part.text("quote").lower() == "true"
        return self._tables.dotted(table, column, quoted=quoted)

    def _table(self, entry: Entry, name: Callable[[], str]) -> Iterator[Item]:
        """A part that cannot be read, such as one description, costs only itself."""
        name = cache(name)
        for part in [entry, *entry.entries("columns")]:
            column = None if part is entry else unquoted(part.text("name"))
            for read in (self._description, self._meta, self._keys):
                try:
                    for kind, place, value in read(part, column):
                        if column is not None and not column.strip():
                            raise LakevetError("The column has no name.")
                        target = self._target(name(), part, place)
                        yield Suggestion(kind, target, KINDS[kind].normalise(value))
                except (ShortName, Unreadable) as error:
                    raise Unreadable(f"{part.place(self._file.name)}: {error}") from error
                except LakevetError as error:
                    yield Problem(part.place(self._file.name), str(error))

    def _description(self, part: Entry, column: str | None) -> Found:
        for text in map(self._plain, part.descriptions()):
            if text.strip():
                yield "comment", column, text

    def _meta(self, part: Entry, column: str | None) -> Found:
        options = self._tables.options
        meta = part.entry("meta") | part.entry("config").entry("meta")
        tags = {key: self._plain(text) for key, text in meta.items() if isinstance(text, str)}
        for kind, value in by_kind(tags, options.tags):
            yield kind, column, options.map_value(kind, value)

    def _keys(self, part: Entry, column: str | None) -> Found:
        own = [column] if column else []
        for test in [*part.entries("tests"), *part.entries("data_tests")]:
            if given := test.entry("relationships"):
                given = given.entry("arguments") or given
                columns = own or given.texts("column_name")
                yield self._foreign_key(columns, given.text("to"), given.texts("field"))
        for rule in part.entries("constraints"):
            columns = own or rule.texts("columns")
            if rule.text("type") == "primary_key":
                yield "pk", None, {"columns": list(map(unquoted, columns))}
            elif rule.text("type") == "foreign_key":
                yield self._foreign_key(columns, rule.text("to"), rule.texts("to_columns"))

    def _foreign_key(
        self, columns: list[str], to: str, fields: list[str]
    ) -> tuple[str, None, Value]:
        call = _CALL.search(to)
        names = re.findall(r"['\"]([^'\"]+)['\"]", call[2]) if call else []
        if not (columns and fields and to) or (call and call[1] == "source" and len(names) != 2):
            raise LakevetError(
                "A relationship needs its column, the parent in `to`, and its field."
            )
        if call is None:
            parent = self._tables.named(to)
        elif call[1] == "ref":
            parent = self._model_name(self._models_by_name.get(names[-1], Entry(name=names[-1])))
        else:
            elsewhere = Entry(name=names[1]), Entry(name=names[0])
            parent = self._source_name(*self._sources_by_name.get((names[0], names[1]), elsewhere))
        children, parents = ([unquoted(self._plain(n)) for n in side] for side in (columns, fields))
        return "fk", None, {"columns": children, "ref_table": parent, "ref_columns": parents}

    def _source_name(self, table: Entry, source: Entry) -> str:
        return self._table_name(table.text("identifier") or table.text("name"), *_schema_of(source))

    def _model_name(self, model: Entry) -> str:
        config = model.entry("config")
        return self._table_name(
            config.text("alias") or model.text("name"),
            config.text("schema"),
            config.text("database") or config.text("catalog"),
        )

    def _table_name(self, *parts: str) -> str:
        return self._tables.named(*map(self._name, parts))

    def _name(self, text: str) -> str:
        """A name that cannot be resolved is never guessed: its text could go to another table."""
        if not _HAS_JINJA.search(text):
            return text
        pieces = [self._name_piece(node) for node in _pieces(text)]
        if None in pieces or not (name := "".join(filter(None, pieces))).strip():
            raise LakevetError(
                f"The name {text[:200]!r} holds Jinja that only dbt can run. "
                "Write it out, or give its var or env_var a default."
            )
        return name

    def _name_piece(self, node: nodes.Node) -> str | None:
        options = self._tables.options
        match node:
            case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
                return text
            case nodes.Getattr(node=nodes.Name(name="target"), attr="schema"):
                return options.schema or _lacking("--schema")
            case nodes.Getattr(node=nodes.Name(name="target"), attr="database" | "catalog"):
                return options.catalog or _lacking("--catalog")
            case nodes.Call(
                node=nodes.Name(name="var" | "env_var" as function),
                args=[nodes.Const(value=key), *rest],
            ):
                if function == "var" and key in self._variables:
                    value = self._variables.text(key)
                    return None if _HAS_JINJA.search(value) else value or None
                defaults = [*rest, *(each.value for each in node.kwargs if each.key == "default")]
                return self._name_piece(defaults[0]) if defaults else None
        return None

    def _plain(self, text: str, *, follow: bool = True) -> str:
        """What dbt would make of text whose Jinja is only raw blocks, literals and `doc()`."""
        if not _HAS_JINJA.search(text):
            return text
        return "".join(self._piece(piece, follow) for piece in _pieces(text))

    def _piece(self, node: nodes.Node, follow: bool) -> str:
        match node:
            case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
                return text
            case nodes.Call(node=nodes.Name(name="doc"), args=[*_, nodes.Const(value=name)]):
                if follow and name in self._docs:
                    self._characters += len(self._docs[name])
                    if self._characters > MAX_DOCUMENT_CHARACTERS:
                        raise too_much_text(self._file.name)
                    return self._plain(self._docs[name].strip(), follow=False)
                raise LakevetError(f"No .md file of the dbt project has a docs block {name!r}.")
        raise LakevetError("The text holds Jinja that only dbt can run. Write it out as text.")

    @cached_property
    def _project(self) -> Path | None:
        folders = self._file.path.resolve().parents
        return next((folder for folder in folders if (folder / DBT_PROJECT_FILE).is_file()), None)

    @cached_property
    def _variables(self) -> Entry:
        """Those that the project sets, which dbt prefers to a default."""
        if self._project is None:
            return Entry()
        project = read_document(self._file.part(self._project / DBT_PROJECT_FILE))
        return Entry(project.entry("vars") | project.entry("vars").entry(project.text("name")))

    @cached_property
    def _docs(self) -> dict[str, str]:
        root, here = self._project, self._file.path.resolve().parent
        paths = sorted(root.rglob("*.md") if root else here.glob("*.md"))
        texts = (self._file.part(path).text(MAX_DOCUMENT_BYTES) for path in paths if path.is_file())
        return {name: body for text in texts for name, body in _DOCS_BLOCK.findall(text)}


def _pieces(text: str) -> list[nodes.Node]:
    try:
        body = _JINJA.parse(text).body
    except (jinja2.TemplateError, RecursionError) as error:
        raise LakevetError("The text holds Jinja that does not parse.") from error
    return [
        piece for node in body for piece in (node.nodes if type(node) is nodes.Output else [node])
    ]


def _lacking(option: str) -> NoReturn:
    raise ShortName(f"A name depends on dbt's target: pass {option}.")
