import gzip
import json
from pathlib import Path

import pytest

BETTER_FLAGS = {("worked", 12): ["lowers"]}
"""What today's rules find, by folder and row. Row 12 was edited from phi to pci."""


class Stored:
    """A released version's files, unpacked, and what that version printed for them."""

    def __init__(self, name, into=Path()):
        self.folder = Path(__file__).parent / name
        self.review = into / "lakevet.db"
        into.mkdir(exist_ok=True)
        for packed in self.folder.glob("*.gz"):
            (into / packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))

    def printed(self, name):
        lines = (self.folder / f"{name}.jsonl").read_text().splitlines()
        records = [json.loads(line) for line in lines]
        for row in (record for record in records if "suggested" in record and "flags" in record):
            row["flags"] = BETTER_FLAGS.get((self.folder.name, row.get("id")), row["flags"])
        return records

    def assert_same(self, name, records):
        """Keys that were added since do not count."""
        pairs = zip(records, expected := self.printed(name), strict=True)
        assert [{key: new[key] for key in old} for new, old in pairs] == expected


@pytest.fixture
def unpack():
    return Stored


@pytest.fixture
def worked():
    """Every kind, rivals, edits, findings, an apply, a partial rollback and `sql --write`."""
    return Stored("1/worked")
