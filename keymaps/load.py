"""Reading a keymap, which overrides the one it extends action by action."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import yaml

from ..core.errors import LakevetError
from ..core.settings import Settings
from ..core.settings.load import config_folder
from .actions import CONTEXTS, DESCRIPTIONS, GIVE_WAY

SHIPPED = ("default", "emacs")
_NAMED = (
    "space|enter|escape|tab|backspace|delete|insert|up|down|left|right|home|end|pageup|pagedown"
)
_KEY = re.compile(rf"\S|(?:(?:ctrl|alt|shift)\+)*(?:{_NAMED}|f\d\d?)|(?:(?:ctrl|alt)\+)+(?:\S|\w+)")


class _Binding(NamedTuple):
    keys: tuple[str, ...]
    layer: int
    place: str


@dataclass(frozen=True)
class Keymap:
    keys: dict[str, tuple[str, ...]]
    """By action."""
    actions: dict[str, dict[str, str]]
    """By context, then by key."""

    def key(self, action: str) -> str:
        """The one to show for an action; empty if it has none."""
        return next(iter(self.keys[action]), "").replace("escape", "esc")


def keymap_for(settings: Settings) -> Keymap:
    """The one that the settings name, else `keymap.yaml` in the user's config folder."""
    own = config_folder() / "keymap.yaml"
    if settings.keymap == "default" and own.is_file():
        return load_keymap(own)
    if settings.keymap in SHIPPED:
        return load_keymap(settings.keymap)
    return load_keymap(Path(settings.folder) / Path(settings.keymap).expanduser())


def load_keymap(source: str | Path) -> Keymap:
    bindings = _bindings(source)
    actions: dict[str, dict[str, str]] = {}
    for context, names in CONTEXTS.items():
        taken = actions[context] = {}
        # Later layers last, so that a clash is reported on the line that the user wrote.
        for action in sorted(names, key=lambda name: bindings[name].layer):
            for key in bindings[action].keys:
                if (other := taken.setdefault(key, action)) != action:
                    raise LakevetError(
                        f"{bindings[action].place}: {key!r} is bound to both {action} and {other}. "
                        f"Give one of them another key, or none with `{other}: []`."
                    )
    return Keymap({action: binding.keys for action, binding in bindings.items()}, actions)


def _bindings(source: str | Path) -> dict[str, _Binding]:
    path = Path(__file__).with_name(f"{source}.yaml") if isinstance(source, str) else source
    entries = _entries(path)
    base, place = entries.pop("extends", (["default"], ""))
    if base not in ([name] for name in SHIPPED):
        raise LakevetError(f"{place}: a keymap extends {' or '.join(SHIPPED)}.")
    bindings = {} if source == "default" else _bindings(base[0])
    for action, (keys, place) in entries.items():
        if wrong := [key for key in keys if not _KEY.fullmatch(key) or key == "ctrl+c"]:
            raise LakevetError(f"{place}: {wrong[0]!r} is not a key that can be bound.")
        layer = 1 + max((binding.layer for binding in bindings.values()), default=0)
        bindings[action] = _Binding(tuple(keys), layer, place)
    taken = {key for keys, _ in entries.values() for key in keys}
    for action in set(GIVE_WAY) - entries.keys():
        left = tuple(key for key in bindings[action].keys if key not in taken)
        bindings[action] = bindings[action]._replace(keys=left)
    return bindings


def _entries(path: Path) -> dict[str, tuple[list[str], str]]:
    """Read as nodes, which know their lines and keep `n` and `1` as the text they are."""
    try:
        root = yaml.compose(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (OSError, yaml.YAMLError) as error:
        raise LakevetError(
            f"Cannot read the keymap {path}: {' '.join(str(error).split())}"
        ) from error
    if root is not None and not isinstance(root, yaml.MappingNode):
        raise LakevetError(f"{path}:1: a keymap has lines such as `accept: [a, enter]`.")
    entries = {}
    for name, value in root.value if root else []:
        place = f"{path}:{name.start_mark.line + 1}"
        keys = value.value if isinstance(value, yaml.SequenceNode) else [value]
        if not all(isinstance(node, yaml.ScalarNode) for node in [name, *keys]):
            raise LakevetError(f"{place}: an action takes a key or a list of keys.")
        if name.value not in DESCRIPTIONS and name.value != "extends":
            close = difflib.get_close_matches(name.value, DESCRIPTIONS, 1)
            hint = f"Did you mean {close[0]}?" if close else "docs/keys.md lists the actions."
            raise LakevetError(f"{place}: there is no action {name.value!r}. {hint}")
        if name.value in entries:
            raise LakevetError(f"{place}: {name.value} is given twice.")
        entries[name.value] = ([key.value for key in keys], place)
    return entries
