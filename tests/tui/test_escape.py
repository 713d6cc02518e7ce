import pytest

from lakevet.keymaps.load import load_keymap
from lakevet.tui.escape import parser_for


@pytest.mark.parametrize(
    ("keymap", "sent", "keys"),
    [
        ("default", ["\x1bj"], ["escape", "j"]),
        ("default", ["\x1b", "A"], ["escape", "A"]),
        ("default", ["\x1b\r"], ["escape", "enter"]),
        ("default", ["\x1b\x1b1"], ["escape", "escape", "1"]),
        ("default", ["\x1bx\x1b[A\x1bOB"], ["escape", "x", "up", "down"]),
        ("default", ["\x1b" + "j" * 40], ["escape", *"j" * 40]),
        ("default", ["\x1bb"], ["ctrl+left"]),
        ("emacs", ["\x1bx\x1bn"], ["alt+x", "escape", "n"]),
    ],
)
def test_escape_is_a_key_of_its_own(keymap, sent, keys):
    parser = parser_for(load_keymap(keymap))()
    assert [event.key for piece in sent for event in parser.feed(piece)] == keys


def test_escape_before_a_paste():
    parser = parser_for(load_keymap("default"))()
    escape, paste = parser.feed("\x1b\x1b[200~rare\x1b[201~")
    assert (escape.key, paste.text) == ("escape", "rare")
