"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with a label, the amount done and the total, if known. It raises `Cancelled` to stop."""


def silent(label: str, done: int, total: int | None) -> None:
    """The `Progress` for callers that show none."""
