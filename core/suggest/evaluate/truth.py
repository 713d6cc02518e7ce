"""The file of known answers."""

from pathlib import Path

import msgspec

from ...errors import LakevetError

MAX_TRUTH_BYTES = 100_000_000


class ForeignKey(msgspec.Struct):
    table: str
    columns: list[str]
    ref_table: str
    ref_columns: list[str]


class PiiTruth(msgspec.Struct):
    columns: dict[str, str | None] = {}
    """`table.column` to its class."""
    unsure: list[str] = []


class KnownComment(msgspec.Struct):
    """A label of None means unsure, and is not scored."""

    target: str
    """`table` or `table.column`."""
    text: str
    false: bool | None = False
    leak: bool | None = False
    source: str | None = None
    """Who wrote it."""


class Truth(msgspec.Struct):
    """Tables are named by their last one, two or three parts. A missing section is not scored."""

    primary_keys: dict[str, list[str]] | None = None
    foreign_keys: list[ForeignKey] | None = None
    pii: PiiTruth | None = None
    comments: list[KnownComment] | dict[str, str] | None = None
    """A mapping of target to text holds true and harmless ones."""
    domains: dict[str, str | None] | None = None
    """A table to `domain` or `domain / subdomain`; None if it should have none."""
    entities: dict[str, str | list[str] | None] | None = None
    """A table to its type, or to those that would do; None if no type fits."""

    def known_comments(self) -> list[KnownComment]:
        if isinstance(self.comments, dict):
            return [KnownComment(target, text) for target, text in self.comments.items()]
        return self.comments or []


def read_truth(path: Path) -> Truth:
    try:
        if path.stat().st_size > MAX_TRUTH_BYTES:
            raise LakevetError(f"{path} is larger than {MAX_TRUTH_BYTES:,} bytes.")
        truth = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Truth)
    except OSError as error:
        raise LakevetError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise LakevetError(f"{path} is not a truth file: {error}.") from error
    if truth == Truth():
        raise LakevetError(
            f"{path} has none of primary_keys, foreign_keys, pii, comments, domains and entities."
        )
    if any(len(key.columns) != len(key.ref_columns) for key in truth.foreign_keys or ()):
        raise LakevetError(f"In {path}, a foreign key's columns and ref_columns differ in number.")
    return truth
