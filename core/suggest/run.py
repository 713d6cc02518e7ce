"""The whole of `suggest`, for the command line, the screen and the Python interface."""

from importlib import import_module
from typing import NamedTuple

from ..errors import LakevetError
from ..progress import Progress, silent
from ..workbench import Workbench
from .options import SuggestOptions
from .report import SuggestReport


class Generator(NamedTuple):
    label: str
    basis: str
    module: str
    """Where its function `suggest_NAME` is. It loads when it is used."""


_BY_MODEL = "by the model, which gets no row values"
GENERATORS = {
    "pii": Generator("personal data", "from names and value patterns; no model", ".pii.run"),
    "keys": Generator("keys", "from names and containment; no model needed", ".keys.run"),
    "comments": Generator("comments", _BY_MODEL, ".llm.run"),
    "domains": Generator("domains", _BY_MODEL, ".llm.run"),
    "inherited": Generator("inherited values", "from the columns upstream; no model", ".inherited"),
    "masks": Generator("masks", "for sensitive columns, from the settings", ".masks.run"),
    "entities": Generator("entities", "types and roles, from names and keys", ".entities.run"),
    "metrics": Generator("metric views", "from facts, measures and keys", ".metrics.run"),
    "genie": Generator("a Genie space", "from comments, keys and metric views", ".assets.run"),
    "dashboards": Generator("a dashboard", "from facts and metric views", ".assets.run"),
    "usecases": Generator("use cases", _BY_MODEL, ".usecases.run"),
}


def suggest(
    bench: Workbench,
    what: str,
    pattern: str,
    options: SuggestOptions | None = None,
    progress: Progress = silent,
) -> SuggestReport:
    """Add pending suggestions for the tables that match. What is done before a cancel is kept."""
    if what not in GENERATORS:
        raise LakevetError(f"lakevet suggests {', '.join(GENERATORS)}; not {what!r}.")
    generate = getattr(import_module(GENERATORS[what].module, __package__), f"suggest_{what}")
    return generate(bench, pattern, options or SuggestOptions(), progress)
