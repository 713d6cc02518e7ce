"""What the `lakevet` program does before it loads anything."""

import sys

from ..core.memory import collect_seldom


def main() -> None:
    collect_seldom()
    if sys.argv[1:2] == ["review"] and sys.argv[2:]:
        from ..core.imports.child import start_early

        start_early()
    from .main import main as run

    run()
