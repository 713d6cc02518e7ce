"""A document as YAML for people: SQL on its own lines, and a list of names on one."""

from typing import Any

import yaml

from ..documents import Dumper, plain_or_quoted

_SHORT_LIST = 80


class _Dumper(Dumper):
    pass


def _text(dumper: Any, text: str) -> yaml.Node:
    if "\n" in text.strip() and text.replace("\n", "").isprintable() and text == text.strip():
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|")
    return plain_or_quoted(dumper, text)


def _list(dumper: Any, items: list[Any]) -> yaml.Node:
    are_names = all(isinstance(each, int) or str(each).isidentifier() for each in items)
    is_short = are_names and len(str(items)) <= _SHORT_LIST
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_short)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(list, _list)


def as_yaml(document: object) -> str:
    text = yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 30)
    return text.removesuffix("\n")
