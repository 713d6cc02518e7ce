"""The commands: each parses its options, calls `core`, and prints."""

from ..core.memory import collect_seldom

collect_seldom()  # before the rest loads
