"""A workbook's sheets as numbered rows of text."""

import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from .binary_workbook import is_oversized
from .cells import cell_text
from .delimited import Row
from .files import InputFile, Unreadable
from .limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MB
from .repeated_text import refuse_repeated_text, text_limit

_XLS_START = b"\xd0\xcf\x11\xe0"
# A tag that closes itself is a cell with a style and no value, which costs nothing.
_FILLED_CELL = re.compile(
    rb"""c [^>]{0,200}?\br=["']([A-Z]{1,3})([0-9]{1,9})["'][^>]{0,200}+(?<!/)>"""
)


def workbook_rows(file: InputFile) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each sheet's name and rows."""
    try:
        with file.open(MAX_UNPACKED_BYTES) as stream:
            # By its first bytes, since an xls file can hold its theme as a zip.
            if stream.read(len(_XLS_START)) == _XLS_START:
                _refuse_oversized_binary(file, file.path.stat().st_size)
            elif zipfile.is_zipfile(stream):
                _refuse_oversized(file, zipfile.ZipFile(stream))
            stream.seek(0)
            workbook = CalamineWorkbook.from_filelike(stream)
        names = workbook.sheet_names
        for index, name in enumerate(names):
            yield (
                name,
                _rows(
                    file,
                    workbook.get_sheet_by_index(index, load_merged_cells=False),
                    index,
                    len(names),
                ),
            )
    except PasswordError as error:
        raise Unreadable(f"{file.name} has a password. Save a copy without one.") from error
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Unreadable(
            f"{file.name} is not a workbook, or is damaged. Save it again as .xlsx or TSV."
        ) from error


def _rows(file: InputFile, sheet: CalamineSheet, index: int, sheets: int) -> Iterator[Row]:
    if sheet.end is None:
        return
    height = sheet.end[0] + 1
    for number, values in enumerate(sheet.iter_rows(), 1):
        file.fraction = (index + number / height) / sheets
        cells = [value if type(value) is str else cell_text(value) for value in values]
        yield number, [re.sub("\r\n?", "\n", cell) if "\r" in cell else cell for cell in cells]


def _refuse_oversized_binary(file: InputFile, unpacked: int) -> None:
    if is_oversized(file.path, unpacked, limit := text_limit(unpacked), MAX_SHEET_CELLS):
        raise Unreadable(
            f"{file.name} repeats long texts that come to more than {limit // MB:,} MB, or spans "
            f"more than {MAX_SHEET_CELLS:,} cells, which are the limits for a workbook of its "
            "size. Delete stray cells far from the data, or save it as TSV."
        )


def _refuse_oversized(file: InputFile, archive: zipfile.ZipFile) -> None:
    name, unpacked = file.name, sum(entry.file_size for entry in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES:
        raise Unreadable(
            f"{name} unpacks to more than {MAX_UNPACKED_BYTES // MB:,} MB, which is the limit. "
            "Save it as TSV."
        )
    if any(entry.lower().endswith("workbook.bin") for entry in archive.namelist()):
        _refuse_oversized_binary(file, unpacked)
        return
    refuse_repeated_text(name, archive)
    for entry in archive.namelist():
        if "sheets/" in entry and _area(archive, entry) > MAX_SHEET_CELLS:
            raise Unreadable(
                f"A sheet of {name} spans more than {MAX_SHEET_CELLS:,} cells, which is the "
                "limit. Delete stray cells far from the data, or save it as TSV."
            )


def _area(archive: zipfile.ZipFile, entry: str) -> int:
    """calamine allocates the whole rectangle, so one far cell in a tiny file could end us."""
    columns: set[bytes] = set()
    height, tail = 0, b""
    with archive.open(entry) as stream:
        while block := stream.read(1 << 20):
            block, tail = tail + block, block[-200:]
            if cells := _FILLED_CELL.findall(block):
                letters, numbers = zip(*cells, strict=True)
                columns.update(letters)
                height = max(height, *map(int, set(numbers)))
    width = 0
    for letter in max(columns, key=lambda letters: (len(letters), letters), default=b""):
        width = width * 26 + letter - ord("A") + 1
    return width * height
