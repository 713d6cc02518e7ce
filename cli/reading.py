"""The options that say how a source is to be read."""

from collections.abc import Callable
from typing import Any

import click

from ..core.errors import LakevetError
from ..core.imports.readers.options import ReadOptions
from ..core.workbench import Workbench


def reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    options = [
        click.option("--map-catalog", metavar="OLD=NEW", multiple=True, help="Rename a catalog."),
        click.option("--catalog", metavar="NAME", help="For a file that names no catalog."),
        click.option("--schema", metavar="NAME", help="For a file that names no schema."),
        click.option("--encoding", metavar="NAME", help="The text's encoding, if it is misread."),
        click.option(
            "--dialect",
            type=click.Choice(["databricks", "postgres", "snowflake", "mysql"]),
            help="Whose SQL a script is, if the script does not show it.",
        ),
        click.option(
            "--prefer",
            type=click.Choice(["value", "ddl"]),
            help="Which column counts where a file's value and ddl disagree.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def read_options(bench: Workbench, map_catalog: tuple[str, ...], **given: Any) -> ReadOptions:
    pairs = [[name.strip() for name in pair.split("=")] for pair in map_catalog]
    if not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise LakevetError("--map-catalog takes OLD=NEW, as in dev=prod.")
    if len({old.lower() for old, _ in pairs}) < len({(a.lower(), b.lower()) for a, b in pairs}):
        raise LakevetError("--map-catalog gives one catalog two new names. Keep one.")
    if dotted := next((name for pair in pairs for name in pair if "." in name), None):
        raise LakevetError(f"--map-catalog takes catalogs, and {dotted!r} has more than one part.")
    return ReadOptions(tags=bench.settings.tags, catalog_map=dict(pairs), **given)
