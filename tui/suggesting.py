"""Asking for suggestions, from any screen that has a table or a schema at its cursor."""

from typing import Any

from ..core.suggest.run import GENERATORS, suggest
from .dialogs.pick import Menu
from .full_screen import FullScreen
from .widgets.choices import Choice

_CHOICES = [Choice(each.label, each.basis, name) for name, each in GENERATORS.items()]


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
