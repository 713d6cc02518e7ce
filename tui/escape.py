"""Esc, and then another key, when both arrive together.

tmux and SSH often deliver them in one piece, which Textual reads as Alt with that key. The Esc
would be lost, and the keys after it typed into the edit that it was meant to cancel.
"""

import sys
from collections.abc import Iterable
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App

from ..keymaps.load import Keymap

ESC = "\x1b"
_NOT_TWO_KEYS = "[Obf\x7f"
"""After Esc these start a longer sequence, or move or delete by the word in a text field."""


def parser_for(keymap: Keymap) -> type[XTermParser]:
    """Alt counts only with the keys that the keymap binds it to."""
    bound = {key for keys in keymap.keys.values() for key in keys}

    class Parser(XTermParser):
        def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
            keys = super()._sequence_to_key_events
            if len(sequence) != 2 or sequence[0] != ESC or sequence[1] in _NOT_TWO_KEYS:
                return keys(sequence, alt)
            pressed = list(keys(sequence[1]))
            for name in (sequence[1], *(each.key for each in pressed)):
                if f"alt+{name}" in bound:
                    return [events.Key(f"alt+{name}", None)]
            return [*keys(ESC), *pressed]

    return Parser


def keep_escape(app: App[Any], keymap: Keymap) -> None:
    """Textual has no setting for this: its driver finds the parser by name."""
    vars(sys.modules[app.driver_class.__module__])["XTermParser"] = parser_for(keymap)
