"""YAML and JSON as plain data, within limits. Every YAML scalar is text: `no` and `007` stay so."""

import json
from typing import Any

import yaml

from .files import InputFile, Unreadable
from .limits import MAX_DOCUMENT_BYTES, MAX_YAML_DEPTH, MAX_YAML_NODES

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = ("", "~", "null", "Null", "NULL")


class Entry(dict[str, Any]):
    """A mapping that knows its line, and gives nothing where a part has the wrong shape."""

    line: int | None = None

    def text(self, key: str) -> str:
        value = self.get(key)
        return value if isinstance(value, str) else ""

    def texts(self, key: str) -> list[str]:
        value = self.get(key)
        items = value if isinstance(value, list) else [value]
        return [item for item in items if isinstance(item, str)]

    def entry(self, key: str) -> "Entry":
        value = self.get(key)
        return value if isinstance(value, Entry) else Entry()

    def entries(self, key: str) -> list["Entry"]:
        value = self.get(key)
        return [item for item in value if isinstance(item, Entry)] if type(value) is list else []

    def place(self, source: str) -> str:
        return f"{source}:{self.line}" if self.line else source


def read_document(file: InputFile) -> Entry:
    """Empty if the document is not a mapping."""
    text = file.text(MAX_DOCUMENT_BYTES)
    try:
        if file.path.suffix.lower() == ".json":
            found = json.loads(text, object_hook=Entry, parse_float=str, parse_int=str)
            json.dumps(found, ensure_ascii=False).encode()  # refuses half a surrogate pair
        else:
            found = _Builder(file.name).build(text)
    except RecursionError as error:
        raise _too_deep(file.name) from error
    except (ValueError, yaml.YAMLError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else getattr(error, "lineno", None)
        reason = getattr(error, "problem", None) or getattr(
            error, "msg", "it holds a bad character"
        )
        raise Unreadable(
            f"{file.name}{f', line {line},' if line else ''} cannot be parsed: {reason}."
        ) from error
    return found if isinstance(found, Entry) else Entry()


def _too_deep(name: str) -> Unreadable:
    return Unreadable(f"{name} nests deeper than {MAX_YAML_DEPTH} levels, which is the limit.")


class _Builder:
    """Builds from the parser's events, so that depth and aliases are counted before they cost."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._nodes = 0
        self._anchors: dict[str, tuple[Any, int]] = {}

    def build(self, text: str) -> Any:
        self._events = yaml.parse(text, _LOADER)
        documents = [
            self._node(next(self._events), 0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document]
        if len(documents) > 1:
            raise Unreadable(f"{self._name} holds several YAML documents. Give each its own file.")
        return documents[0] if documents else None

    def _node(self, event: Any, depth: int) -> Any:
        if depth > MAX_YAML_DEPTH:
            raise _too_deep(self._name)
        before = self._nodes
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Unreadable(f"{self._name} uses the alias *{event.anchor} before defining it.")
            value, size = self._anchors[event.anchor]
            self._count(size)
            return value
        self._count(1)
        if isinstance(event, yaml.ScalarEvent):
            self._count(len(event.value) // 100)
            value = _scalar(event)
        else:
            value = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._nodes - before
        return value

    def _collection(self, start: Any, depth: int) -> Any:
        items = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            items.append(self._node(event, depth + 1))
        if isinstance(start, yaml.SequenceStartEvent):
            return items
        own = Entry((str(key), value) for key, value in zip(items[::2], items[1::2], strict=True))
        entry = Entry()
        for merged in [*reversed(own.entries("<<")), own.entry("<<"), own]:
            entry.update(merged)
        entry.pop("<<", None)
        entry.line = start.start_mark.line + 1
        return entry

    def _count(self, nodes: int) -> None:
        self._nodes += nodes
        if self._nodes > MAX_YAML_NODES:
            raise Unreadable(
                f"{self._name} has more than {MAX_YAML_NODES:,} values once its aliases are "
                "written out, which is the limit."
            )


def _scalar(event: yaml.ScalarEvent) -> str | None:
    if not event.style:
        return None if event.value in _NULLS else event.value
    # The line break that ends a `|` or `>` block is not part of what its author meant.
    return event.value.removesuffix("\n") if event.style in "|>" else event.value
