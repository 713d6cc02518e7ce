import sqlite3
import stat

import pytest

from lakevet.core.errors import Cancelled, LakevetError
from lakevet.core.model.flags import Status
from lakevet.core.model.source import Problem, Source
from lakevet.core.review.file import Review
from lakevet.core.review.intake import add_source
from lakevet.core.review.snapshots import known_tables
from support.build import accept, add, comment, edit, flags, pii, primary_key, reject, row, rows


def values(review, query="all"):
    return [each.value for each in rows(review, query)]


def test_meeting_a_suggestion_again_changes_nothing(review):
    add(review, comment("BinID", "The bin"), pii("a", "pii"), primary_key("Id"))
    reordered = pii("A", "pii")
    reordered.value = dict(reversed(reordered.value.items()))
    again = add(review, comment("binid", "The bin"), reordered, primary_key("id"), name="b.tsv")
    assert (again.added, again.known) == (0, 3)
    assert {each.source for each in rows(review)} == {"run.tsv"}


def test_rows_are_listed_by_table_then_column_as_first_met(review):
    add(review, comment("z", "1"), comment("k", "2", "yard.core.a"), comment("b", "3"))
    add(review, pii("b", "pii"), pii("z", "pii"), comment(None, "4"))
    assert [(each.name.removeprefix("yard.core."), each.kind) for each in rows(review)] == [
        ("bins", "comment"),
        ("bins.z", "comment"),
        ("bins.z", "pii"),
        ("bins.b", "comment"),
        ("bins.b", "pii"),
        ("a.k", "comment"),
    ]


def test_a_regenerated_file_disturbs_no_decision(review):
    add(review, comment("a", "old a"), comment("b", "old b"), comment("c", "old c"))
    edit(review, "column:a", "mine")
    reject(review, "column:b")
    add(review, comment("a", "new a"), comment("b", "old b"), comment("c", "new c"))
    assert [(each.value, each.status.label) for each in rows(review)] == [
        ("mine", "accepted"),
        ("new a", "pending"),
        ("old b", "rejected"),
        ("new c", "pending"),
    ]
    assert "revisit" in flags(review, '"new a"')
    assert values(review, "status:superseded") == ["old c"]


def test_the_newer_comment_wins_whatever_the_import_order(review):
    add(review, comment("a", "May", created_at="2026-05-01T00:00:00"))
    add(review, comment("a", "April", created_at="2026-04-01T00:00:00"))
    assert values(review) == ["May"]


def test_another_generators_comment_and_a_differing_tag_conflict(review):
    add(review, comment("a", "theirs"), pii("a", "pii"))
    add(review, pii("a", "phi"))
    add(review, comment("a", "ours"), generator="lakevet")
    assert len(rows(review, "is:conflict")) == 4


def test_unreadable_rows_are_reported_while_the_rest_load(review):
    intake = add(review, comment("a", "x"), Problem("run.tsv:3", "no table"), comment("b", "y"))
    assert (intake.added, intake.problems) == (2, [("run.tsv:3", "no table")])


def test_a_source_that_fails_late_changes_nothing_but_keeps_decisions(review):
    add(review, comment("c0", "before"))

    def items():
        yield from (comment(f"c{n}", f"text {n}") for n in range(300))
        yield from (comment("a", "x", f"yard.core.t{n}") for n in range(700))
        accept(review, "id:5")
        raise LakevetError("line 1001 does not decode")

    with pytest.raises(LakevetError):
        add_source(review, Source("bad.tsv", "dbxmetagen", items()), "steward")
    assert values(review) == ["before", "text 3"]
    assert known_tables(review) == ["yard.core.bins"]


def test_importing_again_finishes_an_interrupted_import(review):
    add(review, comment("c0", "older"))
    items = [comment(f"c{n}", f"text {n}") for n in range(1000)]

    def stop(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        add_source(review, Source("run.tsv", "dbxmetagen", items), "steward", stop)
    assert 1 < len(rows(review)) < 1000
    add(review, *items)
    assert values(review) == [each.value for each in items]
    assert row(review, "status:superseded").value == "older"


def test_the_file_is_private_and_its_log_append_only(review):
    add(review, comment("a", "x"))
    accept(review)
    assert stat.S_IMODE(review.path.stat().st_mode) == 0o600
    for statement in ("DELETE FROM actions", "UPDATE transitions SET status = 0"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            review.db.execute(statement)
    assert row(Review(review.path), "all").status is Status.ACCEPTED


def test_other_files_are_refused_and_left_alone(tmp_path, review):
    (tmp_path / "notes.txt").write_text("not a database, but somebody's notes")
    with pytest.raises(LakevetError, match="Cannot open"):
        Review(tmp_path / "notes.txt", create=True)
    sqlite3.connect(tmp_path / "other.db").execute("CREATE TABLE t (a)")
    with pytest.raises(LakevetError, match="not a lakevet review"):
        Review(tmp_path / "other.db", create=True)
    review.db.execute("PRAGMA user_version = 99")
    with pytest.raises(LakevetError, match="newer lakevet"):
        Review(review.path)


@pytest.mark.parametrize("opened_meanwhile", [False, True])
def test_a_failed_first_import_removes_only_a_review_that_nobody_uses(
    cli, tmp_path, monkeypatch, opened_meanwhile
):
    others = []

    def unreadable(spec, options, bench, progress):
        bench.review.clock()
        if opened_meanwhile:
            others.append(Review(bench.path))
        raise LakevetError("Not this file.")

    monkeypatch.setattr("lakevet.core.imports.importing.open_sources", unreadable)
    assert cli("import", "run.tsv").status == 2
    assert (tmp_path / "lakevet.db").exists() == opened_meanwhile
