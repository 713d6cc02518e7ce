"""What stored flags depend on besides the rows: lakevet's rules, and the settings they use."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec

from ..kinds import KINDS
from ..settings import Settings

_WHERE_RULES_ARE = (
    "kinds/*.py",
    "model/*.py",
    "prose/*.*",
    "review/assess.py",
    "review/earlier.py",
    "review/object_rows.py",
    "sql/text.py",
    "targets/*.py",
)


@cache
def rules_digest() -> bytes:
    """Taken from the source, so that nobody has to remember to raise a version."""
    core, digest = Path(__file__).parents[1], hashlib.sha256()
    for file in (file for pattern in _WHERE_RULES_ARE for file in sorted(core.glob(pattern))):
        digest.update(file.read_bytes())
    return digest.digest()


def fingerprints(settings: Settings) -> dict[str, str]:
    """By the name of each kind."""
    used = {name: kind.settings_used(settings) for name, kind in KINDS.items()}
    return {
        name: hashlib.sha256(
            rules_digest() + msgspec.json.encode(each, order="deterministic")
        ).hexdigest()[:16]
        for name, each in used.items()
    }
