"""What the names in a definition's expressions stand for."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from .definition import Definition, Path, Place, places, relations
from .expression import Reference


class Column(NamedTuple):
    path: Path
    parts: tuple[str, ...]
    """Its lowercase name, then any fields inside it."""


class Scope:
    def __init__(
        self, definition: Definition, columns: Mapping[Path, Collection[str] | None]
    ) -> None:
        """`columns` has each relation's lowercase names, or None where they are not known."""
        self.columns, self.relations = columns, dict(relations(definition))
        self.places = list(places(definition))
        named = (each for each in self.places if each.key == "expr")
        self._named = {each.name.lower(): (n, each) for n, each in enumerate(named)}

    def has(self, path: Path, name: str) -> bool:
        return path in self.columns and ((known := self.columns[path]) is None or name in known)

    def resolve(self, reference: Reference, place: Place) -> Column | Place | None:
        """A column, or a dimension or measure that is defined before this place."""
        parts = reference.parts
        earlier = self._earlier(parts[0], place) if len(parts) == 1 else None
        if reference.is_measure:
            if earlier and earlier.role == "measure":
                return earlier
            return (
                Column((), parts)
                if place.role == "measure" and self.has((), f"({parts[0]})")
                else None
            )
        for path, skipped in self._qualified(parts, place):
            if len(parts) > skipped and self.has(path, parts[skipped]):
                return Column(path, parts[skipped:])
        own = [place.path[:n] for n in range(len(place.path), -1, -1)]
        for path in own:
            if self.has(path, parts[0]) and not (earlier and self.columns[path] is None):
                return Column(path, parts)
        if earlier:
            return earlier
        others = [path for path in self.columns if self.has(path, parts[0])]
        return Column(others[0], parts) if others and not others[1:] and not place.path else None

    def _earlier(self, name: str, place: Place) -> Place | None:
        number, found = self._named.get(name, (0, None))
        if found is None or place.role == "join":
            return None
        if place.role == "filter":
            return found if found.role == "dimension" else None
        return found if number < self._named[place.name.lower()][0] else None

    def _qualified(self, parts: tuple[str, ...], place: Place) -> Iterator[tuple[Path, int]]:
        """Each relation that the first parts can name, and how many parts that takes."""
        for n in range(len(place.path), 0, -1):
            if parts[0] == place.path[n - 1]:
                yield place.path[:n], 1
        for n in range(len(parts) - 1, 0, -1):
            yield parts[:n], n
        if parts[0] == "source":
            yield (), 1
