"""The tables that a schema file's entries stand for, named by dbt's rules."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from ....errors import LakevetError
from ..documents import Entry
from ..targets import ShortName, Tables
from .config import (
    NAMING,
    Config,
    from_project,
    from_python,
    from_sql,
    from_yaml,
    is_off,
    merged,
    wanted,
)
from .jinja import Jinja, Unresolved, known
from .project import Code, Project
from .tables import Table

DISABLED, EPHEMERAL = "disabled in dbt", "ephemeral model"
_NO_FILE = "model with no file in the project"


class Naming:
    def __init__(self, project: Project, tables: Tables, jinja: Jinja) -> None:
        self.remarks: set[str] = set()
        self._project, self._tables, self._jinja = project, tables, jinja
        # dbt reads dbt_project.yml before it knows the vars that the file sets.
        self._early_jinja = Jinja(tables.options, {})
        self._early_jinja.defaulted = jinja.defaulted

    def _inherited(self, sort: str, path: tuple[str, ...]) -> Iterator[Config]:
        tree = self._project.settings.entry(sort)
        return from_project(tree, (self._project.name, *path), self._early_jinja)

    def _own(self, entry: Entry) -> Iterator[Config]:
        yield from_yaml(Entry(meta=entry.entry("meta")), self._jinja)
        yield from_yaml(Entry(databricks_tags=entry.entry("databricks_tags")), self._jinja)
        yield from_yaml(entry.entry("config"), self._jinja)

    def written(self, text: str) -> str:
        try:
            if name := self._jinja.text(text).strip():
                return name
            if text.strip():
                raise Unresolved("it comes out empty")
        except Unresolved as error:
            raise _unnamed(text, error) from error
        return ""

    def schema_of(self, source: Entry) -> tuple[str, str]:
        """And its catalog."""
        given = wanted(source)
        schema, catalog = (
            self.written(value) if isinstance(value := given.get(key), str) else ""
            for key in ("schema", "database")
        )
        return schema or self.written(source.text("name")), catalog

    def source(self, source: Entry, table: Entry, path: Path) -> Table:
        def parts() -> tuple[str, str, str]:
            own = self.written(table.text("identifier") or table.text("name"))
            return own, *self.schema_of(source)

        names = (source.text("name"), table.text("name"))
        inherited = self._inherited("sources", (*self._project.folders_of(path), *names))
        config = merged([*inherited, *self._own(source), *self._own(table)])
        skipped = DISABLED if is_off(config) else None
        return Table(
            ".".join(names), cache(parts), table, config, table.entries("columns"), skipped
        )

    def models(self, sort: str, entry: Entry, path: Path) -> dict[str | None, Table]:
        """By version. That of a model with no versions is None."""
        if versions := entry.entries("versions"):
            return {each.text("v"): self._model(sort, entry, each, path) for each in versions}
        return {None: self._model(sort, entry, Entry(), path)}

    def _model(self, sort: str, entry: Entry, version: Entry, path: Path) -> Table:
        project, name, number = self._project, entry.text("name"), version.text("v")
        stems = [version.text("defined_in") or f"{name}_v{number}"] if number else []
        stems += [name] if not number or number == latest_version(entry) else []
        # dbt lets a seed or a snapshot be described among the models, with a warning.
        keys = [(each, stem) for each in (sort, "seeds", "snapshots") for stem in stems]
        files = [(key[0], code) for key in keys for code in project.code.get(key, ())]
        tables = [self._built(*file, entry, version, path) for file in files or [(sort, None)]]
        return next((table for table in tables if table.skipped != DISABLED), tables[0])

    def _built(
        self, sort: str, code: Code | None, entry: Entry, version: Entry, path: Path
    ) -> Table:
        """The table that one file would make of a model."""
        project, name, number = self._project, entry.text("name"), version.text("v")
        folders = code.folders if code else project.folders_of(path)
        steps = (*folders, name, f"v{number}") if number else (*folders, name)
        layers = [*self._inherited(sort, steps), *self._own(entry), *self._own(version)]
        config = merged([*layers, self._in_code(code)])
        node = {
            "name": name,
            "version": number or None,
            "resource_type": sort.removesuffix("s"),
            "package_name": project.name,
            "fqn": [project.name, *steps],
            "config": dict.fromkeys(NAMING) | config,
        } | ({"path": "/".join((*folders, code.path.name))} if code and not code.block else {})
        skipped = None
        if is_off(config) or config.get("materialized") == "ephemeral":
            skipped = DISABLED if is_off(config) else EPHEMERAL
        elif not (code or "relation" in entry) and project.code:
            skipped = _NO_FILE
        label = f"{name}.v{number}" if number else name
        described = _as_of(entry, version) if number else entry
        parts = cache(partial(self._parts, label, config, node))
        return Table(label, parts, described, config, described.entries("columns"), skipped)

    def _in_code(self, code: Code | None) -> Config:
        if code is None or code.path.suffix.lower() == ".csv":
            return {}
        text = code.block or self._project.read(code.path).text
        if code.path.suffix.lower() == ".py":
            return from_python(text)
        return from_sql(text, self._jinja, self._project.naming_macros)

    def _parts(self, label: str, config: Config, node: dict[str, Any]) -> tuple[str, str, str]:
        try:
            catalog, schema, alias = (self._part(key, config, node) for key in NAMING)
        except Unresolved as error:
            raise _unnamed(label, error) from error
        return alias, schema, catalog

    def _part(self, key: str, config: Config, node: dict[str, Any]) -> str:
        """Empty where it is the target's."""
        if node["resource_type"] == "snapshot" and (fixed := known(config.get(f"target_{key}"))):
            return str(fixed)
        custom = config.get(key)
        if rule := self._project.name_rules.get(key):
            try:
                if name := self._jinja.macro(known(rule), custom, node):
                    return name
                raise Unresolved("it comes out empty")
            except Unresolved as error:
                raise Unresolved(f"in generate_{key}_name, {error}") from error
        if isinstance(known(custom), dict | list):
            raise Unresolved(f"its {key} is not a text")
        if custom is None or (key == "alias" and not custom):
            if key == "database" and config.get("catalog_name"):
                raise Unresolved("only dbt knows the catalog of its catalog_name")
            suffix = f"_v{node['version'].replace('.', '_')}" if node["version"] else ""
            return node["name"] + suffix if key == "alias" else ""
        if not (custom := str(custom).strip()):
            raise Unresolved(f"its {key} comes out empty")
        return self._custom_schema(custom) if key == "schema" else custom

    def _custom_schema(self, custom: str) -> str:
        target = self._tables.options.schema
        if self._project.root:
            if not target:
                raise ShortName(
                    f"dbt puts its target's schema before {custom[:100]!r}: pass --schema."
                )
            return f"{target}_{custom}"
        # A lone file cannot show whether its project has replaced dbt's rule.
        if not target or f"{custom}_".lower().startswith(f"{target}_".lower()):
            self.remarks.add(f"The custom schema {custom[:100]} was taken as the whole name.")
            return custom
        self.remarks.add(
            f"By dbt's default rule, the custom schema {custom[:100]} is {target}_{custom[:100]}."
        )
        return f"{target}_{custom}"


