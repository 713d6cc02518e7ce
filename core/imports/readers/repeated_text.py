"""A workbook stores a text once for many cells, and calamine copies it into each of them."""

import re
import zipfile
from array import array
from collections.abc import Iterator
from xml.parsers import expat

from .files import Unreadable
from .limits import (
    MAX_CELL_CHARACTERS,
    MAX_REPEATED_BYTES,
    MAX_REPEATED_RATIO,
    MAX_UNPACKED_BYTES,
    MB,
)

_STRING_START = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_CELL = re.compile(rb"""t=["']s["'][^>]*+>\s*+<(?:\w+:)?v>\s*+(\d{1,9})""")
_SMALLEST_CELL_BYTES = len('<c t="s"><v>0</v></c>')
_MOST_BYTES_A_CHARACTER = 4


def text_limit(unpacked: int) -> int:
    return min(max(MAX_REPEATED_BYTES, MAX_REPEATED_RATIO * unpacked), MAX_UNPACKED_BYTES)


def refuse_repeated_text(name: str, archive: zipfile.ZipFile) -> None:
    limit = text_limit(sum(entry.file_size for entry in archive.infolist()))
    is_ods = "content.xml" in archive.namelist()
    total = 0
    for size in _ods_sizes(archive) if is_ods else _xlsx_sizes(name, archive, limit):
        if (total := total + size) > limit:
            raise Unreadable(
                f"{name} repeats long texts that come to more than {limit // MB:,} MB, "
                "which is the limit for a workbook of its size. Save it as TSV."
            )


def _xlsx_sizes(name: str, archive: zipfile.ZipFile, limit: int) -> Iterator[int]:
    sheets = [entry for entry in archive.infolist() if "sheets/" in entry.filename]
    most_cells = sum(entry.file_size for entry in sheets) // _SMALLEST_CELL_BYTES
    sizes = _string_sizes(name, archive)
    if max(sizes) * most_cells > limit:
        for entry in sheets:
            for block in _blocks(archive, entry.filename, b"c>"):
                used = map(int, _SHARED_CELL.findall(block))
                yield sum(sizes[index] for index in used if index < len(sizes))


def _string_sizes(name: str, archive: zipfile.ZipFile) -> "array[int]":
    """In bytes, with their markup."""
    sizes = array("q", [0])
    for entry in archive.namelist():
        if entry.lower().endswith("sharedstrings.xml"):
            for block in _blocks(archive, entry, b">"):
                rest, *started = map(len, _STRING_START.split(block))
                sizes[-1] += rest
                if sizes[-1] > _MOST_BYTES_A_CHARACTER * MAX_CELL_CHARACTERS:
                    raise Unreadable(
                        f"{name} has a cell of more than {MAX_CELL_CHARACTERS:,} characters, "
                        "which is the limit."
                    )
                sizes.extend(started)
    return sizes[1:] or sizes


def _blocks(archive: zipfile.ZipFile, entry: str, end: bytes) -> Iterator[bytes]:
    """Each block stops at `end` if it has one, so that no tag or cell is cut in two."""
    tail = b""
    with archive.open(entry) as stream:
        while block := stream.read(1 << 20):
            head, found, rest = block.rpartition(end)
            yield tail + (head + found if found else block)
            tail = rest if found else b""
    yield tail


def _ods_sizes(archive: zipfile.ZipFile) -> Iterator[int]:
    """In this format a row, a cell and a space each say how often they are repeated."""
    times, size = [1], 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal size
        counts = (text for key, text in attributes.items() if key.endswith(("-repeated", ":c")))
        count = next(counts, "")
        times.append(times[-1] * (int(count[:18]) if count.isdecimal() else 1))
        size += times[-1] * (tag == "text:s" or len(attributes.get("office:string-value", "")))

    def text(characters: str) -> None:
        nonlocal size
        size += times[-1] * len(characters)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.EndElementHandler = lambda _: times.pop()
    for block in _blocks(archive, "content.xml", b">"):
        try:
            parser.Parse(block)
        except expat.ExpatError as error:
            raise zipfile.BadZipFile from error
        yield size
        size = 0
