"""dbt's `schema.yml`: descriptions, meta and keys of sources and models. Jinja is never run."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial

import jinja2
from jinja2 import nodes

from ..changes import CHANGES
from ..errors import LakevetError
from ..model.source import Item, Problem
from ..model.suggestion import Kind, Suggestion, Value
from .documents import Entry
from .files import DBT_PROJECT_FILE, InputFile, Unreadable
from .limits import MAX_DOCUMENT_BYTES
from .tag_values import by_kind
from .targets import ShortName, Tables, column_name

_MODEL_LISTS = ("models", "seeds", "snapshots")
_JINJA = jinja2.Environment(keep_trailing_newline=True)
_HAS_JINJA = re.compile(r"\{[{%#]")
_CALL = re.compile(r"\b(ref|source)\s*\(((?:\s*['\"][^'\"]+['\"]\s*,?)+)")
_DOCS_BLOCK = re.compile(r"\{%-?\s*docs\s+(\w+)\s*-?%\}(.*?)\{%-?\s*enddocs\s*-?%\}", re.DOTALL)

Found = Iterator[tuple[Kind, str | None, Value]]


def is_dbt(document: Entry) -> bool:
    return any(map(document.entries, ("sources", *_MODEL_LISTS)))


class DbtFile:
    def __init__(self, file: InputFile, document: Entry, tables: Tables) -> None:
        self._file = file
        self._tables = tables
        self._sources = {
            (source.text("name"), table.text("name")): (table, source)
            for source in document.entries("sources")
            for table in source.entries("tables")
        }
        self._models = {
            model.text("name"): model for key in _MODEL_LISTS for model in document.entries(key)
        }

    def items(self) -> Iterator[Item]:
        for key, (entry, _) in self._sources.items():
            yield from self._table(entry, partial(self._source_name, *key))
        for name, entry in self._models.items():
            yield from self._table(entry, partial(self._model_name, name))

    def _table(self, entry: Entry, name: Callable[[], str]) -> Iterator[Item]:
        """A part that cannot be read, such as one description, costs only itself."""
        for part in [entry, *entry.entries("columns")]:
            column = None if part is entry else column_name(part.text("name"))
            for read in (self._description, self._meta, self._keys):
                try:
                    for kind, target, value in read(part, column):
                        if column == "":
                            raise LakevetError("The column has no name.")
                        yield Suggestion(kind, name(), target, CHANGES[kind].normalise(value))
                except (ShortName, Unreadable) as error:
                    raise Unreadable(f"{part.place(self._file.name)}: {error}") from error
                except LakevetError as error:
                    yield Problem(part.place(self._file.name), str(error))

    def _description(self, part: Entry, column: str | None) -> Found:
        if (text := self._plain(part.text("description"))).strip():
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
                yield "pk", None, {"columns": list(map(column_name, columns))}
            elif rule.text("type") == "foreign_key":
                yield self._foreign_key(columns, rule.text("to"), rule.texts("to_columns"))

    def _foreign_key(
        self, columns: list[str], to: str, fields: list[str]
    ) -> tuple[Kind, None, Value]:
        call = _CALL.search(to)
        names = re.findall(r"['\"]([^'\"]+)['\"]", call[2]) if call else []
        if not (columns and fields and to) or (call and call[1] == "source" and len(names) != 2):
            raise LakevetError(
                "A relationship needs its column, the parent in `to`, and its field."
            )
        if call is None:
            parent = self._tables.named(to)
        else:
            parent = self._model_name(names[-1]) if call[1] == "ref" else self._source_name(*names)
        children, parents = (
            [column_name(self._plain(n)) for n in side] for side in (columns, fields)
        )
        return "fk", None, {"columns": children, "ref_table": parent, "ref_columns": parents}

    def _source_name(self, source_name: str, table_name: str) -> str:
        table, source = self._sources.get((source_name, table_name), (Entry(), Entry()))
        return self._tables.named(
            _fixed(table.text("identifier") or table_name),
            _fixed(source.text("schema") or source_name),
            _fixed(source.text("database") or source.text("catalog")),
        )

    def _model_name(self, name: str) -> str:
        config = self._models.get(name, Entry()).entry("config")
        return self._tables.named(
            _fixed(config.text("alias") or name),
            _fixed(config.text("schema")),
            _fixed(config.text("database") or config.text("catalog")),
        )

    def _plain(self, text: str, *, follow: bool = True) -> str:
        """What dbt would make of text whose Jinja is only raw blocks, literals and `doc()`."""
        if not _HAS_JINJA.search(text):
            return text
        try:
            body = _JINJA.parse(text).body
        except (jinja2.TemplateError, RecursionError) as error:
            raise LakevetError("The text holds Jinja that does not parse.") from error
        pieces = (
            piece
            for node in body
            for piece in (node.nodes if type(node) is nodes.Output else [node])
        )
        return "".join(self._piece(piece, follow) for piece in pieces)

    def _piece(self, node: nodes.Node, follow: bool) -> str:
        match node:
            case nodes.TemplateData(data=text) | nodes.Const(value=str(text)):
                return text
            case nodes.Call(node=nodes.Name(name="doc"), args=[*_, nodes.Const(value=name)]):
                if follow and name in self._docs:
                    return self._plain(self._docs[name].strip(), follow=False)
                raise LakevetError(f"No .md file of the dbt project has a docs block {name!r}.")
        raise LakevetError("The text holds Jinja that only dbt can run. Write it out as text.")

    @cached_property
    def _docs(self) -> dict[str, str]:
        folders = self._file.path.resolve().parents
        root = next((folder for folder in folders if (folder / DBT_PROJECT_FILE).is_file()), None)
        paths = sorted(root.rglob("*.md") if root else folders[0].glob("*.md"))
        texts = (self._file.part(path).text(MAX_DOCUMENT_BYTES) for path in paths if path.is_file())
        return {name: body for text in texts for name, body in _DOCS_BLOCK.findall(text)}


def _fixed(name: str) -> str:
    """A name that depends on dbt's target is left to --catalog and --schema."""
    return "" if _HAS_JINJA.search(name) else name
