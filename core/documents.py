"""YAML and JSON as lakevet writes them: keys in the order given, and no empty entries."""

import json
from typing import Any

import yaml

_FASTEST: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


class Dumper(_FASTEST):
    def ignore_aliases(self, data: object) -> bool:
        return True


def plain_or_quoted(dumper: Any, text: str) -> yaml.Node:
    # Only double quotes hold every character, and YAML 1.2 reads more bare words as numbers.
    bare = text[:1].isalpha() and text.isprintable()
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if bare else '"')


Dumper.add_representer(str, plain_or_quoted)


def filled(**entries: Any) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value not in (None, "", [], {})}


def yaml_text(document: object) -> str:
    return yaml.dump(document, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=1 << 30)


def json_text(document: object) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"
