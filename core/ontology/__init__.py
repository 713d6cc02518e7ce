"""The types that a table can be given: those that lakevet ships, or a user's own."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..errors import LakevetError
from ..kinds.entity import TYPE_TAG
from ..model.tag_rules import tag_problem
from ..settings import Settings
from .bundle import EntityType, Ontology, read_bundle

__all__ = ["GENERAL", "HEALTH", "EntityType", "Ontology", "chosen", "known_types", "shipped"]

SHIPPED = GENERAL, HEALTH = "general", "health"


@cache
def shipped(*names: str) -> Ontology:
    return _joined(read_bundle(Path(__file__).with_name(f"{name}.yaml")) for name in names)


def chosen(settings: Settings, given: Iterable[str] = ()) -> Ontology | None:
    """Those that are given, else those of the settings; None if neither names one."""
    sources = [_load(each, Path()) for each in given]
    sources = sources or [_load(each, Path(settings.folder)) for each in settings.ontologies]
    return _joined(sources) or None


def known_types(settings: Settings) -> Ontology:
    """Every type that `suggest entities` can give under these settings."""
    return chosen(settings) or shipped(*SHIPPED)


def _joined(ontologies: Iterable[Ontology]) -> Ontology:
    """A later type replaces an earlier one of its name."""
    return {name: each for ontology in ontologies for name, each in ontology.items()}


def _load(source: str, folder: Path) -> Ontology:
    if source in SHIPPED:
        return shipped(source)
    path = folder / Path(source).expanduser()
    if not path.is_file():
        raise LakevetError(f"There is no ontology {path}. Name general, health or a file.")
    if path.suffix.lower() in (".yaml", ".yml"):
        ontology = read_bundle(path)
    else:
        from .owl import read_owl

        ontology = read_owl(path)
    if not ontology:
        raise LakevetError(f"{path} defines no entity type.")
    for name in ontology:
        if problem := tag_problem(TYPE_TAG, name) if name else "It is empty.":
            raise LakevetError(f"{name[:60]!r} in {path} cannot be a tag's value. {problem}")
    return ontology
