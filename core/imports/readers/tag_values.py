"""Sensitivity and domain cells as tag values."""

from collections.abc import Iterator, Mapping

from ...model.sensitivity import NOT_SENSITIVE, PROTECTED, TYPES, tags_for
from ...model.suggestion import Tags
from ...settings import TagSettings

Keys = tuple[str, str]

_KNOWN = {name.lower(): name for name in (*TYPES, PROTECTED)}
_KNOWN["null"] = ""  # how a download from a query writes no value
_LEVELS = (PROTECTED, NOT_SENSITIVE, "pi", "Unknown")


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


def by_kind(value: Mapping[str, str | None], tags: TagSettings) -> Iterator[tuple[str, Tags]]:
    """Labels tags that come with no label, as in a script: by their keys, or their look."""
    rest = dict(value)
    keys = (tags.classification, tags.type)
    if len(rest) == 2 and not rest.keys() & set(keys):
        (level_key, level), (type_key, type_) = rest.items()
        if level in _LEVELS and type_ in TYPES and tags.domain != level_key:
            keys = (level_key, type_key)
    if pii := {key: rest.pop(key) for key in keys if key in rest}:
        level, type_ = (pii.get(key) for key in keys)
        clean = tags_for(NOT_SENSITIVE, tags, keys)
        each = {key: clean[key] if text == NOT_SENSITIVE else text for key, text in pii.items()}
        yield "pii", (level and type_ and pii_value(level, type_, tags, keys)) or each
    domain = {key: rest.pop(key) for key in (tags.domain, tags.subdomain) if key in rest}
    if domain := {key: text for key, text in domain.items() if text not in ("", "None")}:
        yield "domain", domain
    if rest:
        yield "tag", rest
