"""A value as the text that a person edits, on the screen or in $EDITOR.

Prose is itself, and any other value is YAML. There a bare `no`, `1.0` or `2026-05-01` is text,
unless the value had a number or a boolean in that place, or its kind takes nothing else.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import click
import yaml
from textual.app import App, SuspendNotSupported

from ...core.documents import yaml_text
from ...core.errors import LakevetError
from ...core.kinds import KINDS
from ...core.model.suggestion import Proposal, Value

_Path = tuple[str, ...]
"""The keys above a place. The items of a list share one."""
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_JSON_SCALAR = re.compile(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")


def to_text(proposal: Proposal) -> str:
    if proposal.value is None or KINDS[proposal.kind].is_text:
        return proposal.value or ""
    if (kind := KINDS[proposal.kind]).is_definition:
        return kind.text(proposal.value)
    return yaml_text(proposal.value).removesuffix("\n")


def from_text(text: str, edited: Proposal) -> Value:
    kind = KINDS[edited.kind]
    if kind.is_text or _is_json(text):
        return kind.parse(text)
    try:
        return kind.normalise(_read(text, set(_not_text(edited.value)).__contains__))
    except LakevetError:
        with suppress(LakevetError):
            return kind.normalise(_read(text, lambda _: True))
        raise


def _is_json(text: str) -> bool:
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(text), dict | list)
    return False


def _not_text(value: Value, path: _Path = ()) -> Iterator[_Path]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _not_text(each, (*path, key))
    elif isinstance(value, list):
        for each in value:
            yield from _not_text(each, path)
    elif isinstance(value, int | float):
        yield path


def _read(text: str, is_typed: Callable[[_Path], bool]) -> Value:
    def refuse(event: Any, why: str) -> LakevetError:
        return LakevetError(f"Line {event.start_mark.line + 1}: {why}")

    def until_end() -> Iterator[Any]:
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            yield event

    def plain(event: Any) -> Any:
        if event.anchor or event.tag:
            raise refuse(event, "put text that starts with &, * or ! in quotes.")
        return event

    def build(event: Any, path: _Path) -> Value:
        if isinstance(plain(event), yaml.SequenceStartEvent):
            return [build(each, path) for each in until_end()]
        if isinstance(event, yaml.MappingStartEvent):
            found = {}
            for key in until_end():
                if not isinstance(plain(key), yaml.ScalarEvent) or key.value in found:
                    raise refuse(key, "a key is text, and is given once.")
                found[key.value] = build(next(events), (*path, key.value))
            return found
        if not event.style and event.value in ("", "~", "null"):
            return None
        is_json = not event.style and is_typed(path) and _JSON_SCALAR.fullmatch(event.value)
        return json.loads(event.value) if is_json else event.value

    try:
        events = yaml.parse(text, _LOADER)
        starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
        documents = [build(next(events), ()) for _ in starts]
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        why = getattr(error, "problem", None) or "it holds a bad character, or is too deep"
        raise LakevetError(f"This is not YAML{where}: {why}.") from error
    if len(documents) != 1:
        raise LakevetError("Write the value as one YAML document.")
    return documents[0]


def edit_externally(app: App[None], proposal: Proposal) -> str:
    """The text as $EDITOR left it."""
    extension = ".txt" if KINDS[proposal.kind].is_text else ".yaml"
    # Editors end a file with a line break, which is not part of the value.
    return in_editor(app, f"{to_text(proposal)}\n", extension).removesuffix("\n")


def in_editor(app: App[None], text: str, extension: str) -> str:
    failure = edited = None
    try:
        with app.suspend():
            try:
                edited = click.edit(text.encode(errors="surrogateescape"), extension=extension)
            except click.ClickException as error:  # raised through `suspend`, it would never resume
                failure = error
    except SuspendNotSupported as error:
        raise LakevetError("This terminal cannot hand over to an editor.") from error
    if failure:
        raise LakevetError(f"{failure.message}. Nothing was changed; check $EDITOR.")
    if edited is None:
        raise LakevetError("The file was not saved, so nothing was changed.")
    return edited.decode(errors="surrogateescape")
