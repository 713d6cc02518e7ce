"""An import in a process of its own, so that the screen keeps the interpreter to itself."""

import pickle
import sys
from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import DatabaseError
from typing import TYPE_CHECKING, Any

from ..errors import Cancelled, LakevetError
from ..progress import Progress
from ..review.rows import newest_id
from ..workbench import Workbench
from .child import take_child
from .readers.options import ReadOptions

if TYPE_CHECKING:
    from .importing import ImportReport


class ImportProcess:
    """Starts at once. Both ends of the pipe are this module, which is what makes pickle safe."""

    def __init__(self, bench: Workbench, specs: Sequence[str], options: ReadOptions) -> None:
        self.report: ImportReport | None = None
        self._has_rows = False
        self._process = take_child()
        assert self._process.stdin and self._process.stdout
        self._messages = self._process.stdout
        with self._process.stdin as job:
            pickle.dump((bench.path, bench.arguments(), specs, options), job)

    def step(self, progress: Progress) -> None:
        """Wait for its next word: some progress, or its report."""
        try:
            message = pickle.load(self._messages)
        except (EOFError, pickle.UnpicklingError):
            message = "The import stopped early. Importing again finishes it."
        if isinstance(message, str):
            raise LakevetError(message)
        if isinstance(message, tuple):
            self._has_rows, step = message
            progress(*step)
        else:
            self.report = message

    def await_first_rows(self, progress: Progress) -> None:
        """Return once there is something to show; raise if no source could be read at all."""
        while not (self.report or self._has_rows):
            self.step(progress)
        if self.report and self.report.failed:
            failures, self.report.failures = self.report.failures, []
            raise LakevetError("\n".join(failures))

    def follow(self, progress: Progress) -> "ImportReport":
        try:
            while self.report is None:
                self.step(progress)
            return self.report
        finally:
            self.stop()

    def interrupt(self) -> None:
        """End it even if it is silent, as it is while it waits for a warehouse."""
        if self.report is None:
            self._process.terminate()

    def stop(self) -> None:
        self.interrupt()
        self._process.wait()


def work() -> None:
    from .importing import import_sources

    def send(message: Any) -> None:
        pickle.dump(message, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    def report_step(label: str, done: int, total: int | None) -> None:
        has_rows = bench.has_review and newest_id(bench.review)
        send((bool(has_rows), (label, done, total)))

    path, arguments, specs, options = pickle.load(sys.stdin.buffer)
    with suppress(Cancelled, BrokenPipeError), Workbench(path, **arguments, create=True) as bench:
        try:
            report = import_sources(bench, specs, options, report_step)
        except (LakevetError, DatabaseError) as error:
            send(str(error))
        else:
            for intake in report.intakes:
                intake.objects.clear()
            send(report)
