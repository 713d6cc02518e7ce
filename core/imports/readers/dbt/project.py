"""What the other files of a dbt project say about a schema file's tables."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import nodes

from ....errors import LakevetError
from ..documents import Entry, read_document
from ..files import DBT_PROJECT_FILE, InputFile
from ..limits import MAX_DOCUMENT_BYTES
from .config import CONFIG_CALL
from .jinja import Unresolved, attempt, parse

MODEL_LISTS = ("models", "seeds", "snapshots")
YAML_SUFFIXES = (".yml", ".yaml")
_FOLDERS = {
    "models": ("model-paths", "source-paths"),
    "seeds": ("seed-paths", "data-paths"),
    "snapshots": ("snapshot-paths",),
    "macros": ("macro-paths",),
    "analyses": ("analysis-paths",),
    "docs": ("docs-paths",),
}
_SUFFIXES = {"models": (".sql", ".py"), "seeds": (".csv",), "snapshots": (".sql",)}
_COMMENT = re.compile(r"\{#.*?(?:#\}|\Z)", re.DOTALL)
_NAMING_KEY = re.compile(r"\b(?:schema|database|catalog|alias)['\"]?\s*[=:]|\*\*")


def blocks(tag: str, text: str) -> Iterator[tuple[str, str, str]]:
    """The name, body and whole text of each `{% tag name %}…{% endtag %}`."""
    start = None
    for mark in re.finditer(rf"\{{%[-+]?\s*(?:end{tag}\s*|{tag}\s+(\w+)[^%]*?)-?%\}}", text):
        if mark[1]:
            start = mark
        elif start:
            yield start[1], text[start.end() : mark.start()], text[start.start() : mark.end()]
            start = None


class Code(NamedTuple):
    """The file that defines a model, a seed or a snapshot."""

    path: Path
    folders: tuple[str, ...]
    """Its way down the configs of `dbt_project.yml`, without its own name."""
    block: str | None = None
    """A snapshot's own part of the file."""


class Text(NamedTuple):
    text: str
    guessed_encoding: str | None


class Project:
    """Each part is read once, when it is first needed. With no root, it is a lone file's folder."""

    def __init__(self, root: Path | None, folder: Path, encoding: str | None) -> None:
        self.root, self._folder, self._encoding = root, root or folder, encoding

    def read(self, path: Path) -> Text:
        file = InputFile(path, self._encoding)
        return Text(file.text(MAX_DOCUMENT_BYTES), file.guessed_encoding)

    @cached_property
    def settings(self) -> Entry:
        if self.root is None:
            return Entry()
        return read_document(InputFile(self.root / DBT_PROJECT_FILE, self._encoding))

    @property
    def name(self) -> str:
        return self.settings.text("name")

    @cached_property
    def variables(self) -> dict[str, Any]:
        shared = self.settings.entry("vars")
        return shared.with_booleans() | shared.entry(self.name).with_booleans()

    @property
    def manifest(self) -> Path:
        return self._folder / (self.settings.text("target-path") or "target") / "manifest.json"

    @property
    def packages_folder(self) -> Path:
        return self._folder / (self.settings.text("packages-install-path") or "dbt_packages")

    @cached_property
    def _listing(self) -> dict[str, list[Code]]:
        if self.root is None:
            return {"docs": [Code(path, ()) for path in sorted(self._folder.glob("*.md"))]}
        listing = {}
        for sort, keys in _FOLDERS.items():
            named = next(filter(None, map(self.settings.texts, keys)), [sort])
            tops = [(self.root / name).resolve() for name in named]
            listing[sort] = [
                Code(path, path.relative_to(top).parts[:-1])
                for top in tops
                if top.is_relative_to(self.root.parent)
                for path in sorted(top.rglob("*.*"))
                if not any(part[0] == "." for part in path.relative_to(top).parts)
            ]
        return listing

    def files(self, suffixes: tuple[str, ...], *sorts: str) -> list[Code]:
        listed = (each for sort in sorts or _FOLDERS for each in self._listing.get(sort, ()))
        return [e for e in listed if e.path.suffix.lower() in suffixes and e.path.is_file()]

    @cached_property
    def code(self) -> dict[tuple[str, str], list[Code]]:
        """By the list that describes it, and its name, which disabled files may share."""
        found = {}
        for sort, suffixes in _SUFFIXES.items():
            for each in self.files(suffixes, sort):
                if sort != "snapshots":
                    found.setdefault((sort, each.path.stem), []).append(each)
                    continue
                for name, body, _ in blocks("snapshot", self._uncommented(each.path)):
                    block = Code(each.path, (*each.folders, each.path.stem), body)
                    found.setdefault((sort, name), []).append(block)
        return found

    def folders_of(self, path: Path) -> tuple[str, ...]:
        return self._schema_files.get(path.resolve(), ())

    @cached_property
    def _schema_files(self) -> dict[Path, tuple[str, ...]]:
        return {each.path: each.folders for each in self.files(YAML_SUFFIXES)}

    @cached_property
    def described(self) -> dict[tuple[str, str], list[tuple[Entry, Path]]]:
        """The entries of every schema file, by their list and name."""
        found: dict[tuple[str, str], list[tuple[Entry, Path]]] = {}
        for path in self._schema_files:
            with suppress(LakevetError):  # reported when the file itself is imported
                document = read_document(InputFile(path, self._encoding))
                for sort in ("sources", *MODEL_LISTS):
                    for entry in document.entries(sort):
                        found.setdefault((sort, entry.text("name")), []).append((entry, path))
        return found

    def doc(self, name: str, package: str | None = None) -> Text | None:
        if package in (None, self.name) and name in self._docs:
            return self._docs[name]
        others = (each for each in self._installed if package in (None, each.name))
        return next((each._docs[name] for each in others if name in each._docs), None)

    @cached_property
    def _installed(self) -> list["Project"]:
        files = sorted(self.packages_folder.glob(f"*/{DBT_PROJECT_FILE}")) if self.root else []
        return [Project(f.parent.resolve(), f.parent, self._encoding) for f in files]

    @cached_property
    def _docs(self) -> dict[str, Text]:
        texts = (self.read(each.path) for each in self.files((".md",)))
        return {
            name: Text(body.strip(), guess)
            for text, guess in texts
            for name, body, _ in blocks("docs", text)
        }

    def _uncommented(self, path: Path) -> str:
        return _COMMENT.sub("", self.read(path).text)

    @cached_property
    def _macros(self) -> dict[str, str]:
        texts = (self._uncommented(each.path) for each in self.files((".sql",), "macros"))
        return {name: whole for text in texts for name, _, whole in blocks("macro", text)}

    @cached_property
    def naming_macros(self) -> set[str]:
        """Those that call config(), and may name a model by it."""
        return {
            name
            for name, text in self._macros.items()
            if (call := CONFIG_CALL.search(text)) and _NAMING_KEY.search(text, call.end())
        }

    @cached_property
    def name_rules(self) -> dict[str, nodes.Macro | Unresolved]:
        """Its own `generate_schema_name` and the like, by the config that each replaces."""
        return {
            key: attempt(lambda text: parse(text).body[0], self._macros[name])
            for key in ("database", "schema", "alias")
            for prefix in ("default__", "spark__", "databricks__", "")
            if (name := f"{prefix}generate_{key}_name") in self._macros
        }


class ProjectFile(InputFile):
    """One of several files that are imported together, and share what is read of their project."""

    def __init__(self, path: Path, encoding: str | None, project: Project) -> None:
        super().__init__(path, encoding)
        self.project = project
