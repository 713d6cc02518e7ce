import re
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.api.review import open_review
from lakevet.core.decide.describing import Entry
from lakevet.core.errors import LakevetError
from lakevet.core.estate.buffer import from_buffer, to_buffer
from lakevet.core.model.target import Target

BINS = "yard.core.bins"
PIECES = ["## ", "##", "%%", "\n", "\r", " ", "\t", "\xa0", "<U+0041>", "<U+", "(table)", "`", "."]
awkward = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)


@given(st.lists(st.tuples(awkward, awkward), max_size=4, unique_by=lambda e: e[0].lower()), awkward)
def test_any_names_and_texts_come_back_exactly(columns, own):
    entries = [Entry(Target(BINS), "managed", own, None, None)]
    entries += [Entry(Target(BINS, name), name, text, None, None) for name, text in columns]
    buffer = to_buffer(entries)
    tidied = "\r\n".join(line.rstrip() for line in buffer.split("\n"))
    for saved in (buffer, tidied):
        assert from_buffer(saved, entries) == [(entry, entry.live) for entry in entries]


@pytest.mark.parametrize("to", ["## lable", "# label", "", "## id", "## label Its name"])
def test_a_damaged_heading_is_refused(to):
    entries = [Entry(Target(BINS, name), "int", "", None, None) for name in (None, "id", "label")]
    with pytest.raises(LakevetError, match=r"Line \d+"):
        from_buffer(to_buffer(entries).replace("## label", to), entries)


def texts(cli, key="text"):
    return {
        ".".join(filter(None, [each["column"], *each.get("field", [])])): each[key]
        for each in cli("describe", BINS, "--print", "--json").json
        if each[key]
    }


def test_a_mistake_in_the_editor_loses_nothing(cli, catalog, monkeypatch):
    Path("editor.py").write_text(
        "import sys; open(sys.argv[1], 'w').write('## id\\nIts number\\n## lable\\nOn the side')"
    )
    monkeypatch.setenv("VISUAL", f"{sys.executable} editor.py")
    monkeypatch.setattr("tempfile.tempdir", str(Path.cwd()))
    refused = cli("describe", BINS)
    assert refused.status == 2 and "Line 3" in refused.err
    kept = Path(re.search(r"kept in (\S+\.md)", refused.err)[1])
    kept.write_text(kept.read_text().replace("lable", "label"))
    held = cli("describe", BINS, "--from", kept, "--json")
    assert (held.status, held.json[0]["held_by_flag"]) == (1, {"overwrites": 1})
    assert texts(cli) == {"id": "Its number", "label": "Painted on the lid"}
    assert texts(cli, "suggested") == {"label": "On the side"}
    cli("undo")
    assert (texts(cli), texts(cli, "suggested")) == ({"label": "Painted on the lid"}, {})


def test_an_amendment_applies_over_the_first_and_both_roll_back(cli, catalog):
    with open_review() as review:
        review.describe(BINS, {"ID": "First words", ("spot", "lat"): "Degrees north"})
    assert cli("apply", "--yes").status == 0
    assert cli("edit", 1, "First words").out == "Nothing changed. Left 1 as they were.\n"
    [new] = cli("edit", 1, "Second words", "--json").json[0]["amendments"]
    cli("undo")
    assert cli("list", "id:1", "--json").json[0]["status"] == "applied"
    cli("redo")
    assert cli("list", f"id:{new}", "--json").json[0]["live"] == "First words"
    assert cli("apply", "--yes").status == 0
    assert texts(cli, "live")["id"] == "Second words"
    cli("edit", new, "First words"), cli("apply", "--yes")
    assert texts(cli, "live")["id"] == "First words"
    assert cli("rollback", 3, "--yes").status == 0
    assert texts(cli, "live")["id"] == "Second words"
    assert cli("rollback", 2, "--yes").status == 0
    assert texts(cli, "live")["id"] == "First words"
    assert cli("list", "id:1", "--json").json[0]["status"] == "applied"
    assert cli("rollback", 1, "--yes").status == 0
    assert texts(cli, "live") == {"label": "Painted on the lid"}


def test_an_amendment_must_not_leave_the_old_tag_behind(cli, catalog):
    Path("t.sql").write_text(f"ALTER TABLE {BINS} SET TAGS ('tema' = 'yard');")
    cli("import", "t.sql"), cli("accept", "all"), cli("apply", "--yes")
    refused = cli("edit", 1, '{"team": "yard"}')
    assert refused.status == 2 and "beside the new" in refused.err
    with open_review() as review:
        assert review.edit(1, {"tema": None, "team": "yard"}).amended == {1: 2}
    assert "UNSET TAGS" in cli("plan").out


def test_blanks_come_back_as_the_owners_suggestions(cli, catalog):
    assert cli("export", "xlsx", "--blanks", "yard.*.*").status == 0
    book = openpyxl.load_workbook("review.xlsx")
    lines = {row[2].value: row for row in book["Review"].iter_rows(min_row=2)}
    assert list(lines) == [None, "id", "email", "spot", "spot.lat"]
    lines["id"][8].value = "Número of one bin"
    lines["spot.lat"][8].value, lines["spot.lat"][7].value = "Degrees north", "accept"
    lines["email"][8].value, lines["email"][2].value = "Sorted apart", "spot"
    book.save("back.xlsx")
    merged = cli("import", "back.xlsx", "--by", "olga")
    assert merged.status == 1 and "sort the whole sheet" in merged.err
    assert "1 accepted, 1 suggested, 2 unanswered, 1 not merged" in merged.out
    assert "2 already there" in cli("import", "back.xlsx", "--by", "olga").out
    rows = [(r["value"], r["status"], r["evidence"]) for r in cli("list", "--json").json]
    assert rows == [
        ("Número of one bin", "pending", "Written by olga."),
        ("Degrees north", "accepted", "Written by olga."),
    ]
    cli("undo")
    assert cli("list", "--json").json == []
    assert cli("export", "tsv", "--blanks", "yard.*.*").status == 2
    assert cli("export", "xlsx", "--blanks", "yard.none.*").status == 2
