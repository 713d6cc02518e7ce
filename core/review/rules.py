"""Keeping stored flags in step with the settings, and with lakevet's own rules."""

import hashlib
from functools import cache
from pathlib import Path

from ..kinds import KINDS
from ..progress import Progress, silent
from ..settings import Settings
from .file import Review, among, to_json
from .intake import await_imports

_KEY, _UNFINISHED = "rules", "following rules"
_WHERE_RULES_ARE = ("kinds/*.py", "prose/*.*", "model/*.py", "review/assess.py")


@cache
def _rules_digest() -> bytes:
    """Taken from the source, so that nobody has to remember to raise a version."""
    core, digest = Path(__file__).parents[1], hashlib.sha256()
    for file in (file for pattern in _WHERE_RULES_ARE for file in sorted(core.glob(pattern))):
        digest.update(file.read_bytes())
    return digest.digest()


def _fingerprints(settings: Settings) -> dict[str, str]:
    return {
        name: hashlib.sha256(
            _rules_digest() + to_json(kind.settings_used(settings)).encode()
        ).hexdigest()[:16]
        for name, kind in KINDS.items()
    }


def follow_rules(review: Review, progress: Progress = silent) -> None:
    """Work out again the flags of each kind whose rules or settings are not those on record."""
    current, recorded = _fingerprints(review.settings), review.recall(_KEY) or {}
    outdated = [KINDS[name].code for name in current if recorded.get(name) != current[name]]
    if not (outdated or review.recall(_UNFINISHED)):
        return
    with review.writable():
        # No row counts as newly imported, so nothing is superseded.
        with review.transaction() as db:
            marked = db.execute(
                f"""UPDATE objects SET first_unweighed = (SELECT max(id) + 1 FROM states)
                WHERE first_unweighed IS NULL
                    AND id IN (SELECT object_id FROM states WHERE kind IN {among(outdated)})"""
            ).rowcount
            review.remember(_KEY, recorded | current)
            review.remember(_UNFINISHED, bool(marked or review.recall(_UNFINISHED)))
        if review.recall(_UNFINISHED):
            await_imports(review, progress)
            review.remember(_UNFINISHED, False)
