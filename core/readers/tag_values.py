"""Sensitivity and domain cells as tag values."""

from collections.abc import Mapping

from ..model.sensitivity import NOT_SENSITIVE, PROTECTED, TYPES, tags_for
from ..model.suggestion import Kind, Tags
from ..settings import TagSettings

Keys = tuple[str, str]

_KNOWN = {name.lower(): name for name in (*TYPES, PROTECTED)}


def _word(cell: str) -> str:
    return _KNOWN.get(cell.strip().lower(), cell.strip())


def pii_value(level: str, type_: str, tags: TagSettings, keys: Keys | None = None) -> Tags | None:
    """None where both cells are empty."""
    level, type_ = _word(level), _word(type_)
    keys = keys or (tags.classification, tags.type)
    if type_ and type_ != NOT_SENSITIVE:
        return tags_for(type_, tags, keys, PROTECTED if level in ("", NOT_SENSITIVE) else level)
    # Older files say `protected` with the type None for a clean table.
    if level == NOT_SENSITIVE or (type_ and level in ("", PROTECTED)):
        return tags_for(NOT_SENSITIVE, tags, keys)
    if type_:
        return tags_for(NOT_SENSITIVE, tags, keys) | {keys[0]: level}
    return {keys[0]: level} if level else None


def domain_value(
    domain: str, subdomain: str, tags: TagSettings, keys: Keys | None = None
) -> Tags | None:
    """None where neither cell names one."""
    cells = zip(keys or (tags.domain, tags.subdomain), (domain, subdomain), strict=True)
    return {key: cell.strip() for key, cell in cells if _word(cell) not in ("", "None")} or None


def kind_of(value: Mapping[str, str | None], tags: TagSettings) -> Kind:
    """The label for tags that come with none, as in a script."""
    if value.keys() <= {tags.classification, tags.type}:
        return "pii"
    return "domain" if value.keys() <= {tags.domain, tags.subdomain} else "tag"
