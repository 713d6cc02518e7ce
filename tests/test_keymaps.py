import pytest

from lakevet.core.errors import LakevetError
from lakevet.keymaps.actions import CONTEXTS, DESCRIPTIONS
from lakevet.keymaps.load import SHIPPED, load_keymap


def own(tmp_path, text):
    (tmp_path / "keys.yaml").write_text(text)
    return load_keymap(tmp_path / "keys.yaml")


@pytest.mark.parametrize("name", SHIPPED)
def test_every_action_of_a_shipped_map_has_a_printable_key(name):
    keymap = load_keymap(name)
    assert set(keymap.keys) == set(DESCRIPTIONS) == {a for each in CONTEXTS.values() for a in each}
    while_typing = {"submit", "complete", "new_line", "back"}
    for action in DESCRIPTIONS.keys() - while_typing:
        assert any(len(key) == 1 or key == "space" for key in keymap.keys[action]), action


def test_a_users_file_overrides_by_action(tmp_path):
    keymap = own(tmp_path, "extends: emacs\naccept: [1, y]\nreject: []")
    review = keymap.actions["review"]
    assert (review["1"], review["y"], review["n"]) == ("accept", "accept", "down")
    assert not {"a", "r"} & set(review)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "undo: [u]\naccpet: [y]",
            "keys.yaml:2: there is no action 'accpet'. Did you mean accept?",
        ),
        ("\n\naccept: [j]", "keys.yaml:3: 'j' is bound to both accept and down"),
        ("down: [a]", "keys.yaml:1: 'a' is bound to both down and accept"),
        ("accept: [retrun]", "keys.yaml:1: 'retrun' is not a key"),
        ("accept: y\naccept: z", "keys.yaml:2: accept is given twice"),
        ("extends: vim", "keys.yaml:1: a keymap extends default or emacs"),
        ("- a", "keys.yaml:1"),
        ("accept: [", "Cannot read the keymap"),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(LakevetError) as refusal:
        own(tmp_path, text)
    assert message in str(refusal.value)
