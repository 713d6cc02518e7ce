"""What to suggest, and how."""

from typing import Literal, get_args

import msgspec

from ..errors import LakevetError

What = Literal["comments", "pii", "domains", "keys"]
WHATS: tuple[What, ...] = get_args(What)

SAMPLE_ROWS = 10_000
MAX_SAMPLE_ROWS = 10_000_000
JOBS = 4
MAX_JOBS = 64


class SuggestOptions(msgspec.Struct, frozen=True, kw_only=True):
    sample_rows: int = SAMPLE_ROWS
    jobs: int = JOBS
    """Tables, or requests to a model, at a time."""
    force: bool = False
    """Do again what the review has cached."""
    model: str | None = None
    fast_model: str | None = None
    language: str | None = None
    send_samples: bool = False
    dry_run: bool = False
    """Add no suggestion and call no model."""
    skip_technical: bool = False
    consistent: bool = False
    taxonomy: str | None = None
    """The path of a YAML file."""
    history: bool = True
    """For keys: learn from the joins in `system.query.history`."""

    def __post_init__(self) -> None:
        if not 1 <= self.sample_rows <= MAX_SAMPLE_ROWS:
            raise LakevetError(f"--sample-rows takes a number from 1 to {MAX_SAMPLE_ROWS:,}.")
        if not 1 <= self.jobs <= MAX_JOBS:
            raise LakevetError(f"--jobs takes a number from 1 to {MAX_JOBS}.")
