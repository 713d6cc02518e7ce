"""A file on disk as blocks of text, with its hash and how much of it has been read."""

import codecs
import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import LakevetError
from ..model.source import Remark
from .limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS, MB

BLOCK_BYTES = 1 << 16
SAMPLE_BYTES = 1 << 20
DBT_PROJECT_FILE = "dbt_project.yml"
UMF_TABLE_FILE = "table.yaml"


class Unreadable(LakevetError):
    """The whole source cannot be read, where a plain `LakevetError` may be about one row."""


class Unrecognised(Unreadable):
    """The file holds something other than metadata."""


class InputFile:
    def __init__(self, path: Path, encoding: str | None = None, name: str | None = None) -> None:
        self.path = path
        self.name = name or path.name
        self.fraction: float | None = None
        self._encoding = encoding
        self._detected: str | None = None

    @contextmanager
    def open(self, limit: int = MAX_FILE_BYTES) -> Iterator[BinaryIO]:
        try:
            if self.path.stat().st_size > limit:
                raise Unreadable(
                    f"{self.name} is larger than {limit // MB:,} MB, the limit for its format. "
                    "Split it into several files."
                )
            with self.path.open("rb") as stream:
                yield stream
        except OSError as error:
            raise Unreadable(f"Cannot read {self.path}: {error.strerror or error}.") from error

    def sha256(self) -> str:
        with self.open() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()  # pyright: ignore[reportArgumentType]

    def remarks(self) -> Iterator[Remark]:
        """Once the text is read: its encoding, if that was a guess."""
        if self._detected and not self._detected.lower().startswith("utf"):
            yield Remark(
                f"{self.name} was read as {self._detected}. "
                "If its accents look wrong, name the encoding with --encoding."
            )

    def text(self, limit: int) -> str:
        return "".join(self._decoded(limit))

    def line_blocks(self) -> Iterator[list[str]]:
        """Some hundreds of lines at a time, without their line ends."""
        unfinished = ""
        for text in self._decoded(MAX_FILE_BYTES):
            lines = text.split("\n")
            lines[0] = unfinished + lines[0]
            unfinished = lines.pop()
            if len(unfinished) > MAX_LINE_CHARACTERS:
                raise Unreadable(
                    f"{self.name} has a line of more than {MAX_LINE_CHARACTERS:,} characters, "
                    "which is the limit."
                )
            if lines:
                yield lines
        if unfinished:
            yield [unfinished]

    def _decoded(self, limit: int) -> Iterator[str]:
        """The text in pieces, with every sort of line end as a line feed."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        decoder = self._decoder(self._encoding) if self._encoding else None
        with self.open(limit) as stream:
            size, done = self.path.stat().st_size, 0
            while True:
                block = stream.read(BLOCK_BYTES)
                # ASCII says nothing of the encoding, and may go on for megabytes.
                if decoder is None and (not block.isascii() or b"\0" in block):
                    block += stream.read(SAMPLE_BYTES)
                    decoder = self._decoder(self._detect(_before_damage(block)))
                try:
                    text = decoder.decode(block, not block) if decoder else block.decode("ascii")
                except UnicodeError as error:
                    raise self._undecodable(stream) from error
                yield newlines.decode(text if done else text.removeprefix("\ufeff"), not block)
                if not block:
                    return
                done += len(block)
                self.fraction = min(done / size, 1.0) if size else None

    def _detect(self, sample: bytes) -> str:
        import chardet

        self._detected = chardet.detect(
            sample,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(sample),
            prefer_superset=True,
        )["encoding"]
        if self._detected is None:
            raise Unrecognised(
                f"{self.name} is neither text nor a workbook. If it is text, pass --encoding."
            )
        return self._detected

    def _decoder(self, encoding: str) -> codecs.IncrementalDecoder:
        try:
            "".encode(encoding)
            return codecs.getincrementaldecoder(encoding)()
        except (LookupError, ValueError) as error:
            raise Unreadable(
                f"{encoding!r} is not an encoding. --encoding takes names such as utf-8 or cp1252."
            ) from error

    def _undecodable(self, stream: BinaryIO) -> Unreadable:
        """Reads the file again to find the line, so that good files need no line count."""
        encoding = self._encoding or self._detected or "ascii"
        number = 1
        if stream.seekable():
            stream.seek(0)
            codecs.register_error("lakevet.mark", lambda error: ("\udfff", error.end))  # pyright: ignore[reportAttributeAccessIssue]
            lines = enumerate(io.TextIOWrapper(stream, encoding, "lakevet.mark"), 1)
            with suppress(UnicodeError):
                number = next((number for number, line in lines if "\udfff" in line), 1)
        return Unreadable(
            f"{self.name}, line {number}, is not valid {encoding}. "
            "Name the file's encoding with --encoding, or save it as UTF-8."
        )


def _before_damage(sample: bytes) -> bytes:
    """One bad byte in UTF-8 must be an error, and not make every accent another encoding's."""
    try:
        sample.decode()
    except UnicodeDecodeError as error:
        whole_lines = sample[: sample.rfind(b"\n", 0, error.start) + 1]
        return sample if whole_lines.isascii() else whole_lines
    return sample
