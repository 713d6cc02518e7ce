"""An ontology in dbxmetagen's YAML. Keys that lakevet has no use for are passed over."""

from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from ..errors import LakevetError
from ..settings.load import read_yaml

Shape = Literal["link", "lookup", "fact", "log"]
_Words = list[str | int | float | bool | None] | None
"""YAML reads a bare `no` or `2024` as something other than text."""


class EntityType(NamedTuple):
    name: str
    bundle: str
    description: str = ""
    uri: str | None = None
    parent: str | None = None
    keywords: tuple[str, ...] = ()
    """What its tables are called."""
    attributes: tuple[str, ...] = ()
    """What their columns are called."""
    roles: tuple[tuple[str, str], ...] = ()
    """A column's name, and its role in dbxmetagen's words or lakevet's."""
    relationships: tuple[tuple[str, str], ...] = ()
    """A name, and the type that it leads to."""
    shape: Shape | None = None
    """The sort of table that is of this type, when its name says nothing better."""


Ontology = dict[str, EntityType]


class _Property(msgspec.Struct):
    role: str | None = None
    typical_attributes: _Words = None


class _Relationship(msgspec.Struct):
    target: str | list[str] | None = None


class _Definition(msgspec.Struct):
    description: str | None = None
    uri: str | None = None
    parent: str | None = None
    keywords: _Words = None
    typical_attributes: _Words = None
    properties: dict[str, _Property | None] | None = None
    relationships: dict[str, _Relationship | None] | None = None
    shape: Shape | None = None


class _Entities(msgspec.Struct):
    definitions: dict[str, _Definition | None]


class _Section(msgspec.Struct):
    entities: _Entities


class _Bundle(msgspec.Struct):
    ontology: _Section | None = None


def read_bundle(path: Path) -> Ontology:
    section = read_yaml(path, _Bundle).ontology
    if section is None:
        raise LakevetError(f"{path} is not a bundle: it has no ontology.entities.definitions.")
    definitions = section.entities.definitions.items()
    return {name: _type(name, path.stem, each or _Definition()) for name, each in definitions}


def _type(name: str, bundle: str, given: _Definition) -> EntityType:
    columns = [
        (column, each and each.role)
        for own, each in (given.properties or {}).items()
        for column in (own, *_texts(each and each.typical_attributes))
    ]
    relationships = [
        (own, target)
        for own, each in (given.relationships or {}).items()
        if each and each.target
        for target in ([each.target] if isinstance(each.target, str) else each.target)
    ]
    return EntityType(
        name,
        bundle,
        given.description or "",
        given.uri,
        given.parent,
        _texts(given.keywords),
        (*_texts(given.typical_attributes), *(column for column, _ in columns)),
        tuple((column, role) for column, role in columns if role),
        tuple(relationships),
        given.shape,
    )


def _texts(words: _Words) -> tuple[str, ...]:
    return tuple(str(word) for word in words or () if not isinstance(word, bool | None))
