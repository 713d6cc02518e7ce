"""A fact table's metric view, from the names, types and counts of its columns and its parents'."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from ...documents import filled
from ...kinds.entity import DIMENSION, KEY, MEASURE
from ...metric.definition import VERSION, Definition, Path, source_text
from ...metric.expression import name_text
from ...model.live import ColumnState
from ...model.names import short_name
from ...profile import family_of
from ...prose.words import singular, word_set, words_of
from ..llm.technical import technical_sort
from .model import Joined, Table

MAX_CHOICES, MAX_DIMENSIONS, MAX_MEASURES = 100, 40, 40
_LABELS = word_set(
    """id key sk fk pk no nr num number code zip year yr month day week quarter hour minute version
    status type flag seq sequence rank line linenumber level priority lat latitude lon lng longitude
    date time timestamp epoch"""
)
"""A number whose name ends so is no amount."""
_AVERAGED = word_set(
    """price rate ratio percent percentage pct score rating average avg mean temperature discount
    balance age index unit per min max limit length height width value result"""
)
"""A sum of these means nothing."""
_QUANTITIES = word_set("quantity qty units")
_OF_THE_LOAD = word_set("updated modified loaded ingested etl inserted synced rowguid")

Entry = tuple[str, str, str | None]
"""A name, an expression and a comment."""


def amounts(table: Table, columns: Iterable[ColumnState]) -> list[ColumnState]:
    def is_amount(column: ColumnState) -> bool:
        words, family = words_of(column.name) or ("",), family_of(column.type)
        is_label = not _LABELS.isdisjoint([word for word in words if not word.isdigit()][-1:])
        is_label |= family == "integer" and (words[-1].endswith("key") or words[0] in ("is", "has"))
        is_key = column.name.lower() in table.key_columns
        return family in ("integer", "number") and not (is_label or is_key)

    return list(filter(is_amount, columns))


def _measured(table: Table, columns: Collection[ColumnState]) -> list[ColumnState]:
    """An accepted or live role has the last word on a number."""
    guessed = {each.name: MEASURE for each in amounts(table, columns)}
    return [
        each
        for each in columns
        if family_of(each.type) in ("integer", "number")
        and table.roles.get(each.name.lower(), guessed.get(each.name)) == MEASURE
    ]


def _adds_up(column: ColumnState) -> bool:
    words = words_of(column.name)
    return bool({"total", "extended"} & {*words}) or _AVERAGED.isdisjoint(words)


def _is_time(column: ColumnState) -> bool:
    is_time = family_of(column.type) in ("date", "timestamp")
    return is_time and _OF_THE_LOAD.isdisjoint(words_of(column.name))


def is_fact(table: Table, referenced: Collection[str | None]) -> bool:
    """It has something to add up, or is a list of events that nothing refers to."""
    columns = table.state.columns.values()
    has_time = any(map(_is_time, columns))
    if technical_sort(table.name):
        return False
    if any(map(_adds_up, _measured(table, columns))):
        return bool(table.keys) or (has_time and table.name not in referenced)
    return table.name not in referenced and len(table.keys) + has_time >= 2


def reference(path: Path, column: str) -> str:
    return ".".join(map(name_text, (*(path or ["source"]), column)))


def _snake(name: str) -> str:
    return "_".join(words_of(name)) or name


def _one(name: str) -> str:
    *first, last = words_of(name) or (name,)
    return "_".join([*first, singular(last)])


def _measures(fact: Table) -> Iterator[Entry]:
    yield f"{_one(short_name(fact.name))}_count", "COUNT(1)", None
    counts = fact.profile.columns
    found = _measured(fact, fact.columns)
    found = [each for each in found if counts[each.name.lower()].filled or not fact.profile.rows]
    quantities = [each for each in found if _QUANTITIES & {*words_of(each.name)}]
    prices = [each for each in found if "price" in words_of(each.name) and not _adds_up(each)]
    if len(quantities) == len(prices) == 1:
        product = " * ".join(reference((), each.name) for each in (*quantities, *prices))
        yield "gross_value", f"SUM({product})", None
    for column in found:
        name, value = _snake(column.name), reference((), column.name)
        if _adds_up(column):
            total = name if "total" in words_of(name) else f"total_{name}"
            yield total, f"SUM({value})", fact.comments[column.name.lower()]
        yield f"average_{name}", f"AVG({value})", None


def _dimensions(joined: Joined) -> Iterator[Entry]:
    path, table, _ = joined
    times = {each.name for each in table.columns if _is_time(each)}
    # When a row was made matters only for the fact, and only if nothing else dates it.
    times = {name for name in times if "created" not in words_of(name)} or (() if path else times)
    for column in table.columns:
        key, value, name = column.name.lower(), reference(path, column.name), _snake(column.name)
        if path and not name.startswith(prefix := _one(path[-1])):
            name = f"{prefix}_{name}"
        counts, family = table.profile.columns[key], family_of(column.type)
        if key in table.key_columns or (table.profile.rows and not counts.filled):
            continue
        if column.name in times:
            stem = name.removesuffix("_at").removesuffix("_on").removesuffix("_date")
            day = value if family == "date" else f"CAST({value} AS DATE)"
            yield f"{stem}_date", day, table.comments[key]
            yield f"{stem}_month", f"DATE_TRUNC('MONTH', {value})", None
        elif (role := table.roles.get(key)) == DIMENSION or (
            role != KEY
            and family in ("text", "boolean", "integer")
            and not _measured(table, [column])
        ):
            repeats = bool(path) or 2 * counts.distinct <= counts.filled
            if counts.distinct <= MAX_CHOICES and repeats and words_of(name)[-1:] != ("id",):
                yield name, value, table.comments[key]


def assembled(
    star: list[Joined],
    used: Collection[Path],
    dimensions: Iterable[Entry],
    measures: Iterable[Entry],
    **more: str | None,
) -> Definition:
    """With the joins that lead to the `used` relations, and no two columns named alike."""
    names: set[str] = set()

    def column(name: str, expr: str, comment: str | None) -> dict[str, Any]:
        free = name
        while free.lower() in names:
            free = f"{name}_{len(names)}" if free == name else f"{free}_"
        names.add(free.lower())
        return filled(name=free, expr=expr, comment=comment)

    def joins(above: Path) -> list[dict[str, Any]]:
        return [
            filled(
                name=path[-1],
                source=source_text(table.name),
                on=" AND ".join(
                    f"{reference(above[-1:], own)} = {reference(path[-1:], theirs)}"
                    for own, theirs in zip(key.columns, key.ref_columns, strict=True)
                ),
                joins=joins(path),
            )
            for path, table, key in star
            if key and path[:-1] == above and any(each[: len(path)] == path for each in used)
        ]

    totals = [column(*each) for each in measures]
    return filled(
        version=VERSION,
        source=source_text(star[0].table.name),
        **more,
        joins=joins(()),
        dimensions=[column(*each) for each in dimensions],
        measures=totals,
    )


def draft(star: list[Joined]) -> Definition:
    found = [(each.path, entry) for each in star for entry in _dimensions(each)][:MAX_DIMENSIONS]
    measures = list(_measures(star[0].table))[:MAX_MEASURES]
    return assembled(star, {path for path, _ in found}, (entry for _, entry in found), measures)
