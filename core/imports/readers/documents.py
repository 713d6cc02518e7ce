"""YAML and JSON as plain data, within limits. Every YAML scalar is text: `no` and `007` stay so."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import yaml

from ...model.source import Problem
from .files import InputFile, Unreadable
from .limits import MAX_DOCUMENT_BYTES, MAX_DOCUMENT_CHARACTERS, MAX_YAML_DEPTH, MAX_YAML_NODES

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
_BOOLEANS = {
    spelling: truth
    for truth, words in ((True, "true yes on"), (False, "false no off"))
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
}


class Entry(dict[str, Any]):
    """A mapping that knows its line, and gives nothing where a part has the wrong shape."""

    line: int | str | None = None
    """Or, in a document whose lines say nothing, the entry's id."""
    boolean_keys: Collection[str] = ()
    """Those whose value is a word such as `true`, with no quotes."""
    earlier_descriptions: Sequence[str] = ()
    """Where the key `description` is given more than once."""
    problems: Sequence[Problem] = ()
    """Of a whole document: the other keys that one of its mappings gives twice."""

    def descriptions(self) -> list[str]:
        return [
            text for text in (*self.earlier_descriptions, self.text("description")) if text.strip()
        ]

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

    def with_booleans(self) -> dict[str, Any]:
        return self | {key: _BOOLEANS[self[key]] for key in self.boolean_keys}

    def place(self, source: str) -> str:
        return f"{source}:{self.line}" if self.line else source


def read_document(file: InputFile) -> Entry:
    """Empty if the document is not a mapping."""
    text = file.text(MAX_DOCUMENT_BYTES)
    builder = _Builder(file.name)
    try:
        if file.path.suffix.lower() == ".json":
            found = json.loads(
                text, object_pairs_hook=builder.mapping, parse_float=str, parse_int=str
            )
            json.dumps(found, ensure_ascii=False).encode()  # refuses half a surrogate pair
        else:
            found = builder.build(text)
    except RecursionError as error:
        raise _too_deep(file.name) from error
    except (ValueError, yaml.YAMLError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else getattr(error, "lineno", None)
        reason = getattr(error, "problem", None) or getattr(
            error, "msg", "it holds a bad character"
        )
        if mark and text[mark.index : mark.index + 1] == "\t":
            reason = "YAML is indented with spaces, not tabs"
        raise Unreadable(
            f"{file.name}{f', line {line},' if line else ''} cannot be parsed: {reason}."
        ) from error
    document = found if isinstance(found, Entry) else Entry()
    document.problems = builder.problems
    return document


def too_much_text(name: str) -> Unreadable:
    return Unreadable(
        f"{name} has more than {MAX_DOCUMENT_CHARACTERS:,} characters once its aliases and docs "
        "blocks are written out, which is the limit."
    )


def _too_deep(name: str) -> Unreadable:
    return Unreadable(f"{name} nests deeper than {MAX_YAML_DEPTH} levels, which is the limit.")


class _Builder:
    """Builds from the parser's events, so that depth and aliases are counted before they cost."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.problems: list[Problem] = []
        self._nodes = self._characters = 0
        self._anchors: dict[str, tuple[Any, int, int]] = {}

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
        nodes, characters = self._nodes, self._characters
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Unreadable(f"{self._name} uses the alias *{event.anchor} before defining it.")
            value, nodes, characters = self._anchors[event.anchor]
            self._count(nodes, characters)
            return value
        self._count(1)
        if isinstance(event, yaml.ScalarEvent):
            self._count(0, len(event.value))
            value = _scalar(event)
        else:
            value = self._collection(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._nodes - nodes, self._characters - characters
        return value

    def _collection(self, start: Any, depth: int) -> Any:
        items, booleans = [], []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            items.append(self._node(event, depth + 1))
            if type(event) is yaml.ScalarEvent and not event.style and event.value in _BOOLEANS:
                booleans.append(len(items) - 1)
        if isinstance(start, yaml.SequenceStartEvent):
            return items
        line = start.start_mark.line + 1
        own = self.mapping(zip(map(str, items[::2]), items[1::2], strict=True), line)
        if booleans:
            pairs = ((str(items[at - 1]), items[at]) for at in booleans if at % 2)
            own.boolean_keys = {key for key, word in pairs if own[key] == word}
        if "<<" not in own:
            return own
        entry = Entry()
        for merged in [*reversed(own.entries("<<")), own.entry("<<"), own]:
            entry.update(merged)
            entry.boolean_keys = {*entry.boolean_keys} - merged.keys() | {*merged.boolean_keys}
            if "description" in merged:
                entry.earlier_descriptions = merged.earlier_descriptions
        del entry["<<"]
        entry.line, entry.boolean_keys = line, {*entry.boolean_keys} - {"<<"}
        return entry

    def mapping(self, pairs: Iterable[tuple[str, Any]], line: int | None = None) -> Entry:
        """Parsers let the last of two equal keys win, and say nothing."""
        entry, earlier = Entry(), []
        entry.line = line
        for key, value in pairs:
            if entry.get(key) not in (None, value):
                if key == "description":
                    earlier.append(entry.text(key))
                elif key == "name":
                    raise Unreadable(
                        f"{entry.place(self._name)}: An entry has two names, so its texts could "
                        "go to the wrong one. Remove one, or start a new entry with `-`."
                    )
                else:
                    message = f"The key {key[:60]!r} is given twice. Only its last value was read."
                    self.problems.append(Problem(entry.place(self._name), message))
            entry[key] = value
        if earlier:
            entry.earlier_descriptions = earlier
        return entry

    def _count(self, nodes: int, characters: int = 0) -> None:
        self._nodes += nodes
        self._characters += characters
        if self._characters > MAX_DOCUMENT_CHARACTERS:
            raise too_much_text(self._name)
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
