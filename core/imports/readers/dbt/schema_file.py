"""A YAML file that describes dbt's sources, models, seeds or snapshots."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from ....errors import LakevetError
from ....model.source import Item, Remark
from ....model.target import Target
from ..documents import Entry, too_much_text
from ..files import DBT_PROJECT_FILE, InputFile, dbt_root
from ..limits import MAX_DOCUMENT_CHARACTERS
from ..targets import Tables
from .config import rendered
from .jinja import Jinja, Unresolved
from .naming import Naming, latest_version
from .project import MODEL_LISTS, Project, ProjectFile
from .suggesting import Suggester
from .tables import Reference, Table


def is_dbt(file: InputFile, document: Entry) -> bool:
    is_project = file.path.name == DBT_PROJECT_FILE
    return is_project or any(map(document.entries, ("sources", *MODEL_LISTS)))


class SchemaFile:
    """`dbt_project.yml` stands for the models that no schema file describes."""

    def __init__(self, file: InputFile, document: Entry, tables: Tables) -> None:
        self._file, self._document, self._tables = file, document, tables
        folder = file.path.resolve().parent
        self._project = (
            file.project
            if isinstance(file, ProjectFile)
            else Project(dbt_root(folder), folder, tables.options.encoding)
        )
        self._characters = 0
        self._jinja = Jinja(tables.options, self._project.variables, self._doc)
        self._naming = Naming(self._project, tables, self._jinja)
        values = partial(rendered, jinja=self._jinja)
        self._suggester = Suggester(file.name, tables, cache(self._find), self._jinja.text, values)
        self._own: dict[tuple[str, str], list[tuple[Entry, Path]]] = {}
        for sort in ("sources", *MODEL_LISTS):
            for entry in document.entries(sort):
                self._own.setdefault((sort, entry.text("name")), []).append((entry, file.path))

    def items(self) -> list[Item]:
        """All at once, so that a file past the limit is refused before it has added anything."""
        suggester, sources = self._suggester, self._document.entries("sources")
        items = list(suggester.schemas([(each, partial(self._schema, each)) for each in sources]))
        is_project = self._file.path.name == DBT_PROJECT_FILE
        for table in self._undescribed() if is_project else self._described():
            items += suggester.items(table)
        items += [*map(Remark, sorted(self._naming.remarks)), *suggester.remarks()]
        if names := ", ".join(sorted(self._jinja.defaulted))[:500]:
            items.append(Remark(f"The environment is not read, so defaults stood for {names}."))
        return items

    def _schema(self, source: Entry) -> Target:
        return self._tables.schema(*self._naming.schema_of(source))

    def _described(self) -> Iterator[Table]:
        document, path = self._document, self._file.path
        self._suggester.note_unknown(document)
        for source in document.entries("sources"):
            self._suggester.note_unknown(source)
            yield from (
                self._naming.source(source, each, path) for each in source.entries("tables")
            )
        for sort in MODEL_LISTS:
            for entry in document.entries(sort):
                yield from self._naming.models(sort, entry, path).values()

    def _undescribed(self) -> Iterator[Table]:
        project, stems = self._project, set()
        for (sort, name), entries in project.described.items():
            versions = [each for entry, _ in entries for each in entry.entries("versions")]
            stems |= {name} if sort != "sources" else set()
            stems |= {each.text("defined_in") or f"{name}_v{each.text('v')}" for each in versions}
        for (sort, name), files in project.code.items():
            if name not in stems:
                table = self._naming.models(sort, Entry(name=name), files[0].path)[None]
                yield from [] if table.skipped else [table]

    def _find(self, reference: Reference) -> Table:
        find = self._find_source if reference.function == "source" else self._find_model
        if table := find(reference):
            return table
        name = ".".join(filter(None, (reference.scope, reference.name, reference.version)))
        raise LakevetError(
            f"The parent {name[:200]!r} is not among this project's own tables. "
            "Run dbt parse, and import its manifest.json."
        )

    def _entries(self, *keys: tuple[str, str]) -> Iterator[tuple[str, Entry, Path]]:
        """This file's first, so that the project's others are read only if they are needed."""
        yield from ((key[0], *each) for key in keys for each in self._own.get(key, ()))
        yield from (
            (key[0], *each) for key in keys for each in self._project.described.get(key, ())
        )

    def _find_source(self, reference: Reference) -> Table | None:
        for _, source, path in self._entries(("sources", reference.scope or "")):
            for table in source.entries("tables"):
                if table.text("name") == reference.name:
                    return self._naming.source(source, table, path)
        if self._project.root:
            return None
        self._assumed(reference)
        source, table = Entry(name=reference.scope), Entry(name=reference.name)
        return self._naming.source(source, table, self._file.path)

    def _find_model(self, reference: Reference) -> Table | None:
        project, name = self._project, reference.name
        if project.root and reference.scope not in (None, project.name):
            return None
        for sort, entry, path in self._entries(*((sort, name) for sort in MODEL_LISTS)):
            versions = self._naming.models(sort, entry, path)
            return versions.get(reference.version or latest_version(entry))
        if not any((sort, name) in project.code for sort in MODEL_LISTS):
            if project.code:
                return None
            self._assumed(reference)
        versions = [Entry(v=reference.version)] if reference.version else []
        entry = Entry(name=name, versions=versions)
        return self._naming.models("models", entry, self._file.path)[reference.version]

    def _assumed(self, reference: Reference) -> None:
        self._naming.remarks.add(
            f"The parent {reference.name[:100]} is not in this file, so it has dbt's default name."
        )

    def _doc(self, name: str, package: str | None = None) -> str:
        if not (found := self._project.doc(name, package)):
            raise Unresolved(f"no .md file of the dbt project has a docs block {name[:100]!r}")
        self._characters += len(found.text)
        if self._characters > MAX_DOCUMENT_CHARACTERS:
            raise too_much_text(self._file.name)
        self._file.guessed_encoding = self._file.guessed_encoding or found.guessed_encoding
        return Jinja(self._tables.options, {}).text(found.text)
