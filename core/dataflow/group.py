"""The pipeline that runs one group of flows: what a reviewer decides, and the workspace's spec."""

from ..model.names import schema_of
from .rows import COLUMNS, Document, slug

SUFFIX = "-pipeline"
"""Ends its name in the review. No dataflowspec table can have a hyphen in its name."""
TAG, VERSION = "sdp_meta", "0.1.0"
NOTEBOOK = f"""\
# Databricks notebook source
# MAGIC %pip install databricks-labs-sdp-meta=={VERSION}

# COMMAND ----------

from databricks.labs.sdp_meta.dataflow_pipeline import DataflowPipeline

DataflowPipeline.invoke_dlt_pipeline(spark, spark.conf.get("layer"))
"""


def name_for(group: str, table: str) -> str:
    """`table` is one of its dataflowspec tables."""
    return f"{schema_of(table.replace('`', '').lower())}.{slug(group)}{SUFFIX}"


def default_name(name: str) -> str:
    return name.removesuffix(SUFFIX).replace(".", "_")


def groups_in(spec: Document) -> dict[str, tuple[str, str]]:
    """For each layer that a pipeline runs, its dataflowspec table and its group, if any."""
    held = spec.get("configuration") or {}
    return {
        layer: (held[key].replace("`", "").lower(), held.get(f"{layer}.group", ""))
        for layer in COLUMNS
        if layer in held.get("layer", "") and (key := f"{layer}.dataflowspecTable") in held
    }


def is_sdp_meta(spec: Document) -> bool:
    return bool(groups_in(spec) or (spec.get("tags") or {}).keys() & {TAG, "dlt_meta"})


def version_in(spec: Document) -> str | None:
    return (spec.get("tags") or {}).get(TAG) or (spec.get("configuration") or {}).get("version")


def definition_of(spec: Document) -> Document:
    layers = groups_in(spec)
    notebooks = (each["notebook"] for each in spec.get("libraries") or () if "notebook" in each)
    return {
        "group": ", ".join(dict.fromkeys(group for _, group in layers.values())),
        "dataflowspecs": {layer: table for layer, (table, _) in layers.items()},
        "catalog": spec.get("catalog") or "",
        "schema": spec.get("schema") or spec.get("target") or "",
        "name": spec.get("name") or "",
        "notebook": next(notebooks, {}).get("path", ""),
        "serverless": bool(spec.get("serverless")),
    }


def new_spec(name: str, notebook: str) -> Document:
    return {
        "name": default_name(name),
        "serverless": True,
        "libraries": [{"notebook": {"path": notebook}}],
        "configuration": {"version": VERSION},
        "tags": {TAG: VERSION},
    }


def changed(spec: Document, definition: Document) -> Document:
    """Whatever the definition does not speak of stays as it is."""
    held, spec = definition_of(spec), dict(spec)
    new = {key: value for key, value in definition.items() if value != held[key]}
    for key in sorted(new.keys() & {"name", "catalog", "schema", "serverless"}):
        spec["target" if key == "schema" and "target" in spec else key] = new[key]
    if "notebook" in new:
        old = {"notebook": {"path": held["notebook"]}}
        others = [each for each in spec.get("libraries") or () if each != old]
        spec["libraries"] = [{"notebook": {"path": new["notebook"]}}] * bool(new["notebook"])
        spec["libraries"] += others
    if new.keys() & {"group", "dataflowspecs"}:
        own = {f"{layer}.{key}" for layer in COLUMNS for key in ("dataflowspecTable", "group")}
        kept = {k: v for k, v in (spec.get("configuration") or {}).items() if k not in own}
        layers = sorted(tables := definition["dataflowspecs"])
        spec["configuration"] = kept | {"layer": "_".join(layers)}
        for layer in layers:
            spec["configuration"][f"{layer}.dataflowspecTable"] = tables[layer]
            spec["configuration"][f"{layer}.group"] = definition["group"]
    return spec
