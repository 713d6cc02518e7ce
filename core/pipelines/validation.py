"""`pipeline validate` and `preview`."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..dataflow.onboarding import ONBOARDING, Spec, read_spec
from ..dataflow.places import Place
from ..display import counted
from ..progress import Progress, silent
from ..workbench import Workbench


class Reading(NamedTuple):
    """A file, and how to read it."""

    file: str | Path
    env: str | None = None
    placeholders: Mapping[str, str] | None = None
    encoding: str | None = None

    def place(self, bench: Workbench) -> Place:
        return Place(str(self.file), bench.require_address, self.placeholders or {}, self.encoding)


def validate(bench: Workbench, reading: Reading, progress: Progress = silent) -> Spec:
    return read_spec(reading.place(bench), reading.env, progress)


def preview(bench: Workbench, reading: Reading) -> str:
    """The file's text, with the placeholders that have a value filled."""
    place = reading.place(bench)
    return place.filled(place.text(place.path), stand_ins=False)


def verdict(spec: Spec) -> str:
    if spec.faults:
        return f"{spec.file} has {counted(len(spec.faults), 'fault')}."
    if spec.type != ONBOARDING:
        return f"{spec.file} holds valid {spec.type}."
    groups = {row.at("dataFlowGroup").text for _, row in spec.flows}
    tables = counted(len(spec.flows), "table")
    return f"{spec.file} is valid for {spec.env}: {tables} in {counted(len(groups), 'group')}."
