"""`manifest.json`, in which dbt has resolved every name and text."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import msgspec

from ....errors import LakevetError
from ....model.source import Item, Remark
from ..documents import Entry
from ..files import InputFile, Unreadable
from ..limits import MAX_MANIFEST_BYTES
from ..targets import Tables
from .naming import DISABLED, EPHEMERAL
from .suggesting import Suggester
from .tables import Reference, Table, reference_in

TABLE_TYPES = ("model", "seed", "snapshot")
_MARK = re.compile(r'"dbt_schema_version"\s*:\s*"[^"]{0,100}manifest')


class _Config(msgspec.Struct, gc=False):
    materialized: Any = None
    meta: Any = None
    databricks_tags: Any = None
    tags: Any = None


class _Column(msgspec.Struct, gc=False):
    name: str = ""
    description: str | None = None
    quote: Any = None
    meta: Any = None
    tags: Any = None
    constraints: Any = None
    databricks_tags: Any = None
    config: _Config | None = None


class _Test(msgspec.Struct, gc=False):
    name: str = ""
    namespace: str | None = None
    kwargs: dict[str, Any] = {}


class Node(msgspec.Struct, gc=False):
    """Only what is needed is decoded: most of a manifest is SQL and macros."""

    resource_type: str = ""
    name: str = ""
    package_name: str = ""
    original_file_path: str = ""
    patch_path: str | None = None
    database: str | None = None
    schema: str | None = None
    alias: str | None = None
    identifier: str | None = None
    version: Any = None
    latest_version: Any = None
    description: str | None = None
    source_name: str | None = None
    source_description: str | None = None
    source_meta: Any = None
    meta: Any = None
    tags: Any = None
    constraints: Any = None
    config: _Config = msgspec.field(default_factory=_Config)
    columns: dict[str, _Column] = {}
    test_metadata: _Test | None = None
    attached_node: str | None = None

    def parts(self) -> tuple[str, str, str]:
        return self.identifier or self.alias or self.name, self.schema or "", self.database or ""


class _Metadata(msgspec.Struct):
    generated_at: str | None = None
    project_name: str | None = None


class Manifest(msgspec.Struct):
    nodes: dict[str, Node]
    metadata: _Metadata
    sources: dict[str, Node] = {}
    disabled: dict[str, list[Node]] | list[Node] | None = None
    exposures: dict[str, msgspec.Raw] | None = None
    metrics: dict[str, msgspec.Raw] | None = None
    semantic_models: dict[str, msgspec.Raw] | None = None


def read_manifest(file: InputFile) -> Manifest | None:
    """None for JSON of another sort."""
    text = file.text(MAX_MANIFEST_BYTES)
    if not _MARK.search(text):
        return None
    try:
        return msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"{file.name} cannot be read as dbt's manifest: {error}.") from error


def _plain(value: Any) -> Any:
    """As a schema file would give it."""
    if isinstance(value, dict):
        return Entry((key, _plain(each)) for key, each in value.items())
    return list(map(_plain, value)) if isinstance(value, list) else value


def _text(description: str | None) -> str:
    """Without the line break that ends a YAML block, as from a schema file."""
    return (description or "").removesuffix("\n")


def _column(key: str, column: _Column) -> Entry:
    entry = Entry(name=column.name or key, description=_text(column.description))
    if column.quote:
        entry["quote"] = "true"
    if column.meta or column.tags or column.constraints or column.databricks_tags:
        keys = ("meta", "tags", "constraints", "databricks_tags")
        entry.update((key, _plain(getattr(column, key))) for key in keys)
    if (config := column.config) and (config.meta or config.databricks_tags):
        entry["config"] = _plain(msgspec.structs.asdict(config))
    return entry


class ManifestFile:
    def __init__(self, file: InputFile, manifest: Manifest, tables: Tables) -> None:
        self._file, self._manifest, self._tables = file, manifest, tables
        self._suggester = Suggester(file.name, tables, lambda to: self._table(self._id_of(to)))
        models = {
            k: node for k, node in manifest.nodes.items() if node.resource_type in TABLE_TYPES
        }
        self._nodes = manifest.sources | models
        self._table = cache(self._described)
        self._by_name: dict[str, list[str]] = {}
        for id_, node in self._nodes.items():
            self._by_name.setdefault(node.name, []).append(id_)
        self._tests: dict[str, list[Entry]] = {}

    def items(self) -> Iterator[Item]:
        suggester, manifest = self._suggester, self._manifest
        for id_, node in manifest.nodes.items():
            if node.test_metadata:
                self._attach(node.test_metadata, node.attached_node)
            elif id_ not in self._nodes and (node.description or node.columns):
                suggester.passed_over[f"nodes of the type {node.resource_type[:60]!r}"] += 1
        for sort in ("exposures", "metrics", "semantic_models"):
            if others := getattr(manifest, sort):
                suggester.passed_over[sort] = len(others)
        yield from suggester.schemas(self._schemas())
        for done, id_ in enumerate(self._nodes):
            self._file.fraction = done / len(self._nodes)
            yield from suggester.items(self._described(id_))
        disabled = manifest.disabled or []
        if isinstance(disabled, dict):
            disabled = [each[0] for each in disabled.values() if each]
        for node in disabled:
            if node.resource_type in (*TABLE_TYPES, "source"):
                yield from suggester.items(
                    Table(node.name, node.parts, Entry(), {}, skipped=DISABLED)
                )
        schemas = sorted({f"{node.database or ''}.{node.schema}" for node in self._nodes.values()})
        more = f" and {len(schemas) - 10:,} more" if len(schemas) > 10 else ""
        if schemas:
            yield Remark(f"dbt made it for {', '.join(s.lstrip('.') for s in schemas[:10])}{more}.")
        yield from suggester.remarks()

    def _schemas(self) -> list[tuple[Entry, Any]]:
        sources = {
            (node.source_name, node.source_description, node.schema or "", node.database or "")
            for node in self._manifest.sources.values()
        }
        return [
            (Entry(name=name, description=_text(text)), partial(self._tables.schema, *schema))
            for name, text, *schema in sorted(sources, key=str)
        ]

    def _attach(self, test: _Test, id_: str | None) -> None:
        name = f"{test.namespace}.{test.name}" if test.namespace else test.name
        if not re.search("unique|relationship|_key", name):
            return
        try:  # a source's tests, and all of an old manifest's, name their table only in `model`
            if id_ is None and (tested := reference_in(str(test.kwargs.get("model")))):
                id_ = self._id_of(tested)
        except LakevetError:
            id_ = None
        if id_ is not None and id_ in self._nodes:
            self._tests.setdefault(id_, []).append(Entry({name: _plain(test.kwargs)}))
        else:
            self._suggester.passed_over[f"{name[:60]} tests of no table"] += 1

    def _id_of(self, reference: Reference) -> str:
        def fits(node: Node) -> bool:
            if reference.function == "source" or node.source_name:
                return reference.function == "source" and node.source_name == reference.scope
            version = reference.version or node.latest_version
            return reference.scope in (None, node.package_name) and str(version) == str(
                node.version
            )

        found = [id_ for id_ in self._by_name.get(reference.name, ()) if fits(self._nodes[id_])]
        own = self._manifest.metadata.project_name
        found = [id_ for id_ in found if self._nodes[id_].package_name == own] or found
        if len(found) != 1:
            raise LakevetError(f"The manifest has no one table for {reference.name[:200]!r}.")
        return found[0]

    def _described(self, id_: str) -> Table:
        node = self._nodes[id_]
        metas = (node.source_meta, node.meta, node.config.meta)
        config = {
            "meta": {k: v for meta in metas if isinstance(meta, dict) for k, v in meta.items()},
            "databricks_tags": node.config.databricks_tags,
            "tags": node.tags,
        }
        entry = Entry(description=_text(node.description), constraints=_plain(node.constraints))
        entry["tests"] = self._tests.get(id_)
        columns = [_column(key, column) for key, column in node.columns.items()]
        for part in (entry, *columns):
            part.line = id_
        skipped = EPHEMERAL if node.config.materialized == "ephemeral" else None
        return Table(node.name, node.parts, entry, config, columns, skipped)
