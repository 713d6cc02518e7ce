"""How much of each table is profiled, and how many at once."""

import msgspec

from ..errors import LakevetError
from ..parallel import require_jobs
from ..warehouse.base import Warehouse

PROFILE_JOBS = 4
SAMPLE_ROWS = 10_000
MAX_SAMPLE_ROWS = 10_000_000


class ProfileOptions(msgspec.Struct, frozen=True, kw_only=True):
    sample_rows: int = SAMPLE_ROWS
    jobs: int = PROFILE_JOBS
    force: bool = False
    """Do again what the review has kept."""

    def __post_init__(self) -> None:
        if not 1 <= self.sample_rows <= MAX_SAMPLE_ROWS:
            raise LakevetError(f"--sample-rows takes a number from 1 to {MAX_SAMPLE_ROWS:,}.")
        require_jobs(self.jobs)


def jobs_on(warehouse: Warehouse, jobs: int) -> int:
    """Where statements take turns, more threads would only fight for the interpreter."""
    return 1 if warehouse.takes_turns else jobs
