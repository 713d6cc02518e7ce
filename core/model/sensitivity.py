"""dbxmetagen's sensitivity types, each a set of what the data reveals."""

from collections.abc import Iterable, Mapping

from ..settings import TagSettings
from .suggestion import Tags

NOT_SENSITIVE = "None"
PROTECTED = "protected"

TYPES: dict[str, frozenset[str]] = {
    NOT_SENSITIVE: frozenset(),
    "pii": frozenset({"identity"}),
    "pci": frozenset({"identity", "card"}),
    "medical_information": frozenset({"health"}),
    "phi": frozenset({"identity", "health"}),
    "all": frozenset({"identity", "card", "health"}),
}


def is_clean(value: str | None) -> bool:
    return value is None or value == NOT_SENSITIVE


def is_plainly_a_type(value: str | None) -> bool:
    """Whether a tag states sensitivity whatever its key, which a site may have renamed."""
    return value in TYPES and value not in (NOT_SENSITIVE, "all")


def lowers(old: str | None, new: str | None) -> bool:
    """Whether replacing one sensitivity tag's value may take protection away."""
    if old is None or is_clean(old) or old == new:
        return False
    if old == "":
        return is_clean(new)
    return old not in TYPES or not TYPES[old] <= TYPES.get(new or NOT_SENSITIVE, frozenset())


def union(types: Iterable[str]) -> str:
    """The type of a table whose columns have these. A site's own types count as `pii`."""
    revealed = frozenset().union(*(TYPES.get(name, TYPES["pii"]) for name in types))
    return next(name for name, members in TYPES.items() if members == revealed)


def tag_keys(value: Mapping[str, str | None], tags: TagSettings) -> tuple[str, str]:
    """The classification and type keys of a `pii` value, which a site may have renamed."""
    if len(value) != 2 or tags.type in value:
        others = [key for key in value if key != tags.type]
        return others[0] if len(value) == 2 else tags.classification, tags.type
    first, second = value
    return (
        (second, first) if value[first] in TYPES and value[second] not in TYPES else (first, second)
    )


def type_of(value: Mapping[str, str | None], keys: tuple[str, str]) -> str:
    """The type that a `pii` value, or a target's live tags, state."""
    return value.get(keys[1]) or NOT_SENSITIVE


def is_sensitive(value: Mapping[str, str | None], tags: TagSettings) -> bool:
    """Whether a target's tags mark it, by the site's keys or Databricks' own `class.` ones."""
    return any(not is_clean(held) and is_sensitivity_key(key, tags) for key, held in value.items())


def is_sensitivity_key(key: str, tags: TagSettings) -> bool:
    return key in (tags.classification, tags.type) or key.startswith("class.")


def tags_for(
    type_: str, tags: TagSettings, keys: tuple[str, str] | None = None, level: str = PROTECTED
) -> Tags:
    """The `pii` value that gives a target this type."""
    classification_key, type_key = keys or (tags.classification, tags.type)
    if type_ == NOT_SENSITIVE:
        clean = NOT_SENSITIVE if tags.write_none else None
        return {classification_key: clean, type_key: clean}
    return {classification_key: level, type_key: type_}
