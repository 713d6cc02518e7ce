"""xls and xlsb files are read, within the limits of any other workbook."""

import io
import os
import zipfile
from struct import pack

import pytest

from support.inputs import TABLE, write

HEADER = ["table", "column", "description"]


def dictionary(text, rows):
    """Its shared strings, and for each cell its row, its column and its string's number."""
    lines = [HEADER, *([TABLE, f"c{n}", text] for n in range(rows))]
    texts = {cell: None for line in lines for cell in line}
    numbers = {cell: number for number, cell in enumerate(texts)}
    cells = [(y, x, numbers[cell]) for y, line in enumerate(lines) for x, cell in enumerate(line)]
    return list(texts), cells


def xls(texts, cells):
    def record(kind, body=b""):
        return pack("<HH", kind, len(body)) + body

    def book(sheet_at):
        first, *rest = (pack("<HB", len(text), 0) + text.encode() for text in texts)
        return (
            record(0x809, pack("<HH12x", 0x600, 5))
            + record(0x85, pack("<I4B", sheet_at, 0, 0, 1, 0) + b"S")
            + record(0xFC, pack("<II", len(cells), len(texts)) + first)
            + b"".join(record(0x3C, string) for string in rest)
            + record(0xA)
        )

    stream = book(len(book(0))) + record(0x809, pack("<HH12x", 0x600, 16))
    stream += b"".join(record(0xFD, pack("<HHHI", y, x, 0, text)) for y, x, text in cells)
    return write("a.xls", compound_file(stream + record(0xA)))


def compound_file(stream):
    """Sectors of 4,096 bytes: the table of sectors, the directory, and the one stream."""

    def entry(name, kind, child, start, size):
        name = f"{name}\0".encode("utf-16-le")
        return pack("<64sHBB3i36xiQ", name, len(name), kind, 1, -1, -1, child, start, size)

    count = len(stream) // 4096 + 1
    head = bytes.fromhex("d0cf11e0a1b11ae1") + pack("<16x5H6x", 62, 4, 0xFFFE, 12, 6)
    head += pack("<10i", 1, 1, 1, 0, 4096, -2, 0, -2, 0, 0) + b"\xff" * 432
    table = pack(f"<{count + 2}i", -3, -2, *range(3, count + 2), -2).ljust(4096, b"\xff")
    entries = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, count * 4096)
    sectors = head.ljust(4096, b"\0") + table + entries.ljust(4096, b"\0")
    return sectors + stream.ljust(count * 4096, b"\0")


def xlsb(texts, cells):
    def number(value):
        return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)

    def record(kind, body=b""):
        return number(kind) + number(len(body)) + body

    def wide(text):
        return pack("<I", len(text)) + text.encode("utf-16-le")

    sheet = record(0x81) + record(0x94, bytes(16)) + record(0x91)
    for y, x, text in cells:
        sheet += record(0, pack("<I13x", y)) + record(7, pack("<III", x, 0, text))
    parts = {
        "xl/workbook.bin": record(0x9C, bytes(8) + wide("r1") + wide("S"))
        + record(0x90)
        + record(0x84),
        "xl/_rels/workbook.bin.rels": '<Relationships><Relationship Id="r1" Type="http://schemas.'
        'openxmlformats.org/officeDocument/2006/relationships/worksheet" '
        'Target="worksheets/sheet1.bin"/></Relationships>',
        "xl/sharedStrings.bin": record(0x9F, pack("<II", len(cells), len(texts)))
        + b"".join(record(0x13, b"\0" + wide(text)) for text in texts),
        "xl/worksheets/sheet1.bin": sheet + record(0x92),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return write("a.xlsb", packed.getvalue())


def assert_refused(cli, name):
    ran = cli("import", name)
    [line] = ran.err.splitlines()
    assert ran.status == 2 and "limits" in line and not os.path.exists("lakevet.db")


@pytest.mark.parametrize("save", [xls, xlsb])
def test_a_text_that_is_repeated_in_the_usual_way_is_read_from_a_folder(cli, save):
    os.renames(name := save(*dictionary("word " * 200, 50)), f"books/{name}")
    assert "50 suggestions added" in cli("import", "books").out


@pytest.mark.parametrize("save", [xls, xlsb])
def test_a_long_text_that_is_repeated_past_the_limit(cli, save):
    assert_refused(cli, save(*dictionary("x" * 8_000, 7_000)))


@pytest.mark.parametrize("column", [100, 16_000])
def test_a_stray_cell_far_from_the_data(cli, column):
    texts, cells = dictionary("Its height", 2)
    assert_refused(cli, xlsb(texts, [*cells, (900_000, column, 0)]))


def test_a_damaged_file_is_called_damaged(cli):
    ran = cli("import", write("a.xls", compound_file(b"")[:600]))
    assert ran.status == 2 and "damaged" in ran.err
