import io
import logging

import pytest

from lakevet.core.estate import search
from support.loopback import Refuse

PEOPLE, ORDERS = "yard.core.people", "yard.core.orders"
ANA = "ana@example.org"


def test_a_tag_is_suggested_reviewed_applied_and_rolled_back(cli, catalog):
    def tagged():
        sql = "SELECT column_name, tag_value FROM yard.information_schema.column_tags"
        return sorted(catalog.query(f"{sql} WHERE tag_name = 'joins'").rows)

    command = ("tag", "yard.*.*", "joins=a=b", "--column", "*_ID", "--json")
    [first] = cli(*command).json
    assert (first["added"], cli(*command).json[0]["known"], tagged()) == (2, 2, [])
    listed = cli("list", first["query"], "--json").json
    assert [(each["kind"], each["status"], each["flags"]) for each in listed] == [
        ("tag", "pending", [])
    ] * 2
    assert cli("accept", first["query"]).status == cli("apply", "--yes").status == 0
    assert tagged() == [("person_id", "a=b"), ("site_id", "a=b")]
    assert (cli("rollback", "last", "--yes").status, tagged()) == (0, [])


def test_a_tag_that_overwrites_is_held(cli, catalog):
    assert cli("tag", "yard.core.*", "domain=ops").status == 0
    assert cli("accept", "all", "--json").json[0]["held_by_flag"] == {"overwrites": 1}


@pytest.mark.parametrize(
    "wrong", [["a.b=c"], ["=c"], ["a= c"], ["a=\udc80"], ["a", "--column", "x"]]
)
def test_a_wrong_tag_changes_nothing(cli, yard, tmp_path, wrong):
    assert cli("tag", "yard.*.*", *wrong, "--local", yard).status == 2
    assert not (tmp_path / "lakevet.db").exists()


def test_search_counts_rows_in_each_string_column(cli, catalog, monkeypatch):
    monkeypatch.setattr(search, "COLUMNS_PER_QUERY", 1)
    ran = cli("search", "yard.*.*", "Ana@example.org", "--json")
    assert [tuple(each.values()) for each in ran.json] == [
        ("yard.core.contacts", "Email", 1, 1),
        (ORDERS, "note", 2, 1),
        (PEOPLE, "Email", 1, 1),
    ]
    assert (ran.status, ran.err) == (0, "Found in 3 of 5 columns in 4 tables.\n")


@pytest.mark.parametrize("text", ["%", "_", "' OR 1=1 --", "\\", "${x}", ":text", "%(text)s", "-x"])
def test_the_text_is_only_text(cli, catalog, text):
    assert cli("search", PEOPLE, text)[:2] == (0, "")
    catalog.execute(f"INSERT INTO {PEOPLE} VALUES (9, NULL, :text, 1)", {"text": f"a{text}"})
    assert cli("search", PEOPLE, text, "--json").json == [
        {"table": PEOPLE, "column": "name", "rows": 1, "exact": 0}
    ]


def test_a_class_narrows_the_columns(cli, catalog):
    ran = cli("search", PEOPLE, "ana", "--class", "email", "--json")
    assert [each["column"] for each in ran.json] == ["Email"]
    assert len(cli("search", PEOPLE, "ana", "--json").json) == 2
    assert cli("search", PEOPLE, "ana", "--class", "emial").status == 2


def test_the_text_is_in_no_statement_file_log_or_error(cli, server, review, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    secret = "zed@private.example"
    server.inject(Refuse(f"[CAST_INVALID_INPUT] '{secret[:-1]}… is bad"), "`people`")
    server.inject(Refuse(f"[INSUFFICIENT_PERMISSIONS] for {secret.upper()}"), "`orders`")
    server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] Ask for SELECT."), "`contacts`")
    ran = cli("search", "yard.core.*", secret)
    assert ran.status == 1
    assert all(each in ran.err for each in (PEOPLE, ORDERS, "CAST_INVALID", "Ask for SELECT"))
    narrowed = cli("search", "yard.core.*", secret, "--class", "email")
    unquoted = cli("search", "yard.core.*", "Dr", secret)
    assert (narrowed.status, unquoted.status) == (0, 2)
    said = [*ran[1:], *narrowed[1:], *unquoted[1:], caplog.text, *server.statements]
    assert "zed@" not in "".join(said).lower()
    assert not any(b"zed@" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_the_text_can_come_from_standard_input(cli, catalog, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"\ufeff{ANA}\r\n".encode())))
    assert cli("search", PEOPLE, "-", "--json").json[0]["exact"] == 1
    assert cli("search", PEOPLE, "-").status == 2