def _unnamed(what: str, why: Unresolved) -> LakevetError:
    return LakevetError(
        f"The name of {what[:200]!r} is not known: {why}. "
        "Run dbt parse, and import its manifest.json."
    )


def latest_version(entry: Entry) -> str | None:
    numbers = [each.text("v") for each in entry.entries("versions")]
    try:
        return entry.text("latest_version") or max(numbers, key=float, default=None)
    except ValueError:
        return max(numbers)


def _as_of(model: Entry, version: Entry) -> Entry:
    """A version's own column replaces the model's whole, but the tests of both run."""
    entry = Entry(model | {key: value for key, value in version.items() if value})
    entry.line = version.line
    entry.earlier_descriptions = (version if version.descriptions() else model).earlier_descriptions
    own = [each for each in version.entries("columns") if "name" in each]
    choice = next((each for each in version.entries("columns") if "name" not in each), Entry())
    include, exclude = choice.get("include", "all"), choice.texts("exclude")
    replaced = {each.text("name") for each in own}
    entry["columns"] = [
        _tests_of(column) if name in replaced else column
        for column in model.entries("columns")
        if (name := column.text("name")) not in exclude
        and (include in ("all", "*") or name in choice.texts("include"))
    ] + own
    return entry


def _tests_of(column: Entry) -> Entry:
    entry = Entry((key, column[key]) for key in ("name", "tests", "data_tests") if key in column)
    entry.line = column.line
    return entry
