"""Labelled texts that share a few lines, for a screen too narrow for panes side by side."""

from collections import Counter
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from ..text.safe import lines, safe
from .pane import wrapped

_LABELLED, _LABEL_WIDTH = ("now", "new", "data"), 5
_SIGNS = ("✗ ", "? ", "✓ ")
_TURNS = "new now new notes {verdict} notes notes data new ddl now notes data ddl"
"""Who gets the next line while there are too few for all. A claim's result goes before figures."""


def run_on(parts: Sequence[Text]) -> Text:
    return safe(" │ ", "faint").join(part for part in parts if part)


def _packed(text: Text) -> Text:
    """Its lines run on, but for a doubt or a disproof, which starts its own."""
    groups: list[list[Text]] = []
    for line in text.split():
        if not groups or line.plain.startswith(_SIGNS[:2]):
            groups.append([])
        groups[-1].append(line)
    return lines(map(run_on, groups))


def stacked(parts: dict[str, Text], console: Console, width: int, height: int) -> Text:
    """The parts are `now`, `new` and `data`, which are labelled, then `notes` and `ddl`."""
    widths = {name: width - _LABEL_WIDTH * (name in _LABELLED) for name in parts}

    def need(name: str, text: Text) -> int:
        return len(wrapped(text, console, widths[name], height)) if text else 0

    if sum(need(*part) for part in parts.items()) > height:
        parts = parts | {name: _packed(parts[name]) for name in _LABELLED}
    needs = {name: need(name, text) for name, text in parts.items()}
    given: Counter[str] = Counter()
    verdict = "data" if parts["data"].plain.startswith(_SIGNS) else ""
    for name in [*_TURNS.format(verdict=verdict).split(), *list(parts) * height]:
        if given[name] < needs[name] and given.total() < height:
            given[name] += 1
    shown = []
    for name, text in parts.items():
        for at, line in enumerate(wrapped(text, console, widths[name], given[name])):
            label = ("" if at else name).ljust(_LABEL_WIDTH) if widths[name] < width else ""
            shown.append(Text.assemble((label, "faint"), line))
            shown[-1].truncate(width)
    if shown and any(needs[name] and not given[name] for name in parts):
        shown[-1].rstrip()
        if not shown[-1].plain.endswith("…"):
            shown[-1].truncate(width - 2)
            shown[-1].append(" …", "key")
    return lines(shown)
