"""Files as people and spreadsheets save them give the same rows as clean ones."""

import zipfile
from datetime import datetime

import openpyxl
import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.imports.readers import files, workbook
from lakevet.core.imports.readers.cells import confidence, moment
from lakevet.core.imports.readers.files import InputFile
from lakevet.core.imports.readers.grid import read_sheets
from support.inputs import TABLE, Read, comment_row, delimited, grid, pi_row, write

ROWS = [
    comment_row(None, "Größe in m², the café’s “net” €"),
    comment_row("a", 'One, "two";\nthree'),
]
CLEAN = delimited(ROWS)
HEADER, BODY = CLEAN.split("\n", 1)
VALUES = [(None, ROWS[0]["column_content"]), ("a", ROWS[1]["column_content"])]
DICTIONARY = "table,column,description\n"

FORMS = {
    **{name: CLEAN.encode(name) for name in ("cp1252", "utf-8-sig", "utf-16", "utf-16-le")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "commas": delimited(ROWS, ","),
    "semicolons": "sep=;\n" + delimited(ROWS, ";"),
    "header spelling": HEADER.upper().replace("_", " ").replace("\t", " \t") + "\n" + BODY,
    "column order": delimited([row[::-1] for row in grid(ROWS)]),
    "title and footer": f'Review, "May\n\n{CLEAN}\nExported by the data team\n',
    "empty rows": f"{HEADER}\n\n\t\t\n{BODY}" + "\t" * 7 + "\n",
    "repeated header": f"{HEADER}\n\ufeff{HEADER}\n{BODY}{HEADER.upper()}\n",
    "index column": delimited([[n or "", *row] for n, row in enumerate(grid(ROWS))]),
    "trailing separators": delimited([[*row, "", ""] for row in grid(ROWS)]),
}


@pytest.mark.parametrize("block", [1 << 16, 64])
@pytest.mark.parametrize("form", FORMS)
def test_text_forms(form, block, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_BYTES", block)
    read = Read(write("run.tsv", FORMS[form]))
    assert (read.values, read.problems) == (VALUES, [])
    assert ["Windows-1252" in remark for remark in read.remarks] == [True] * (form == "cp1252")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_first_accent_may_come_after_megabytes(encoding):
    text = DICTIONARY + f"{TABLE},a,{'word ' * 200}\n" * 2500 + f"{TABLE},b,Café résumé\n"
    assert Read(write("late.csv", text.encode(encoding))).values[-1] == ("b", "Café résumé")


@pytest.mark.parametrize(
    ("start", "encoding"), [(b"", "utf-8"), (b"", None), (b"\xef\xbb\xbf", None)]
)
def test_bad_bytes_name_their_line(start, encoding):
    text = DICTIONARY + f"{TABLE},a,Café\n" * 5000
    with pytest.raises(LakevetError, match=r"line 5002.*--encoding"):
        Read(write("a.csv", start + text.encode() + b"x,y,\xff\n"), encoding=encoding)


def test_an_encoding_can_be_named():
    write("a.csv", f"{DICTIONARY}{TABLE},a,Größe\n".encode("cp850"))
    assert Read("a.csv", encoding="cp850").values == [("a", "Größe")]
    for wrong in ("klingon", "hex", "utf-16"):
        with pytest.raises(LakevetError, match="--encoding"):
            Read("a.csv", encoding=wrong)


@pytest.mark.parametrize("block", [1 << 16, 16])
@pytest.mark.parametrize("later", ["Plain", '"Quoted, this"', 'Size 12"'])
def test_a_stray_quote_costs_only_its_row(later, block, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_BYTES", block)
    cells = ['"Two\nlines"', '"Never closed', "Fine", later, "Last"]
    text = DICTIONARY + "".join(f"{TABLE},c{n},{cell}\n" for n, cell in enumerate(cells))
    read = Read(write("a.csv", text))
    assert [column for column, _ in read.values] == ["c0", "c2", "c3", "c4"]
    assert read.places == ["a.csv:4"]


def test_bad_rows_are_reported_while_the_rest_load():
    good = delimited([comment_row("a", "Fine.")]).split("\n")[1]
    bad = [good.replace("Fine.", "Fi\tne.", 1), good[:60], good.replace(TABLE, "bins")]
    bad += [good.replace("Fine.", "x" * size) for size in (100_001, 1_000_001)]
    read = Read(write("a.tsv", "\n".join([HEADER, good, *bad, good])))
    assert read.values == [("a", "Fine.")] * 2
    assert read.places == [f"a.tsv:{line}" for line in range(3, 8)]


def test_files_of_two_layouts_joined_end_to_end():
    read = Read(write("all.tsv", CLEAN + delimited([pi_row("a", "protected", "pii")]) + CLEAN))
    assert [row[0] for row in read.rows] == ["comment", "comment", "pii", "comment", "comment"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tsv", "", "no header"),
        ("a.csv", "name,age\nAna,3\n", "no header"),
        ("a.csv", "table,description,Description\n", "two columns"),
        ("a.tsv", bytes(range(32)) * 50, "neither text"),
        ("a.xlsx", b"PK\x03\x04 cut off", "damaged"),
        ("a.tsv", "x" * 10_100_000, "line of more than"),
    ],
    ids=range(6),
)
def test_unreadable_files(name, content, cause):
    with pytest.raises(LakevetError, match=cause):
        Read(write(name, content))


def test_every_sheet_is_read_and_rows_keep_their_numbers():
    offset = [[], [], *([None, *row] for row in grid(ROWS)), [None, "x", "y", "z"]]
    sheets = {"About": [["Read me"]], "One": offset, "Two": [pi_row("a", "protected", "pii")]}
    read = Read(write("run.xlsx", sheets))
    assert [each.kind for each in read.suggestions] == ["comment", "comment", "pii"]
    assert read.places == ["run.xlsx[One]:6"]
    assert "[About]" in read.remarks[0]


def test_the_ddl_restores_what_excel_retyped():
    typed = {"007": 7, "1-2": datetime(2026, 1, 2), "true": True, "=SUM": "=SUM", "- a": "#NAME?"}
    rows = [comment_row("a", text) | {"column_content": cell} for text, cell in typed.items()]
    rows += [comment_row("01", "Text.") | {"column_name": 1, "_created_at": datetime(2026, 5, 2)}]
    read = Read(write("run.xlsx", rows))
    assert read.values == [*(("a", text) for text in typed), ("01", "Text.")]
    assert read.suggestions[-1].created_at == "2026-05-02T00:00:00.000000"


def test_a_number_typed_over_a_comment_is_an_edit():
    [found] = Read(write("a.xlsx", [comment_row("a", "Old.") | {"column_content": 7}])).suggestions
    assert (found.value, found.ddl_value) == ("7", "Old.")


def test_without_a_ddl_a_retyped_date_is_reported():
    rows = [["table", "column", "comment"], [TABLE, 2024, 1.5], [TABLE, "a", datetime(2026, 1, 2)]]
    read = Read(write("a.xlsx", rows))
    assert (read.values, read.places) == ([("2024", "1.5")], ["a.xlsx[Sheet1]:3"])


def test_a_far_cell_is_refused_but_far_formatting_is_not():
    book = openpyxl.load_workbook(write("run.xlsx", ROWS))
    book.active["XFD1048576"].number_format = "@"
    book.save("run.xlsx")
    assert Read("run.xlsx").values == VALUES
    book.active["XFD1048576"] = "stray"
    book.save("run.xlsx")
    with pytest.raises(LakevetError, match="spans more than"):
        Read("run.xlsx")


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(write("run.xlsx", ROWS), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 1_000_000)
    with pytest.raises(LakevetError, match="unpacks to more than 1 MB"):
        Read("run.xlsx")


@pytest.mark.parametrize("name", ["own.csv", "own.xlsx"])
def test_the_grid_serves_any_header(name, tmp_path):
    file = InputFile(tmp_path / write(name, [["Title"], ["Row ID", "Decision"], [7, "accept"]]))
    [sheet] = read_sheets(file, lambda names: names == ["rowid", "decision"])
    assert (sheet.header, list(sheet.rows)) == (["Row ID", "Decision"], [(3, ["7", "accept"])])


@pytest.mark.parametrize("text", ["0.95", "0,95", "95%", " 95,0 % ", "9.5E-01"])
def test_spellings_of_confidence(text):
    assert confidence(text) == 0.95


@pytest.mark.parametrize(
    "text",
    [
        *("2026-05-13 09:00", "2026-05-13T11:00:00+02:00", "2026/05/13 09:00:00 UTC", "46155,375"),
        *("13.05.2026 09:00", "13/05/2026 09:00", "5/13/26 9:00 AM", "May 13, 2026 9am"),
        "1778662800000",
    ],
)
def test_spellings_of_a_time(text):
    assert moment(text) == "2026-05-13T09:00:00.000000"


@pytest.mark.parametrize("text", ["04/05/2026 09:00", "00:00.1", "yesterday"])
def test_an_unclear_time_is_not_guessed(text):
    read = Read(write("run.tsv", [row | {"_created_at": text} for row in ROWS]))
    assert [each.created_at for each in read.suggestions] == [None, None]
    assert ["_created_at" in remark for remark in read.remarks] == [True]
