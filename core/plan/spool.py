"""A plan's statements, kept on disk so that a million of them take little memory."""

import hashlib
import tempfile
import threading
import weakref
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

import msgspec

from ..kinds.statements import Statement
from ..model.target import Target
from .changes import sign_of

_DECODER = msgspec.msgpack.Decoder(list[Statement])


class Statements:
    """Supports `len`, indexing, iteration and `reversed`, from any thread."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._seeking = threading.Lock()
        self._offsets, self._firsts = array("Q", [0]), array("Q", [0])
        self._hash = hashlib.sha256()
        self._last: tuple[int, list[Statement]] = (-1, [])
        self.targets: list[Target] = []
        """The object of each block."""
        self.rows = array("I")
        """The row of each write."""
        self.signs: Counter[str] = Counter()
        self._first_writes = array("Q", [0])

    def extend(self, statements: list[Statement]) -> None:
        """Add a block: statements on one object."""
        if statements:
            block = msgspec.msgpack.encode(statements)
            with self._seeking:
                self._file.seek(self._offsets[-1])
                self._file.write(block)
            self._hash.update(block)
            self._offsets.append(self._offsets[-1] + len(block))
            self._firsts.append(self._firsts[-1] + len(statements))
            writes = [write for each in statements for write in each.writes]
            self.targets.append(statements[0].target)
            self.rows.extend([write.row for write in writes])
            self.signs.update(map(sign_of, writes))
            self._first_writes.append(len(self.rows))

    def cover(self, facts: object) -> None:
        """Make the digest depend on something that has no statement."""
        self._hash.update(msgspec.msgpack.encode(facts))

    @property
    def digest(self) -> str:
        """Covers each value written, the value it replaces, and their order."""
        return self._hash.hexdigest()[:16]

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, index: int) -> Statement:
        index = range(len(self))[index]
        block = bisect_right(self._firsts, index) - 1
        return self._block(block)[index - self._firsts[block]]

    def __iter__(self) -> Iterator[Statement]:
        for block in range(len(self._firsts) - 1):
            yield from self._block(block)

    def rows_in(self, block: int) -> array:
        """The row of each of a block's writes, without reading the block."""
        return self.rows[self._first_writes[block] : self._first_writes[block + 1]]

    def numbered(self, block: int) -> Iterator[tuple[int, Statement]]:
        return enumerate(self._block(block), self._firsts[block])

    def page(self, start: int, count: int) -> list[Statement]:
        return [self[index] for index in range(start, min(start + count, len(self)))]

    def _block(self, block: int) -> list[Statement]:
        with self._seeking:
            if self._last[0] != block:
                start, end = self._offsets[block : block + 2]
                self._file.seek(start)
                self._last = block, _DECODER.decode(self._file.read(end - start))
            return self._last[1]
