"""A small file that stands for a great deal of text gets one refusal, and adds nothing."""

import os
import zipfile

import pytest

from support.inputs import TABLE, write

NAMES = ("--catalog", "yard", "--schema", "core")
LONG = "word " * 19_000


def refusal(cli, name):
    ran = cli("import", name, *NAMES)
    assert ran.status == 2 and not os.path.exists("lakevet.db")
    [line] = ran.err.splitlines()
    return line


def workbook(text, rows):
    """Every description is the one shared string."""
    inline = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    lines = ["".join(map(inline, ("table", "column", "description")))]
    lines += [inline(TABLE) + inline(f"c{n}") + '<c t="s"><v>1</v></c>' for n in range(rows)]
    sheet = "".join(f"<row>{line}</row>" for line in lines)
    own = {
        "xl/sharedStrings.xml": f"<sst><si><t>x</t></si><si><t>{text}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(write("plain.xlsx", [["x"]])) as plain:
        parts = {name: plain.read(name) for name in plain.namelist()} | own
    return archive("a.xlsx", parts)


def archive(name, parts):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as packed:
        for part, content in parts.items():
            packed.writestr(part, content)
    return name


@pytest.mark.parametrize(("size", "rows"), [(6_000_000, 3), (30_000, 3_000)])
def test_a_workbooks_shared_string(cli, size, rows):
    assert "limit" in refusal(cli, workbook("x" * size, rows))


def test_a_text_that_a_workbook_repeats_in_the_usual_way_is_read(cli):
    assert "3,000 suggestions added" in cli("import", workbook("word " * 200, 3_000)).out


def test_repeated_rows_of_an_ods_file(cli):
    cell = f"<table:table-cell><text:p>{LONG}</text:p></table:table-cell>"
    row = f'<table:table-row table:number-rows-repeated="1000">{cell}</table:table-row>'
    assert "limit" in refusal(cli, archive("a.ods", {"content.xml": row}))


@pytest.mark.parametrize("description", ["*long", "\"{{ doc('long') }}\""])
def test_a_long_text_that_yaml_refers_to_many_times(cli, description):
    write("docs.md", f"{{% docs long %}}{LONG}{{% enddocs %}}")
    columns = "".join(f"  - {{name: c{n}, description: {description}}}\n" for n in range(1000))
    text = f"long: &long {LONG}\nmodels:\n- name: bins\n  columns:\n{columns}"
    assert "limit" in refusal(cli, write("a.yml", text))


def test_a_cell_of_many_lines(cli):
    cell = "A line of a log, pasted into the cell, as it came from the job\n" * 20_000
    rows = [{"table": TABLE, "column": "a", "description": text} for text in ("Fine", cell)]
    assert "line 3" in refusal(cli, write("a.csv", rows))


def test_an_open_quote_in_a_large_file_still_costs_only_its_row(cli):
    rows = "".join(f"{TABLE},c{n},{'word ' * 200}\n" for n in range(1200))
    ran = cli("import", write("a.csv", f'table,column,description\n{TABLE},a,"Open\n{rows}'))
    assert "1,200 suggestions added, 1 unreadable" in ran.out
