"""The two themes. Every colour is one of xterm's 256, and none carries a meaning alone."""

from typing import NamedTuple

from rich.theme import Theme as Styles
from textual.theme import Theme


class Palette(NamedTuple):
    paper: str
    bar: str
    ink: str
    faint: str
    accent: str
    good: str
    bad: str
    warning: str
    cursor: str
    added: str
    removed: str


PALETTES = {
    "dark": Palette(
        "#1c1c1c", "#303030", "#d0d0d0", "#949494", "#5fafff", "#87d787", "#ff8787", "#ffd75f",
        "#005f87", "#005f00", "#5f0000",
    ),
    "light": Palette(
        "#ffffff", "#e4e4e4", "#262626", "#626262", "#005faf", "#005f00", "#af0000", "#875f00",
        "#afd7ff", "#d7ffd7", "#ffd7d7",
    ),
}  # fmt: skip


def textual_theme(name: str) -> Theme:
    palette = PALETTES[name]
    return Theme(
        name,
        primary=palette.accent,
        foreground=palette.ink,
        background=palette.paper,
        surface=palette.paper,
        panel=palette.bar,
        dark=name == "dark",
        variables={"text-muted": palette.faint},
    )


def text_styles(name: str, *, no_color: bool) -> Styles:
    """The style names that `Text` uses throughout the app."""
    palette = PALETTES[name]
    return Styles(
        {
            "faint": palette.faint,
            "accent": palette.accent,
            "key": f"bold {palette.accent}",
            "good": palette.good,
            "bad": palette.bad,
            "warning": palette.warning,
            "cursor": "reverse" if no_color else f"bold {palette.ink} on {palette.cursor}",
            "resting": "underline" if no_color else f"on {palette.bar}",
            "added": "underline" if no_color else f"bold on {palette.added}",
            "removed": "strike" if no_color else f"on {palette.removed}",
            "disproved": "reverse" if no_color else f"underline {palette.bad} on {palette.removed}",
            "escape": f"reverse {palette.warning}",
        }
    )
