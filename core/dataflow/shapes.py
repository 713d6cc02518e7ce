"""The fields that SDP-META's files and rows may have, and what each holds."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from .nodes import Fault, Node

LAYERS = ("bronze", "silver")
FORMATS = ("cloudFiles", "delta", "kafka", "eventhub", "snapshot")
ACTIONS = ("expect", "expect_or_drop", "expect_or_fail", "expect_or_quarantine")

# A shape is one of these words, a list of one shape, or a mapping of fields to shapes. A field
# that ends in `!` is required, one that ends in `_E` takes an environment, and `*` is any other.
TEXT, TRUTH, SCALAR, NAMES, ANYTHING = "text", "true or false", "one value", "names", "anything"
Shape = Any
OPTIONS = {"*": SCALAR}
EXPECTATIONS = {action: {"*": TEXT} for action in ACTIONS}
TRANSFORMATION = {
    "target_table!": TEXT,
    "select_exp!": [TEXT],
    "where_clause": [TEXT],
    "target_partition_cols": [TEXT],
}
COLUMN_LISTS = (
    *("column_list", "except_column_list"),
    *("track_history_column_list", "track_history_except_column_list"),
    *("ignore_null_updates_column_list", "ignore_null_updates_except_column_list"),
)
CONDITIONS = ("where", "apply_as_deletes", "apply_as_truncates")
SNAPSHOT = {"keys!": [TEXT], "scd_type!": TEXT} | {key: [TEXT] for key in COLUMN_LISTS[2:4]}
CDC = (
    SNAPSHOT
    | {"sequence_by!": TEXT, "ignore_null_updates": TRUTH, "once": TRUTH, "flow_name": TEXT}
    | {key: [TEXT] for key in COLUMN_LISTS}
    | dict.fromkeys(CONDITIONS, TEXT)
)
SOURCE = {
    **dict.fromkeys(("source_path_E", "source_catalog_E", "source_catalog"), TEXT),
    **dict.fromkeys(("source_database", "source_table", "source_schema_path"), TEXT),
    **dict.fromkeys(("snapshot_format", "source_format"), TEXT),
    "source_metadata": {
        "include_autoloader_metadata_column": TRUTH,
        "autoloader_metadata_col_name": TEXT,
        "select_metadata_cols": {"*": TEXT},
    },
}
_FEED = {
    "name!": TEXT,
    "source_format": TEXT,
    "source_details!": ANYTHING,
    "reader_options": OPTIONS,
    "spark_conf": OPTIONS,
    "comment": TEXT,
    "create_streaming_table": TRUTH,
    "once": TRUTH,
    "select_exp": [TEXT],
    "where_clause": [TEXT],
}
FEEDS, CDC_FEEDS = [_FEED], CDC | {"flows!": [_FEED]}
SINKS = [
    {"name!": TEXT, "format!": TEXT, "options": OPTIONS, "select_exp": [TEXT], "where_clause": TEXT}
]
_LAYER = {
    **dict.fromkeys(("catalog_E", "database_E", "table", "table_comment", "table_path_E"), TEXT),
    **dict.fromkeys(("catalog_quarantine_E", "database_quarantine_E", "quarantine_table"), TEXT),
    **dict.fromkeys(("quarantine_table_comment", "quarantine_table_path_E"), TEXT),
    **dict.fromkeys(("row_filter", "quarantine_row_filter"), TEXT),
    **dict.fromkeys(("reader_options", "table_properties", "quarantine_table_properties"), OPTIONS),
    **dict.fromkeys(("partition_columns", "quarantine_table_partitions"), NAMES),
    **dict.fromkeys(("cluster_by", "quarantine_table_cluster_by"), NAMES),
    "cluster_by_auto": TRUTH,
    "data_quality_expectations_json_E": TEXT,
    "cdc_apply_changes": CDC,
    "cdc_apply_changes_flows": CDC_FEEDS,
    "apply_changes_from_snapshot": SNAPSHOT,
    "append_flows": FEEDS,
    "sinks": SINKS,
}
FLOW = {
    "data_flow_id!": TEXT,
    "data_flow_group!": TEXT,
    "source_system": TEXT,
    "source_format": TEXT,
    "source_details": ANYTHING,
    "silver_transformation_json_E": TEXT,
    **{f"{layer}_{key}": shape for layer in LAYERS for key, shape in _LAYER.items()},
}


def misfits(node: Node, shape: Shape, what: str) -> Iterator[Fault]:
    """`what` names the node in a sentence."""
    if isinstance(shape, dict):
        if isinstance(node.value, dict):
            yield from _field_misfits(node, shape, what)
        else:
            yield node.fault(f"{what} must be a mapping of names to values.")
    elif isinstance(shape, list) or (shape == NAMES and isinstance(node.value, list)):
        if not isinstance(node.value, list):
            yield node.fault(f"{what} must be a list.")
        for item in node.items:
            yield from misfits(item, TEXT if shape == NAMES else shape[0], f"An entry of {what}")
    elif shape == TRUTH:
        if str(node.value).lower() not in ("true", "false"):
            yield node.fault(f"{what} must be true or false.")
    elif shape != ANYTHING and not isinstance(node.value, str | bool if shape == SCALAR else str):
        yield node.fault(f"{what} must be {shape}.")


def _field_misfits(node: Node, shape: dict[str, Shape], what: str) -> Iterator[Fault]:
    for key, value in node.pairs.items():
        stem, _ = stem_of(key, shape)
        known = next((each for each in (key, f"{key}!", f"{stem}_E") if each in shape), None)
        if f"{key}_E" in shape and key not in shape:
            yield value.fault(f"{key} needs an environment after it, as in {key}_dev.")
        elif known is None and "*" not in shape:
            names = [each.removesuffix("!").replace("_E", "_ENV") for each in shape]
            yield value.fault(f"Unknown field {key[:80]!r}.{hint(key, names)}")
        elif known is None or not value.is_empty:
            yield from misfits(value, shape[known or "*"], key[:80])
    for key in shape:
        if key.endswith("!") and node.at(key[:-1]).is_empty:
            yield node.at(key[:-1]).fault(f"{what} needs {key[:-1]}.")


def stem_of(key: str, shape: Mapping[str, Shape]) -> tuple[str, str]:
    """A field and its environment, which may hold `_` itself; empty if it takes none."""
    stem = "" if key in shape else key[:200]
    while stem := stem.rpartition("_")[0]:
        if f"{stem}_E" in shape:
            return stem, key[len(stem) + 1 :]
    return "", ""


def hint(word: str, choices: Collection[str]) -> str:
    if close := get_close_matches(word[:80], choices, 1):
        return f" Did you mean {close[0]}?"
    return f" There are {', '.join(choices)}." if 0 < len(choices) <= 8 else ""
