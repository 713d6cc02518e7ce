"""Values in words that an owner can read and edit. One that words would blur is JSON."""

import re
from contextlib import suppress

from ... import changes
from ...errors import LakevetError
from ...model import sensitivity
from ...model.suggestion import Kind, Tags, Value
from ...review.file import to_json
from ...review.rows import parse_value
from ...settings import TagSettings

NOT_SENSITIVE = "not sensitive"
SENSITIVITIES = [NOT_SENSITIVE, *(name for name, reveals in sensitivity.TYPES.items() if reveals)]
_FOREIGN_KEY = re.compile(r"(.+?)(?:->|→)([^()]+)\(([^()]+)\)")


def value_text(kind: Kind, value: Value, tags: TagSettings) -> str:
    if kind == "comment":
        return value
    words = _words(kind, value, tags)
    with suppress(LakevetError):
        if read_value(kind, words, value, tags) == value:
            return words
    return to_json(value)


def live_text(kind: Kind, live: Value, tags: TagSettings) -> str:
    """Only to be read, so it is always in words."""
    if live is None:
        return ""
    text = value_text(kind, live, tags)
    return changes.summary(kind, live) if text.startswith("{") else text


def read_value(kind: Kind, text: str, like: Value, tags: TagSettings) -> Value:
    """`like` is the value that was edited; it supplies what the words leave out, such as keys."""
    if kind == "comment" or text.lstrip().startswith("{"):
        return parse_value(kind, text)
    text = text.strip()
    match kind:
        case "pii":
            value = _sensitivity(text, like, tags)
        case "domain":
            names = [name.strip() for name in text.split("/", 1)]
            pairs = zip(_domain_keys(like, tags), names, strict=False)
            value = {key: name for key, name in pairs if name}
        case "tag":
            value = dict(_tag(line.strip()) for line in text.split("\n") if line.strip())
        case "pk":
            value = {"columns": _names(text)}
        case "fk":
            value = _foreign_key(text)
    return changes.CHANGES[kind].normalise(value)


def _words(kind: Kind, value: Value, tags: TagSettings) -> str:
    match kind:
        case "pii":
            type_ = sensitivity.type_of(value, sensitivity.tag_keys(value, tags))
            return NOT_SENSITIVE if sensitivity.is_clean(type_) else type_
        case "domain":
            return " / ".join(filter(None, map(value.get, _domain_keys(value, tags))))
        case "pk":
            return ", ".join(value["columns"])
        case "fk":
            parent = f"{value['ref_table']} ({', '.join(value['ref_columns'])})"
            return f"{', '.join(value['columns'])} -> {parent}"
    return "\n".join(changes.summary("tag", {key: each}) for key, each in value.items())


def _sensitivity(text: str, like: Tags, tags: TagSettings) -> Tags:
    keys = sensitivity.tag_keys(like, tags)
    level, own = like.get(keys[0]), sensitivity.type_of(like, keys)
    known = {name.lower(): name for name in (*sensitivity.TYPES, own)}
    type_ = (known | {NOT_SENSITIVE: sensitivity.NOT_SENSITIVE}).get(text.lower())
    if type_ is None:
        choices = ", ".join(SENSITIVITIES)
        raise LakevetError(f"{text[:40]!r} is not a sensitivity. Choose from {choices}.")
    if not level or sensitivity.is_clean(level):
        level = sensitivity.PROTECTED
    return sensitivity.tags_for(type_, tags, keys, level)


def _domain_keys(like: Tags, tags: TagSettings) -> list[str]:
    """The settings' keys, unless the value has a site's own."""
    usual = [tags.domain, tags.subdomain]
    own = (key for key in like if key not in usual)
    return [key if key in like else next(own, key) for key in usual]


def _tag(line: str) -> tuple[str, str | None]:
    key, equals, value = line.partition("=")
    if not equals and key.startswith("remove "):
        return key.removeprefix("remove ").strip(), None
    return key.strip(), value.strip()


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _foreign_key(text: str) -> Value:
    found = _FOREIGN_KEY.fullmatch(text) if len(text) < 10_000 else None
    if found is None:
        raise LakevetError("A foreign key is written as order_id -> shop.sales.orders (id).")
    return {"columns": _names(found[1]), "ref_table": found[2], "ref_columns": _names(found[3])}
