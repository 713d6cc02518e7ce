"""What "sensitive" means: which tags say so, and dbxmetagen's types as sets of what they reveal."""

import re
from collections.abc import Collection, Iterable, Mapping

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

_CUSTOMARY_KEY = re.compile(
    r"(?:(?:is|has|contains|data)[\W_]?)?"
    r"(?:pii|phi|pci|sensitive|sensitivity|confidential|confidentiality|classification)"
    r"(?:[\W_]?(?:type|level|class|category|data))?",
    re.IGNORECASE,
)
_DENIALS = ("false", "no", "n", "none", "0", "public", "not sensitive")
_AFFIRMATIONS = ("", "true", "yes", "y")


def is_clean(value: str | None) -> bool:
    """Whether there is no tag, or the text None that dbxmetagen writes in its place."""
    return value is None or value == NOT_SENSITIVE


def denies(value: str | None) -> bool:
    """Whether a sensitivity tag with this value says "not sensitive"."""
    return value is None or value.lower() in _DENIALS


def is_sensitivity_key(key: str, tags: TagSettings) -> bool:
    """The site's keys, Databricks' own `class.` ones, and those that people choose by hand."""
    own = key in (tags.classification, tags.type) or key.startswith("class.")
    return own or _CUSTOMARY_KEY.fullmatch(key) is not None


def marks(key: str, value: str | None, tags: TagSettings, renamed: Collection[str] = ()) -> bool:
    """Whether one tag calls its target sensitive. Everything that asks, asks this.

    `renamed` are the keys of `pii` rows, which the settings need not name. A type such as `phi`
    counts under any key.
    """
    if value is None or denies(value):
        return False
    is_type = value.lower() in TYPES and value.lower() != "all"
    return is_type or key in renamed or is_sensitivity_key(key, tags)


def is_sensitive(
    held: Mapping[str, str | None], tags: TagSettings, renamed: Collection[str] = ()
) -> bool:
    return any(marks(key, value, tags, renamed) for key, value in held.items())


def lowers(
    old: Mapping[str, str | None], new: Tags, tags: TagSettings, renamed: Collection[str] = ()
) -> bool:
    """Whether setting the `new` tags over the `old` ones may take protection away."""
    return any(
        marks(key, old.get(key), tags, renamed) and _is_weaker(value, old[key] or "")
        for key, value in new.items()
    )


def _is_weaker(new: str | None, old: str) -> bool:
    if new is None or denies(new):
        return True
    new, old = new.lower(), old.lower()
    if old == new or old in _AFFIRMATIONS:
        return False
    return old not in TYPES or not TYPES[old] <= TYPES.get(new, frozenset())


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
    type_ = value.get(keys[1])
    return type_ if type_ and not denies(type_) else NOT_SENSITIVE


def tags_for(
    type_: str, tags: TagSettings, keys: tuple[str, str] | None = None, level: str = PROTECTED
) -> Tags:
    """The `pii` value that gives a target this type."""
    classification_key, type_key = keys or (tags.classification, tags.type)
    if type_ == NOT_SENSITIVE:
        clean = NOT_SENSITIVE if tags.write_none else None
        return {classification_key: clean, type_key: clean}
    return {classification_key: level, type_key: type_}
