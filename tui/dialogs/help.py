"""The help page and the command palette, both made from the active keymap."""

from typing import Any

from rich.text import Text
from textual.fuzzy import Matcher

from ...core.model.flags import MEANINGS, flag_names
from ...keymaps.actions import COMMANDS, DESCRIPTIONS, TASKS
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
_EFFECTS = {"bad": "cannot be accepted", "warning": "held back in bulk", "faint": "not held"}


def _keys(view: View[Any], action: str) -> str:
    return " ".join(view.host.keymap.keys.get(action, ())).replace("escape", "esc")


def _offered(view: View[Any]) -> dict[str, str]:
    """What works on the view, with its description."""
    commands = COMMANDS if view.CONTEXT == "review" else {}
    keyed = {action: DESCRIPTIONS[action] for action in view.actions()}
    return keyed | {name: text for name, text in commands.items() if view.handler(name)}


def _legend() -> list[Text]:
    statuses = [Text.assemble(symbol, f" {status.label}") for status, symbol in SYMBOLS.items()]
    flags = [
        Text.assemble(
            f"{effect}: ",
            (" ".join(flag_names(sum(f for f in MEANINGS if flag_style(f) == style))), style),
        )
        for style, effect in _EFFECTS.items()
    ]
    return [
        Text("  ").join(statuses[:-1]),
        Text.assemble(statuses[-1], "  ▸ the cursor  ", ("*", "key"), " marked"),
        *flags,
    ]


def _by_task(view: View[Any]) -> dict[str, list[Text]]:
    left, palette_key = _offered(view), view.key_for("palette")
    tasks = {task: actions.split() for task, actions in TASKS.items()} | {"Other": list(left)}
    return {
        task: [
            Text.assemble(
                (f"{_keys(view, name) or palette_key + name:<19} ", "key"), left.pop(name)
            )
            for name in names
            if name in left
        ]
        for task, names in tasks.items()
    }


def help_page(view: View[Any]) -> Page:
    sections = _by_task(view)
    if view.CONTEXT == "review":
        flags = [
            Text.assemble((f"{flag_names(flag)[0]:<13} ", flag_style(flag)), meaning)
            for flag, meaning in MEANINGS.items()
        ]
        sections = {"Legend": _legend(), **sections, "Flags": flags, "Filters": [Text(_QUERIES)]}
    shown = (lines([safe(title, "bold"), *said]) for title, said in sections.items() if said)
    return Page("help", Text("\n\n").join(shown))


def palette(view: View[Any]) -> Finder:
    offered = {name: text for name, text in _offered(view).items() if name != "palette"}
    labels = {name: name.replace("_", " ") for name in offered}

    def find(typed: str) -> list[Choice]:
        found = list(offered)
        if typed := typed.strip().lower().replace("_", " "):
            score = Matcher(typed).match
            scores = {name: 2 * score(labels[name]) + score(offered[name]) for name in offered}
            found = sorted(
                filter(scores.get, offered),
                key=lambda name: (
                    labels[name] != typed,
                    not labels[name].startswith(typed),
                    -scores[name],
                ),
            )
        return [
            Choice(labels[name], f"{view.key_for(name):<6}{offered[name]}", name) for name in found
        ]

    return Finder("actions", find)
