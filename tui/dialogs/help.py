"""The key list and the command palette, both made from the active keymap."""

from typing import Any

from rich.text import Text
from textual.fuzzy import Matcher

from ...core.model.flags import MEANINGS, flag_names
from ...keymaps.actions import DESCRIPTIONS
from ..text.rows import SYMBOLS, flag_style
from ..text.safe import lines, safe
from ..view import View
from ..widgets.choices import Choice
from .page import Page
from .pick import Finder

_QUERIES = """word "two words" /regex/ id:17 kind:pii,domain status:pending is:leak is:held \
is:edited object:schema name:shop.* table:shop.*.order* \
column:*_at conf>=0.9 source:run1*
Terms are ANDed, - negates one, and a comma means or."""


def _keys(view: View[Any], action: str) -> str:
    return " ".join(view.host.keymap.keys[action]).replace("escape", "esc")


def help_page(view: View[Any]) -> Page:
    parts = [
        Text.assemble((f"{_keys(view, action):<20}", "key"), DESCRIPTIONS[action])
        for action in view.actions()
    ]
    if view.CONTEXT == "review":
        statuses = (Text.assemble(symbol, f" {status.label}") for status, symbol in SYMBOLS.items())
        parts += [safe("\nStatuses", "bold", keep_lines=True), Text("  ").join(statuses)]
        parts.append(safe("\nFlags", "bold", keep_lines=True))
        effects = {"bad": "cannot be accepted", "warning": "held in bulk", "faint": "advice"}
        for flag, meaning in MEANINGS.items():
            style = flag_style(flag)
            name = (f"{flag_names(flag)[0]:<12}", style)
            parts.append(Text.assemble(name, meaning, (f" ({effects[style]})", "faint")))
        parts += [safe("\nFilters", "bold", keep_lines=True), Text(_QUERIES)]
    return Page("keys", lines(parts))


def palette(view: View[Any]) -> Finder:
    actions = [action for action in view.actions() if action != "palette"]

    def find(typed: str) -> list[Choice]:
        found = actions
        if typed := typed.strip():
            score = Matcher(typed).match
            scores = {
                name: 2 * score(name.replace("_", " ")) + score(DESCRIPTIONS[name])
                for name in actions
            }
            found = sorted(
                filter(scores.get, actions), key=lambda name: (name != typed, -scores[name])
            )
        return [Choice(DESCRIPTIONS[name], _keys(view, name), name) for name in found]

    return Finder("actions", find)
