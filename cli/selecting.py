"""The argument and options that select tables."""

import functools
from collections.abc import Callable
from typing import Any

import click

from ..core.estate.selection import Selection


def selection_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives the command `selection`. It stands above the command's other arguments."""

    @click.argument("pattern")
    @click.option(
        "--having-columns",
        metavar="GLOB,GLOB",
        multiple=True,
        help="Only tables that have all of these columns.",
    )
    @click.option(
        "--having-tag",
        metavar="KEY[=VALUE]",
        multiple=True,
        help="Only tables that carry this tag; repeat it to ask for several.",
    )
    @functools.wraps(command)
    def run(
        pattern: str, having_columns: tuple[str, ...], having_tag: tuple[str, ...], **given: Any
    ) -> Any:
        columns = [glob.strip() for globs in having_columns for glob in globs.split(",")]
        return command(selection=Selection(pattern, columns, having_tag), **given)

    return run
