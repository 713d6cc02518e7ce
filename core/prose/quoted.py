"""Quoted values that no rule takes for a leak. Only the rows can say whose they are."""

from ..model.claim import Claim
from ..model.live import ObjectState
from .examples import runs_in
from .leak import find_leaks, is_value
from .subjects import singulars
from .words import is_ordinary

_SHORTEST = 3


class Quoted(Claim, frozen=True, kw_only=True):
    value: str


def quoted_values(text: str, column: str | None, state: ObjectState) -> list[Quoted]:
    runs = runs_in(text)
    names = {
        singulars(state.name.rpartition(".")[2]),
        *(singulars(c.name) for c in state.columns.values()),
    }
    values = [
        value
        for run in runs
        for value in run.values
        if len(value.text) >= _SHORTEST
        and (value.is_quoted or not all(map(is_ordinary, value.text.lower().split())))
        and is_value(text, value, run, names)
    ]
    held = bytearray(len(text))
    for start, end, _ in find_leaks(text, column, state.name) if values else ():
        held[start:end] = b"\1" * (end - start)
    return [
        Quoted(column=column, span=(value.start, value.end), value=value.text)
        for value in values
        if 0 in held[value.start : value.end]
    ]
