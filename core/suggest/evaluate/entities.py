"""Scoring tables' entity types."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ...kinds.entity import TYPE_TAG
from ...model.flags import Status
from ...model.row import Row
from .names import Names
from .score import Score


def score_entities(
    rows: Iterable[Row], truth: Mapping[str, str | list[str] | None], names: Names
) -> Score:
    """Each table counts once, so recall is the share that got the right answer.

    Giving no type is right only where none fits. A wrong type is both wrong and missed.
    """
    given = defaultdict(set)
    for row in rows:
        is_withdrawn = row.status is Status.SUPERSEDED and row.successor is None
        if row.target.column is None and row.suggested.get(TYPE_TAG) and not is_withdrawn:
            given[row.name].add(row.suggested[TYPE_TAG])
    right, wrong, missed = 0, [], []
    for name, types in sorted(truth.items()):
        table, types = names.full(name), [types] if isinstance(types, str) else types or []
        fitting = set(map(str.casefold, types))
        unfit = sorted(each for each in given[table] if each.casefold() not in fitting)
        wrong += [f"{table}: {', '.join(unfit)}"] if unfit else []
        if unfit or (types and not given[table]):
            missed.append(f"{table}: {' or '.join(types) or 'no type'}")
        else:
            right += 1
    return Score("entity", right, wrong, missed)
