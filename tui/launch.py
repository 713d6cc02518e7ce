"""Opening the screen, and closing it cleanly when the terminal goes away."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from types import FrameType

from ..core.errors import LakevetError
from ..core.imports.process import ImportProcess
from ..core.imports.readers.options import ReadOptions
from ..core.review.checkpoints import before_dying
from ..core.review.filters import filters_of
from ..core.review.query import EVERYTHING, Query, parse_query
from ..core.workbench import Workbench
from ..keymaps.load import keymap_for
from .app import LakevetApp
from .escape import keep_escape
from .review.home import HomeScreen

SWITCH_SECONDS = 0.0005
"""A key needs the interpreter many times, and would wait 5 ms for a background check each time."""


def _last_filter(bench: Workbench) -> Query:
    with suppress(LakevetError):
        return parse_query(filters_of(bench.review, bench.user).last)
    return EVERYTHING


def make_app(bench: Workbench, importing: ImportProcess | None = None) -> LakevetApp:
    return LakevetApp(
        bench, keymap_for(bench.settings), lambda: HomeScreen(_last_filter(bench), importing)
    )


def ask_columns(bench: Workbench, path: Path, options: ReadOptions) -> ReadOptions | None:
    """None if the file has no rows to show, or the user cancels."""
    from ..core.imports.readers.first_rows import first_rows
    from .dialogs.columns import ColumnsDialog

    if (first := first_rows(path, options.encoding)) is None:
        return None
    asked: list[ColumnsDialog] = []

    def home() -> ColumnsDialog:
        asked.append(ColumnsDialog(path.name, first, options))
        return asked[0]

    app = LakevetApp(bench, keymap_for(bench.settings), home)
    keep_escape(app, app.keymap)
    sys.setswitchinterval(SWITCH_SECONDS)
    app.run()
    return asked[0].result


def run(app: LakevetApp, importing: ImportProcess | None = None) -> int:
    def hang_up(number: int, frame: FrameType | None) -> None:
        # There is no terminal left to restore.
        if importing:
            importing.stop()
        app.bench.review.checkpoints.soon()
        before_dying()
        os._exit(128 + number)

    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, hang_up)
    signal.signal(signal.SIGTERM, lambda *_: app.call_later(app.exit, return_code=143))
    keep_escape(app, app.keymap)
    app.run()
    return app.return_code or 0
