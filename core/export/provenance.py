"""Where a file that is in an export's way came from, told by its content."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ..review.file import Review
from ..review.log import imported_hashes

_KEY = "exported files"
_KEPT = 1_000
_ATTRIBUTE = "user.lakevet.sha256"


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Provenance:
    """An export's digest is kept in the review, and on the file where the system allows that.

    The second serves a review that is read-only, or made afresh for each run of a job.
    """

    def __init__(self, review: Review) -> None:
        self._review = review
        self.imported = imported_hashes(review)

    def _exported(self) -> list[str]:
        return self._review.recall(_KEY, list[str]) or []

    def is_export(self, path: Path, digest: str) -> bool:
        with suppress(OSError, AttributeError):
            if os.getxattr(path, _ATTRIBUTE) == digest.encode():
                return True
        return digest in self._exported()

    def record(self, digests: dict[Path, str]) -> None:
        for path, digest in digests.items():
            with suppress(OSError, AttributeError):
                os.setxattr(path, _ATTRIBUTE, digest.encode())
        if not self._review.read_only and not set(digests.values()) <= set(self._exported()):
            with self._review.transaction():
                self._review.remember(_KEY, [*digests.values(), *self._exported()][:_KEPT])
