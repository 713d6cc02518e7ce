import openpyxl
import pytest

from support import build
from support.exporting import TEXTS, save_with_libreoffice

COMMENTS = [*TEXTS, "=1+1", "+44", "-1", "@x", "'=1", "007", "1/2", "TRUE", "_x0041_", "\x00a\n\tb"]
COMMENTS += ["long " * 8_000]


@pytest.fixture(autouse=True)
def pending(review):
    build.add(review, *(build.comment(f"{n:03}", text) for n, text in enumerate(COMMENTS)))


@pytest.mark.parametrize("saved_as", ["xlsx", "ods", "csv:Text - txt - csv (StarCalc):59,34,76"])
def test_a_workbook_saved_by_libreoffice_merges_exactly(review, cli, saved_as):
    cli("export", "xlsx")
    book = openpyxl.load_workbook("review.xlsx")
    for cell in book.active["H"][1:]:
        cell.value = "accept"
    book.active["I2"] = "Corrected,\nin two lines"
    book.save("review.xlsx")
    ran = cli("import", save_with_libreoffice("review.xlsx", saved_as), "--allow", "debris")
    assert (ran.status, ran.err) == (0, "")
    accepted = [row.value for row in build.rows(review, "status:accepted")]
    assert accepted == ["Corrected,\nin two lines", *COMMENTS[1:]]


def test_libreoffice_takes_nothing_in_the_tsv_for_a_formula_or_a_number(review, cli):
    cli("export", "tsv")
    detect_everything = "--infilter=Text - txt - csv (StarCalc):9,34,76,1,,1033,false,true"
    saved = save_with_libreoffice("review.tsv", "xlsx", detect_everything)
    sheet = openpyxl.load_workbook(saved).active
    assert {cell.data_type for line in sheet for cell in line if cell.value is not None} == {"s"}
    assert f"no new decisions, {len(COMMENTS)} unanswered." in cli("import", saved).out
