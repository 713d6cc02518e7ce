"""Reading an onboarding, expectations or transformation file into dataflowspec rows and faults."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import LakevetError
from ..progress import Progress, silent
from . import checks
from .nodes import Broken, Fault, Node, parse
from .places import Place
from .rows import slug
from .schema import ddl_of, read_ddl
from .shapes import (
    ACTIONS,
    EXPECTATIONS,
    FLOW,
    LAYERS,
    OPTIONS,
    SOURCE,
    TRANSFORMATION,
    misfits,
    stem_of,
)

ONBOARDING = "onboarding"


class Flow(NamedTuple):
    layer: str
    row: Node


@dataclass
class Spec:
    file: str
    type: str = ONBOARDING
    """Or `expectations`, or `transformations`."""
    env: str | None = None
    flows: list[Flow] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What could not be checked, or may surprise."""


def read_spec(place: Place, env: str | None = None, progress: Progress = silent) -> Spec:
    """With no `env`, the only one that the file has."""
    return _Reader(place, env).read(progress)


class _Reader:
    def __init__(self, place: Place, env: str | None) -> None:
        self.place, self.spec = place, Spec(place.path, env=env)
        self.faults, self.notes = self.spec.faults, self.spec.notes
        self._files: dict[tuple[str, str], Node | LakevetError | None] = {}

    def read(self, progress: Progress) -> Spec:
        spec, place = self.spec, self.place
        try:
            root = parse(place.path, place.filled(place.text(place.path)))
        except Broken as broken:
            self.faults.append(broken.args[0])
            return spec
        keys = {key for each in root.items or [root] for key in each.pairs}
        is_flow = any(key.startswith(("data_flow_", "source_", *LAYERS)) for key in keys)
        if root.pairs and (not is_flow or keys & {*ACTIONS}) and "target_table" not in keys:
            spec.type = "expectations"
            self.expectations(root)
        elif not is_flow and keys & {"target_table", "select_exp", "where_clause"}:
            spec.type = "transformations"
            self.transformations(root)
        elif root.items:
            self.onboarding(root, progress)
        else:
            self.faults.append(root.fault("An onboarding file is a list of one or more flows."))
        if place.unfilled:
            names = ", ".join(f"{{{name}}}" for name in sorted(place.unfilled))
            self.notes.append(f"No value is given for {names}. Give each with --set NAME=VALUE.")
        order = {place.path: ""}
        unique = dict.fromkeys(self.faults)
        spec.faults = sorted(unique, key=lambda each: (order.get(each.file, each.file), each.line))
        return spec

    def expectations(self, root: Node) -> Node:
        self.faults += misfits(root, EXPECTATIONS, "An expectations file")
        self.faults += checks.expectation_faults(root)
        if len((copied := root.at("expect_or_quarantine")).pairs) > 1:
            why = "Quarantine copies only the rows that meet all of its rules, and drops none."
            self.notes.append(str(copied.fault(why)))
        return root

    def transformations(self, root: Node) -> Node:
        """By target table."""
        if not isinstance(root.value, list):
            self.faults.append(root.fault("A transformation file is a list of entries."))
        entries: dict[str, Node] = {}
        for each in root.items:
            self.faults += misfits(each, TRANSFORMATION, "A transformation")
            self.faults += checks.select_faults(each.at("select_exp"), each.at("where_clause"))
            table = each.at("target_table")
            if table.text and (first := entries.setdefault(table.text, each)) is not each:
                message = f"{table.text} has an entry already, on line {first.line}."
                self.faults.append(table.fault(message))
        return root.made(entries)

    def named(self, path: Node, read: Callable[[Node], Node]) -> Node:
        """What a file holds; empty if it is not named, or cannot be read."""
        if not path.text:
            return path.made(None)
        if (key := (path.text, read.__name__)) not in self._files:
            self._files[key] = None
            try:
                file = self.place.find(path.text)
                text = self.place.text(file)
                self._files[key] = read(Node(text, file) if read is _schema else parse(file, text))
            except Broken as broken:
                self.faults.append(broken.args[0])
            except LakevetError as error:
                self._files[key] = error
        if isinstance(found := self._files[key], LakevetError):
            self.faults.append(path.fault(f"A file that it names is not read. {found}", "files"))
        return found if isinstance(found, Node) else path.made(None)

    def onboarding(self, root: Node, progress: Progress) -> None:
        spec = self.spec
        if not spec.env:
            envs = sorted({env for flow in root.items for env in _envs(flow)})
            if len(envs) > 1:
                raise LakevetError(f"{spec.file} is for {', '.join(envs)}. Choose one with --env.")
            spec.env = envs[0] if envs else "dev"
        ids: dict[str, Node] = {}
        groups: dict[str, Node] = {}
        for done, flow in enumerate(root.items):
            progress("Checking flows", done, len(root.items))
            self.faults += misfits(flow, FLOW, "A flow")
            id_ = flow.at("data_flow_id")
            if id_.text and (first := ids.setdefault(id_.text, id_)) is not id_:
                self.faults.append(id_.fault(f"The id {id_.text!r} is on line {first.line} too."))
            group = flow.at("data_flow_group")
            alike = slug(unicodedata.normalize("NFKC", group.text)).strip("_")
            if (first := groups.setdefault(alike, group)).text != group.text:
                message = (
                    f"The group {group.text!r} is spelled {first.text!r} on line {first.line}."
                )
                self.faults.append(group.fault(message))
            if isinstance(flow.value, dict):
                spec.flows += self.flows(flow)
        self.across(spec.flows)

    def across(self, flows: list[Flow]) -> None:
        bronze = [row for layer, row in flows if layer == "bronze"]
        columns = {checks.table_of(row.at("targetDetails")): checks.stored(row) for row in bronze}
        writers: dict[str, tuple[Node, str]] = {}
        for layer, row in flows:
            given = columns.get(checks.table_of(row.at("sourceDetails")))
            self.faults += checks.row_faults(row, given)
            if checks.has_keys(row) and checks.incoming(row, given) is None:
                why = f"The {layer} CDC keys are not checked, since no schema gives the columns."
                self.notes.append(str(row.fault(why)))
            for key in ("targetDetails", "quarantineTargetDetails"):
                if not (table := row.at(key, "table")).text:
                    continue
                name, own = checks.table_of(row.at(key)), (table, row.at("dataFlowId").text)
                if (first := writers.setdefault(name, own)) is not own:
                    message = f"The flow {first[1]} writes {name} too, on line {first[0].line}."
                    self.faults.append(table.fault(f"{message} A table takes one flow."))

    def in_env(self, node: Node, shape: dict[str, Any], envs: set[str]) -> Node:
        """With this environment's fields under their stems, and those of others left out."""
        env, kept, others = self.spec.env, {}, {}
        for key, value in node.pairs.items():
            stem, suffix = stem_of(key, shape)
            if f"{key}_E" in shape or not stem:
                kept.setdefault(key, value)
            elif suffix == env:
                kept[stem] = value
            elif not value.is_empty:
                others[stem] = key, value, suffix
        for stem, (key, value, suffix) in others.items():
            if stem in kept:
                continue
            fault = value.fault(f"There is {key}, but no {stem}_{env}.")
            is_needed = stem.endswith(("source_path", "_database", "transformation_json"))
            if is_needed or suffix not in envs:
                self.faults.append(fault)
                kept[stem] = value.made(False)  # reported once, here
            else:
                self.notes.append(str(fault))
        return node.made(kept)

    def need(self, node: Node, what: str, *keys: str) -> None:
        for key in keys:
            if node.at(key.removesuffix("_E")).is_empty:
                name = key.replace("_E", f"_{self.spec.env}")
                self.faults.append(node.at(key).fault(f"{what} needs {name}."))

    def flows(self, given: Node) -> list[Flow]:
        flow = self.in_env(given, FLOW, envs := _envs(given))
        said = {key for key, value in flow.pairs.items() if not value.is_empty}
        found = []
        if said & {"source_details", "bronze_cdc_apply_changes_flows"}:
            row = self.row(flow, "bronze", envs) | {"sourceFormat": flow.at("source_format")}
            if "source_details" in said:
                self.need(flow, "A flow with a source", "source_format")
                row["sourceDetails"], row["schema"] = self.source(flow, envs)
            found.append(Flow("bronze", _without_blanks(flow.made(row))))
        if any(key.startswith("silver_") for key in said):
            row = self.row(flow, "silver", envs) | self.silver(flow)
            found.append(Flow("silver", _without_blanks(flow.made(row))))
        if not found:
            self.faults.append(flow.fault("The flow has no source_details and no silver table."))
        elif found[0].layer == "silver":
            source = ("bronze_catalog", "bronze_database", "bronze_table")
            for key in sorted(key for key in said if key[:7] == "bronze_" and key not in source):
                why = f"{key} has no effect, since a flow with no source_details has no bronze row."
                self.notes.append(str(flow.at(key).fault(why)))
        return found

    def row(self, flow: Node, layer: str, envs: set[str]) -> dict[str, Any]:
        def own(key: str) -> Node:
            return flow.at(f"{layer}_{key}")

        self.need(flow, f"A {layer} table", f"{layer}_database_E", f"{layer}_table")
        appended, appended_schemas = self.feeds(own("append_flows"), envs)
        changes = own("cdc_apply_changes_flows")
        merged, merged_schemas = self.feeds(changes.at("flows"), envs)
        quarantine = {
            "catalog": own("catalog_quarantine"),
            "database": own("database_quarantine"),
            "table": own("quarantine_table"),
            "comment": own("quarantine_table_comment"),
            "path": own("quarantine_table_path"),
        }
        for key, name in (("partition_columns", "partitions"), ("cluster_by", "cluster_by")):
            names = _names(node := own(f"quarantine_table_{name}")).items
            quarantine[key] = node.made(",".join(each.text for each in names))
        return {
            "dataFlowId": flow.at("data_flow_id"),
            "dataFlowGroup": flow.at("data_flow_group"),
            "sourceFormat": "delta",
            "sourceDetails": None,
            "readerConfigOptions": own("reader_options"),
            "targetFormat": "delta",
            "targetDetails": _table(flow, layer)
            | {"comment": own("table_comment"), "path": own("table_path")},
            "tableProperties": own("table_properties"),
            "partitionColumns": _names(own("partition_columns")),
            "clusterBy": _names(own("cluster_by")),
            "clusterByAuto": str(own("cluster_by_auto").value).lower() == "true",
            "cdcApplyChanges": own("cdc_apply_changes"),
            "applyChangesFromSnapshot": own("apply_changes_from_snapshot"),
            "cdcApplyChangesFlows": changes.made(merged and changes.pairs | {"flows": merged}),
            "cdcApplyChangesFlowsSchemas": merged_schemas if layer == "bronze" else None,
            "dataQualityExpectations": self.named(
                own("data_quality_expectations_json"), self.expectations
            ),
            "quarantineTargetDetails": quarantine if quarantine["table"].text else None,
            "quarantineTableProperties": own("quarantine_table_properties"),
            "rowFilter": own("row_filter"),
            "quarantineRowFilter": own("quarantine_row_filter"),
            "appendFlows": appended,
            "appendFlowsSchemas": appended_schemas,
            "sinks": own("sinks"),
        }

    def silver(self, flow: Node) -> dict[str, Any]:
        if flow.at("silver_cdc_apply_changes_flows").is_empty:
            needed = ("bronze_database_E", "bronze_table", "silver_transformation_json_E")
            has_bronze = not flow.at("source_details").is_empty
            self.need(flow, "A silver table", *needed[2 * has_bronze :])
        entries = self.named(flow.at("silver_transformation_json"), self.transformations)
        entry = entries.at((table := flow.at("silver_table")).text)
        if table.text and entries.value is not None and entry.is_empty:
            message = f"{entries.file} has no entry whose target_table is {table.text!r}."
            self.faults.append(table.fault(message, "files"))
        row = {"selectExp": entry.at("select_exp"), "whereClause": entry.at("where_clause")}
        if flow.at("silver_partition_columns").is_empty:
            row["partitionColumns"] = entry.at("target_partition_cols")
        return row | {"sourceDetails": _table(flow, "bronze")}

    def source(self, holder: Node, envs: set[str]) -> tuple[Node, Node]:
        """Its details as a row holds them, and its schema."""
        given = holder.at("source_details")
        form = (holder.at("source_format").text or given.at("source_format").text).lower()
        is_open = form not in ("cloudfiles", "delta", "snapshot")
        self.faults += misfits(given, SOURCE | (OPTIONS if is_open else {}), "A source")
        source = self.in_env(given, SOURCE, envs)
        if form == "delta" or (form == "snapshot" and source.at("snapshot_format").text == "delta"):
            if source.at("source_path").is_empty:
                self.need(source, "A Delta source", "source_database", "source_table")
        elif form in ("cloudfiles", "snapshot"):
            self.need(source, "A source of files", "source_path_E")
        if form == "snapshot":
            self.need(source, "A snapshot", "snapshot_format")
        details = dict(source.pairs)
        if path := details.pop("source_path", None):
            details["path"] = path
            if left := re.search(r"\{[a-z_]+\}", path.text):
                self.faults.append(path.fault(f"{left[0]} has no value. Give it with --set."))
        catalog, database = details.pop("source_catalog", None), source.at("source_database")
        # SDP-META stores the catalog under a key that it never reads.
        if catalog and catalog.text and database.text and "." not in database.text:
            details["source_database"] = database.made(f"{catalog.text}.{database.text}")
        schema = self.named(details.pop("source_schema_path", given.made(None)), _schema)
        return _without_blanks(given.made(details)), schema

    def feeds(self, feeds: Node, envs: set[str]) -> tuple[list[Node], dict[str, Node]]:
        """Further sources of one table, and the schema of each."""
        found, schemas, names = [], {}, set()
        for feed in (each for each in feeds.items if not each.at("source_details").is_empty):
            details, schema = self.source(feed, envs)
            found.append(feed.made(feed.pairs | {"source_details": details}))
            if (name := feed.at("name")).text in names:
                self.faults.append(name.fault(f"Two flows are called {name.text!r}."))
            names.add(name.text)
            if not schema.is_empty:
                schemas[name.text] = schema
        return found, schemas


def _schema(file: Node) -> Node:
    return file.made([Node(ddl_of(each), file.file, line) for line, each in read_ddl(file)])


def _envs(flow: Node) -> set[str]:
    found = (stem_of(key, FLOW) for key in flow.pairs)
    return {env for stem, env in found if stem.endswith("_database") and env != "quarantine"}


def _table(flow: Node, layer: str) -> dict[str, Node]:
    return {key: flow.at(f"{layer}_{key}") for key in ("catalog", "database", "table")}


def _names(node: Node) -> Node:
    """A list, or names with commas between them."""
    if not node.text:
        return node
    return node.made([name.strip() for name in node.text.split(",") if name.strip()])


def _without_blanks(row: Node) -> Node:
    kept = {
        key: _without_blanks(value) if key.endswith("Details") and value.pairs else value
        for key, value in row.pairs.items()
    }
    return row.made({key: value for key, value in kept.items() if not value.is_empty})
