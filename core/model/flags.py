"""Statuses and flags. Their numbers are stored in review files, so they never change."""

from collections.abc import Iterable
from enum import IntEnum, IntFlag

from ..errors import LakevetError


class Status(IntEnum):
    PENDING = 0
    ACCEPTED = 1
    REJECTED = 2
    APPLIED = 3
    FAILED = 4
    STALE = 5
    SUPERSEDED = 6

    @property
    def label(self) -> str:
        return self.name.lower()


class Flag(IntFlag):
    MISSING = 1
    INVALID = 2
    OVERWRITES = 4
    LOWERS = 8
    LEAK = 16
    NOT_NULL = 32
    ORPHANS = 64
    MISMATCH = 128
    CONFLICT = 256
    REVISIT = 512
    UNREAD = 1024
    WEAK = 2048
    SAME = 4096
    ENCODING = 8192
    INCONCLUSIVE = 16384
    CONTRADICTED = 32768
    DEBRIS = 65536
    AWAITING = 1 << 17
    REWORDED = 1 << 18
    DRIFTED = 1 << 19
    PINNED = 1 << 20
    MASKS = 1 << 21
    DAMAGED = 1 << 22
    RETYPED = 1 << 24


NO_FLAGS = Flag(0)
BLOCKING = Flag.MISSING | Flag.INVALID
"""A row with one of these cannot be accepted."""
HELD = (
    Flag.OVERWRITES
    | Flag.LOWERS
    | Flag.LEAK
    | Flag.NOT_NULL
    | Flag.ORPHANS
    | Flag.MISMATCH
    | Flag.CONFLICT
    | Flag.REVISIT
    | Flag.ENCODING
    | Flag.INCONCLUSIVE
    | Flag.CONTRADICTED
    | Flag.DEBRIS
    | Flag.DAMAGED
    | Flag.REWORDED
    | Flag.PINNED
    | Flag.MASKS
)
"""Whatever accepts several rows skips a row with one of these, unless it is allowed by name."""
NO_WORK = Flag.SAME | Flag.REWORDED | Flag.PINNED
"""An undecided row with one of these does not wait for a person."""

APPROVED = (Status.ACCEPTED, Status.APPLIED, Status.FAILED)
"""A person said yes, and that still stands."""
UNDECIDED = (Status.PENDING, Status.STALE)
DECIDED = (*APPROVED, Status.REJECTED, Status.STALE)
STANDING = (*APPROVED, *UNDECIDED)
WRITABLE = (Status.ACCEPTED, Status.FAILED)
"""An apply takes these on."""

FLAGS_BY_NAME = {name.lower().replace("_", "-"): flag for name, flag in Flag.__members__.items()}
STATUSES_BY_NAME = {status.label: status for status in Status}

MEANINGS = {
    Flag.MISSING: "the catalog does not have this target",
    Flag.INVALID: "Unity Catalog would refuse it",
    Flag.DRIFTED: "it was applied, and the catalog no longer holds it",
    Flag.RETYPED: "the column's type has changed since the decision",
    Flag.REWORDED: "other words for a comment that was already decided",
    Flag.OVERWRITES: "replaces a different value in the catalog",
    Flag.LOWERS: "removes or weakens a sensitivity tag",
    Flag.CONTRADICTED: "the data or the catalog disproves something that it says",
    Flag.DEBRIS: "holds a model's leftovers, such as its prompt",
    Flag.DAMAGED: "its SQL runs, but probably does not say what was meant",
    Flag.LEAK: "quotes what looks like a real value",
    Flag.NOT_NULL: "needs SET NOT NULL, enforced on future writes",
    Flag.MASKS: "changes what every reader sees, and can break pipelines",
    Flag.ORPHANS: "child rows have no parent",
    Flag.MISMATCH: "the file's ddl and value columns disagree",
    Flag.CONFLICT: "another pending suggestion differs",
    Flag.REVISIT: "another value is accepted, or this was rolled back",
    Flag.ENCODING: "holds a character read with a guessed code page",
    Flag.INCONCLUSIVE: "the data did not settle it: some was hidden, or a key may fit by chance",
    Flag.AWAITING: "the policy wants another approval, or a reason",
    Flag.PINNED: "a person settled this target",
    Flag.UNREAD: "live state has not been read",
    Flag.WEAK: "says little",
    Flag.SAME: "the catalog already has it",
}


def flag_names(flags: int) -> list[str]:
    return [name for name, flag in FLAGS_BY_NAME.items() if flags & flag.value]


def allowed_flags(names: Iterable[str]) -> Flag:
    """The held flags that `--allow` names. Most revisits are rewordings, so that covers both."""
    allowed = NO_FLAGS
    for name in filter(None, (name.strip().lower() for name in names)):
        flag = FLAGS_BY_NAME.get(name, NO_FLAGS)
        if not flag & HELD:
            choices = ", ".join(flag_names(HELD))
            raise LakevetError(
                f"{name!r} is not a flag that can be allowed. Choose from {choices}."
            )
        allowed |= flag | (Flag.REWORDED if flag is Flag.REVISIT else NO_FLAGS)
    return allowed
