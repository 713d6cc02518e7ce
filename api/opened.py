"""What the groups of a review's methods share."""

from ..core.errors import LakevetError
from ..core.review.file import Review as ReviewFile
from ..core.workbench import Workbench


class Opened:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def _existing(self) -> ReviewFile:
        """A mistyped path must not pass for a review with nothing in it."""
        if not self._bench.has_review:
            raise LakevetError(f"There is no review at {self._bench.path}. Import into it first.")
        return self._bench.review
