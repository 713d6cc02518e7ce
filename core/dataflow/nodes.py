"""JSON and YAML as values that know their file and line. Numbers stay text, so `007` is kept."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import yaml

MAX_VALUES, MAX_CHARACTERS, MAX_DEPTH = 2_000_000, 50_000_000, 50
Layer = Literal["syntax", "meaning", "files"]
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}\n]|[^\s,:\[\]{}]+')
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}


class Fault(NamedTuple):
    file: str
    line: int
    layer: Layer
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.file else self.message


class Broken(Exception):
    """A file cannot be parsed. Its one argument is the `Fault`."""


class Node(NamedTuple):
    value: Any
    """Text, a boolean, None, or a list or mapping of nodes."""
    file: str = ""
    line: int = 1

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: each.plain() for key, each in self.value.items()}
        return [each.plain() for each in self.value] if type(self.value) is list else self.value

    def made(self, value: Any) -> "Node":
        """Plain data, which may hold nodes, placed here."""
        if isinstance(value, Node):
            return value
        if isinstance(value, dict):
            value = {key: self.made(each) for key, each in value.items()}
        elif isinstance(value, list):
            value = [self.made(each) for each in value]
        return Node(value, self.file, self.line)

    def at(self, *keys: str) -> "Node":
        """Empty, and placed here, if there is none."""
        node = self
        for key in keys:
            node = node.pairs.get(key) or Node(None, node.file, node.line)
        return node

    def fault(self, message: str, layer: Layer = "meaning") -> Fault:
        return Fault(self.file, self.line, layer, message)

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def pairs(self) -> dict[str, "Node"]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["Node"]:
        return self.value if isinstance(self.value, list) else []

    @property
    def is_empty(self) -> bool:
        return self.value in (None, "", [], {})


def parse(file: str, text: str) -> Node:
    is_json = file.lower().endswith(".json") or (
        not file.lower().endswith((".yml", ".yaml")) and text.lstrip()[:1] in ("[", "{")
    )
    try:
        return _Builder(file, _json_events(text) if is_json else _yaml_events(text)).document()
    except json.JSONDecodeError as error:
        line, reason = error.lineno, error.msg
        found = error.doc[error.pos :][:30].partition("\n")[0]
        if error.doc[: error.pos].rstrip().endswith(",") and found.startswith(("]", "}")):
            reason = f"a comma stands before this {found[0]}"
        elif found:
            reason += f", but it has {found!r}"
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
        reason = getattr(error, "problem", None) or "it holds a control character"
        if mark and text[mark.index : mark.index + 1] == "\t":
            reason = "YAML is indented with spaces, not tabs"
        elif re.search("[:-]\xa0|^ *\xa0", text, re.MULTILINE):
            reason += "; it has a no-break space where a plain one belongs"
        elif mark and (found := text[mark.index :][:30].partition("\n")[0]):
            reason += f", at {found!r}"
    except RecursionError:
        line, reason = 1, f"it nests deeper than {MAX_DEPTH} levels"
    language = "JSON" if is_json else "YAML"
    raise Broken(Fault(file, line, "syntax", f"It is not {language}: {reason}."))


class _Event(NamedTuple):
    sort: str
    """`[`, `{`, `end`, `alias` or `scalar`."""
    line: int
    value: Any = None
    anchor: str | None = None


def _json_events(text: str) -> Iterator[_Event]:
    json.loads(text, parse_int=str)  # the judge of the syntax, which keeps no lines
    line = 1
    for token in map(re.Match.group, _JSON_TOKEN.finditer(text)):
        if token == "\n":
            line += 1
        elif token in "[]{}":
            yield _Event(token if token in "[{" else "end", line)
        elif token[0] != '"':
            yield _Event("scalar", line, _WORDS.get(token, token))
        elif re.search("[\ud800-\udfff]", value := json.loads(token)):
            raise json.JSONDecodeError("a text holds half a character", "\n" * line, line - 1)
        else:
            yield _Event("scalar", line, value)


def _yaml_events(text: str) -> Iterator[_Event]:
    event: Any
    for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        line = event.start_mark.line + 1
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else _WORDS.get(event.value.lower(), event.value)
            if event.style in ("|", ">"):
                value = event.value.removesuffix("\n")
            yield _Event("scalar", line, value, event.anchor)
        elif isinstance(event, yaml.AliasEvent):
            yield _Event("alias", line, event.anchor)
        elif isinstance(event, yaml.CollectionStartEvent):
            sort = "[" if isinstance(event, yaml.SequenceStartEvent) else "{"
            yield _Event(sort, line, None, event.anchor)
        elif isinstance(event, yaml.CollectionEndEvent):
            yield _Event("end", line)


class _Builder:
    """Aliases are counted as if they were written out, before they cost anything."""

    def __init__(self, file: str, events: Iterator[_Event]) -> None:
        self.file, self.events = file, events
        self.values = self.characters = 0
        self.anchors: dict[str, tuple[Node, int, int]] = {}

    def broken(self, line: int, message: str) -> Broken:
        return Broken(Fault(self.file, line, "syntax", message))

    def document(self) -> Node:
        nodes = (self.node(event, 0) for event in self.events)
        first, *others = [each for each in nodes if each.value is not None] or [
            Node(None, self.file)
        ]
        if others:
            raise self.broken(others[0].line, "It holds several documents. Give each its own file.")
        return first

    def node(self, event: _Event, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise self.broken(event.line, f"It nests deeper than {MAX_DEPTH} levels.")
        before = self.values, self.characters
        if event.sort == "alias":
            if event.value not in self.anchors:
                raise self.broken(event.line, f"The alias *{event.value} is not defined yet.")
            node, values, characters = self.anchors[event.value]
        else:
            value = event.value if event.sort == "scalar" else self.collection(event, depth)
            node = Node(value, self.file, event.line)
            values, characters = 1, len(node.text)
        self.values, self.characters = self.values + values, self.characters + characters
        if self.values > MAX_VALUES or self.characters > MAX_CHARACTERS:
            limits = f"{MAX_VALUES:,} values or {MAX_CHARACTERS:,} characters"
            raise self.broken(event.line, f"It has more than {limits}, with aliases written out.")
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - before[0], self.characters - before[1]
        return node

    def collection(self, start: _Event, depth: int) -> Any:
        items = []
        while (event := next(self.events)).sort != "end":
            items.append(self.node(event, depth + 1))
        if start.sort == "[":
            return items
        pairs: dict[str, Node] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key.value, str):
                raise self.broken(key.line, "A key is not text. Put it in quotes.")
            if key.text in pairs:
                raise self.broken(key.line, f"The key {key.text[:60]!r} is given twice.")
            pairs[key.text] = value._replace(line=key.line)
        if merged := pairs.pop("<<", None):
            for each in merged.items or [merged]:
                pairs = each.pairs | pairs
        return pairs
