"""An import that the review file has no room for says why, and how far it came."""

import sqlite3

import pytest

from support import build
from support.inputs import comment_row, write


@pytest.fixture
def room(monkeypatch):
    """Caps the review's pages, at which SQLite fails just as it does on a full disk."""
    connect = sqlite3.connect

    def cap(pages):
        def capped(*arguments, **named):
            db = connect(*arguments, **named)
            db.execute(f"PRAGMA max_page_count = {pages}")
            return db

        monkeypatch.setattr(sqlite3, "connect", capped)

    return cap


@pytest.fixture
def large():
    return write("run.tsv", [comment_row(f"c{n}", f"Text {n} " * 100) for n in range(2000)])


def test_the_count_and_the_status_are_true_and_a_second_import_finishes(cli, room, large):
    room(80)
    ran = cli("import", large)
    kept = len(cli("list", "--json").json)
    assert 0 < kept < 2000
    assert ran.status == 1 and "full" in ran.err and f"{kept:,} suggestions added" in ran.out
    room(10_000)
    assert cli("import", large).status == 0
    assert len(cli("list", "--json").json) == 2000


def test_with_nothing_added_the_status_says_so(cli, room, large):
    cli("import", write("first.tsv", [comment_row("a", "Its height")]))
    room(1)
    ran = cli("import", large)
    assert ran.status == 2 and "full" in ran.err
    assert len(cli("list", "--json").json) == 1


def test_no_room_for_live_state_is_a_partial_import(cli, room):
    build.local_catalog(
        "yard.duckdb", "CREATE TABLE bins (a INT)", f"COMMENT ON TABLE bins IS '{'x' * 90_000}'"
    )
    cli("import", write("first.tsv", [comment_row(None, "Bins")]))
    room(1)
    ran = cli("import", write("a.tsv", [comment_row("a", "Its height")]), "--local", "yard.duckdb")
    assert ran.status == 1 and "full" in ran.err and "1 suggestion added" in ran.out
