"""Pins in the files. One is an entry of its own, since it is on a target and not on a value."""

from collections.abc import Iterable, Mapping

from ..kinds import KINDS_BY_CODE
from ..model.target import Target, place_of
from ..review.file import Review
from ..review.filed import History, latest_pins, light_rows
from ..review.pins import set_pins
from ..review.query import Query
from ..review.rows import steps
from .document import Decision, Entry, is_sealed, seal_of


def pin_entries(
    review: Review, whole: Target, rows: list[History], earlier: list[Entry], old: list[Entry]
) -> list[Entry]:
    """The file's `old` pins and the `earlier` imported ones, as this review has changed them."""
    pins = {(entry.kind, entry.place): entry for entry in earlier if entry.pinned}
    for entry in pins.values():
        if entry.pinned:
            entry.pinned.seal = seal_of(whole, entry, entry.pinned)
    pins |= {(entry.kind, entry.place): entry for entry in old}
    latest = latest_pins(review, whole)
    for row in (each.row for each in rows if each.matches and each.row.id in latest):
        entry = Entry(KINDS_BY_CODE[row.kind].name, row.column, steps(row.field))
        is_pinned, who, at, reason = latest[row.id]
        there = pins.get(key := (entry.kind, entry.place))
        if is_pinned and not (there and is_sealed(whole, there)):
            entry.pinned = Decision(who, at, reason)
            entry.pinned.seal = seal_of(whole, entry, entry.pinned)
            pins[key] = entry
        elif not is_pinned and there and there.pinned and there.pinned.at <= at:
            del pins[key]
    return list(pins.values())


def pin_rows(review: Review, who: str, objects: Iterable[tuple[Target, list[Entry]]]) -> int:
    """Pin what these entries pin."""
    places = {
        whole: {(entry.kind, entry.place) for entry in entries if entry.pinned}
        for whole, entries in objects
    }
    return pin_places(review, who, "YAML", places)


def pin_places(
    review: Review, who: str, source: str, places: Mapping[Target, set[tuple[str, str | None]]]
) -> int:
    """Pin each object's kinds and places that have a row, unless they were unpinned here."""
    ids = []
    for whole, wanted in places.items():
        settled = latest_pins(review, whole) if wanted else {}
        for row in light_rows(review, whole) if wanted else ():
            place = (KINDS_BY_CODE[row.kind].name, place_of(row.column, steps(row.field)))
            if place in wanted and row.id not in settled:
                ids.append(row.id)
    query = Query(f"pinned in {source}").with_superseded().only(ids)
    return set_pins(review, query, who).changed if ids else 0
