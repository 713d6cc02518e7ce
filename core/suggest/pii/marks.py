"""Whether somebody has called a column sensitive, so that its values are not shown."""

from collections.abc import Mapping

from ...model import sensitivity
from ...model.live import VIEW_TYPES, TableState
from ...model.suggestion import Tags
from ...review.rows import Row
from ...settings import TagSettings

DERIVED_TYPES = VIEW_TYPES | {"MATERIALIZED_VIEW"}
"""These show other tables' columns, and inherit none of their tags."""

# Sites that set their own tags by hand mostly use these.
_CUSTOMARY_KEYS = ("pii", "phi", "pci", "sensitive", "sensitivity", "confidential")
_DENIALS = ("false", "no", "none", "0", "public")


def tags_mark(held: Mapping[str, str | None], tags: TagSettings) -> bool:
    return sensitivity.is_sensitive(held, tags) or any(
        key.lower() in _CUSTOMARY_KEYS and value is not None and value.lower() not in _DENIALS
        for key, value in held.items()
    )


def value_marks(kind: str, value: Tags, tags: TagSettings) -> bool:
    """A `pii` value can be under keys that the settings do not name."""
    if kind == "pii":
        return not all(map(sensitivity.is_clean, value.values()))
    return kind == "tag" and tags_mark(value, tags)


def column_of(row: Row, state: TableState) -> str | None:
    """In lowercase. A struct's field is read with its column."""
    if row.column is None:
        return None
    return (row.column if state.column(row.column) else row.column.partition(".")[0]).lower()
