"""Asking for suggestions, from any screen that has a table or a schema at its cursor."""

from typing import Any

from ..core.suggest.run import suggest
from .dialogs.pick import Menu
from .full_screen import FullScreen
from .widgets.choices import Choice

_CHOICES = [
    Choice("personal data", "from names and value patterns; no model", "pii"),
    Choice("keys", "from names and containment; no model needed", "keys"),
    Choice("inherited values", "from the columns upstream; no model", "inherited"),
    Choice("masks", "for sensitive columns, from the settings", "masks"),
    Choice("entities", "types and roles, from names and keys; no model", "entities"),
    Choice("metric views", "from facts, measures and keys; no model", "metrics"),
    Choice("a Genie space", "from comments, keys and metric views", "genie"),
    Choice("a dashboard", "from facts and metric views; no model", "dashboards"),
    Choice("comments", "by the model, which gets no row values", "comments"),
    Choice("domains", "by the model, which gets no row values", "domains"),
    Choice("use cases", "by the model, which gets no row values", "usecases"),
]


async def ask_for_suggestions(view: FullScreen[Any], pattern: str) -> None:
    view.bench.require_address()
    if choice := await view.ask(Menu(f"suggest for {pattern}", _CHOICES)):
        host, bench = view.host, view.bench
        host.in_background(
            lambda: host.job(
                "Suggesting",
                lambda progress: suggest(bench, choice.value, pattern, None, progress),
                remote=True,
            ),
            view.tell_report,
        )
        view.tell(
            f"Suggesting {choice.label} while you go on. {view.key_for('stop')} stops it.", "accent"
        )
