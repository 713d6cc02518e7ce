"""`pipeline`: SDP-META's files, and the pipelines that run them."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from ..core.workbench import Workbench
from .options import json_option, with_bench
from .output import DONE, PARTLY, progress_bar, say, show, show_json

if TYPE_CHECKING:
    from ..core.dataflow.onboarding import Spec
    from ..core.pipelines.validation import Reading


@click.group()
def pipeline() -> None:
    """Check SDP-META's onboarding files, and operate its pipelines."""


def _reading(command: Callable[..., int]) -> Callable[..., int]:
    @click.argument("file")
    @click.option("--env", metavar="NAME", help="The environment. [default: the file's only one]")
    @click.option("--set", "pairs", metavar="NAME=VALUE", multiple=True, help="Fill {NAME}.")
    @click.option("--encoding", metavar="NAME", help="Of the files. [default: UTF-8]")
    @json_option
    @with_bench()
    @functools.wraps(command)
    def run(bench: Workbench, pairs: tuple[str, ...], as_json: bool, **given: Any) -> int:
        from ..core.pipelines.validation import Reading

        placeholders = {name: value for name, _, value in (pair.partition("=") for pair in pairs)}
        return command(bench, Reading(**given, placeholders=placeholders), as_json)

    return run


def _checked(bench: Workbench, reading: "Reading") -> "Spec":
    from ..core.pipelines import validation

    with progress_bar() as progress:
        return validation.validate(bench, reading, progress)


def _conclude(spec: "Spec") -> int:
    from ..core.pipelines.validation import verdict

    for line in (*spec.notes, verdict(spec)):
        say(line)
    return PARTLY if spec.faults else DONE


@pipeline.command()
@_reading
def validate(bench: Workbench, reading: "Reading", as_json: bool) -> int:
    """Check an onboarding, expectations or transformation file.

    FILE is on this machine, under /Volumes or under /Workspace. Exits with 1 on a fault.
    """
    spec = _checked(bench, reading)
    for fault in spec.faults:
        show_json(fault._asdict()) if as_json else show(str(fault))
    return _conclude(spec)


@pipeline.command()
@_reading
def preview(bench: Workbench, reading: "Reading", as_json: bool) -> int:
    """Show a file with its placeholders filled, and check it."""
    from ..core.pipelines import validation

    spec, text = _checked(bench, reading), validation.preview(bench, reading)
    if as_json:
        rows = [{"layer": layer} | row.plain() for layer, row in spec.flows]
        show_json({"file": spec.file, "env": spec.env, "text": text, "rows": rows})
    else:
        show(text.removesuffix("\n"))
    for fault in spec.faults:
        say(str(fault))
    return _conclude(spec)
