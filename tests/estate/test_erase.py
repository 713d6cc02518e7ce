"""One person's rows: `search --rows` and `erase`."""

import io
import logging
import os
import signal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lakevet import api
from lakevet.core.estate.erasing import counting, deleting
from lakevet.core.estate.matching import Searched
from lakevet.core.review.runs import active_run
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import local_catalog, table_state
from support.loopback import DROP_REPLY, PRETEND, Call, Refuse

ZED = "zed.o'quill@private.example"
USERS, LETTERS, ORDERS = "yard.core.users", "yard.core.letters", "yard.core.orders"
ERASE = ("erase", "yard.core.*", ZED, "--class", "email")
TABLES = """
CREATE TABLE users (id INTEGER NOT NULL, email VARCHAR COLLATE NOCASE, backup_email VARCHAR);
INSERT INTO users VALUES (1, $z, $z), (2, upper($z), NULL), (3, $z || ' ', NULL),
    (4, 'x' || $z, NULL), (5, 'bo@example.org', $z), (6, NULL, NULL), (7, 'cy@example.org', NULL);
CREATE TABLE letters (id INTEGER, emails VARCHAR[]);
INSERT INTO letters VALUES (1, [$z]), (2, ['bo@example.org']), (3, NULL), (4, [upper($z)]);
CREATE TABLE orders (id INTEGER, user_id INTEGER);
INSERT INTO orders VALUES (1, 1), (2, 1), (3, 2);
CREATE VIEW contacts AS SELECT id, email FROM users;
CREATE SCHEMA gold; CREATE TABLE gold.list AS SELECT email AS recipient FROM users;
CREATE SCHEMA _lakevet;
CREATE TABLE _lakevet.column_lineage AS SELECT
    'yard.core.contacts' AS source_table_full_name, 'email' AS source_column_name,
    'yard.gold.list' AS target_table_full_name, 'recipient' AS target_column_name
""".replace("$z", "'" + ZED.replace("'", "''") + "'")


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    path = local_catalog(tmp_path_factory.mktemp("erase") / "yard.duckdb", TABLES)
    with LocalWarehouse(path) as warehouse:
        warehouse.execute(f"ALTER TABLE {USERS} ADD CONSTRAINT users_pk PRIMARY KEY (id)")
        warehouse.execute(
            f"ALTER TABLE {ORDERS} ADD CONSTRAINT buyer FOREIGN KEY (user_id) "
            f"REFERENCES {USERS} (id)"
        )
    return path


def ids(warehouse, table=USERS):
    return [id_ for (id_,) in warehouse.query(f"SELECT id FROM {table} ORDER BY id").rows]


def numbers(report):
    keys = ("exact", "near", "within", "deleted", "left")
    return {each["table"]: tuple(each[key] for key in keys) for each in report["tables"]}


def logged(cli):
    return [each["detail"] for each in cli("log", "--action", "erase", "--json").json]


def type_in(monkeypatch, lines):
    terminal = io.StringIO(lines)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)


def test_rows_are_given_once_with_how_they_matched(cli, catalog):
    ran = cli("search", USERS, ZED, "--rows", "--json")
    assert [(each["id"], each["match"], each["matched_in"]) for each in ran.json] == [
        (1, "exact", "email, backup_email"),
        (2, "near", "email"),
        (3, "near", "email"),
        (4, "within", "email"),
        (5, "exact", "backup_email"),
    ]
    assert (ran.status, ran.json[4]["email"]) == (0, "bo@example.org")
    assert "someone else's" in ran.err
    cut = cli("search", USERS, ZED, "--rows", "--max-rows", 2, "--json")
    assert (cut.status, len(cut.json)) == (1, 2)


def test_only_exact_matches_go_and_the_rest_is_named(cli, catalog):
    ran = cli(*ERASE, "--yes", "--json")
    [report] = ran.json
    assert (ran.status, report["complete"], report["deleted"]) == (0, True, 3)
    assert [ids(catalog, table) for table in (USERS, LETTERS, ORDERS)] == [
        *([2, 3, 4, 6, 7], [2, 3, 4], [1, 2, 3])
    ]
    assert numbers(report) == {
        "yard.core.contacts": (1, 2, 1, 0, 0),
        LETTERS: (1, 1, 0, 1, 0),
        USERS: (2, 2, 1, 2, 0),
    }
    assert f"{ORDERS} (user_id) → {USERS}, buyer: 2 rows" in ran.err
    assert report["copies"] == {"yard.gold.list": ["recipient"]}
    for place in ("Deletion vectors", "Time travel", "Delta log", "query history", "gold.list"):
        assert place in " ".join(report["still_held"])
    assert report["purge"][1::2] == [
        "REORG TABLE `yard`.`core`.`users` APPLY (PURGE)",
        "VACUUM `yard`.`core`.`users`",
    ]
    assert [each for each in logged(cli) if each["table"] == USERS] == [
        {"run": 1, "table": USERS, "deleted": 2},
        {"run": 1, "table": USERS, "left": 0},
    ]
    assert cli("rollback", 1, "--yes").status == 2


def test_the_number_of_rows_must_be_typed(cli, yard, monkeypatch):
    monkeypatch.setenv("LAKEVET_LOCAL", str(yard))
    command = ("erase", USERS, "-", "--class", "email")
    assert cli("erase", USERS, ZED, "--class", "email").status == 2
    type_in(monkeypatch, f"{ZED}\ny\n")
    assert cli(*command).status == 2
    assert "2 rows to delete" in cli("erase", USERS, ZED, "--class", "email", "--dry-run").out
    type_in(monkeypatch, f"{ZED} \n1\n")
    ran = cli(*command)
    assert (ran.status, "VACUUM `yard`.`core`.`users`;" in ran.out) == (0, True)
    with LocalWarehouse(yard) as warehouse:
        assert ids(warehouse) == [1, 2, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("words", "piped"),
    [
        ([""], ""),
        ([" \t"], ""),
        (["-"], "\n"),
        (["-"], f"{ZED}\nbo@example.org\n"),
        (["a", ZED], ""),
    ],
)
def test_blank_or_several_texts_are_refused(cli, server, monkeypatch, words, piped):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    ran = cli("erase", USERS, *words, "--class", "email", "--yes")
    assert (ran.status, server.statements, "quill" in ran.err) == (2, [], False)


def test_a_view_is_not_deleted_through(cli, server):
    ran = cli("erase", "yard.core.contacts", ZED, "--class", "email", "--yes")
    assert (ran.status, server.writes) == (1, [])
    assert "incomplete" in ran.out and "erase from its source" in ran.err


def test_a_table_that_grew_is_left_whole(cli, server):
    def grow():
        server.warehouse.execute(f"INSERT INTO {USERS} VALUES (8, :text, NULL)", {"text": ZED})

    server.inject(Call(before=grow), "DELETE FROM `yard`.`core`.`users`")
    ran = cli(*ERASE, "--yes")
    assert (ran.status, "grew from 2 to 3" in ran.err) == (1, True)
    assert (len(ids(server.warehouse)), ids(server.warehouse, LETTERS)) == (8, [2, 3, 4])


@pytest.mark.parametrize(
    ("restriction", "left"),
    [
        ("ALTER COLUMN backup_email SET MASK stars", [2, 3, 4, 5, 6, 7]),
        ("SET ROW FILTER mine ON (id)", [2, 3, 4, 6, 7]),
    ],
)
def test_a_mask_or_a_filter_leaves_it_incomplete(cli, server, restriction, left):
    server.warehouse.execute(f"ALTER TABLE {USERS} {restriction}")
    ran = cli("erase", USERS, ZED, "--class", "email", "--yes", "--json")
    assert (ran.status, ran.json[0]["complete"], ids(server.warehouse)) == (1, False, left)


def test_a_policy_counts_as_a_mask_or_a_filter(cli, server):
    server.warehouse.execute(f"ALTER TABLE {USERS} ALTER COLUMN email SET TAGS ('pii' = 'mail')")
    server.governance.add("hide", "yard.core", "pii=mail", "yard.core.stars")
    server.governance.add("mine", LETTERS)
    ran = cli(*ERASE, "--dry-run", "--json")
    assert [each["columns"] for each in ran.json[0]["tables"] if each["table"] == USERS] == [
        ["backup_email"]
    ]
    assert (ran.status, "mask on email" in ran.err, "row filter" in ran.err) == (1, True, True)
    assert cli("search", USERS, ZED, "--rows").status == 1
    server.governance.may_manage = False
    assert "A policy may hide" in cli("search", USERS, ZED, "--rows").err


def test_policies_that_may_not_be_listed_leave_it_incomplete(cli, server):
    server.governance.may_manage = False
    ran = cli("erase", "yard.core.*", "nobody@else.test", "--class", "email", "--yes")
    assert (ran.status, "one may hide a match" in ran.err) == (1, True)


def test_a_table_that_was_not_searched_leaves_it_incomplete(cli, server):
    server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] Ask for SELECT."), "`letters`", times=None)
    ran = cli("erase", "yard.core.*", "nobody@else.test", "--class", "email", "--yes")
    assert (ran.status, LETTERS in ran.err, "incomplete" in ran.out) == (1, True, True)


def test_the_count_afterwards_is_believed_over_the_reply(cli, server):
    server.inject(PRETEND, "DELETE FROM `yard`.`core`.`letters`")
    server.inject(DROP_REPLY, "DELETE FROM `yard`.`core`.`users`")
    ran = cli(*ERASE, "--yes", "--json")
    found = numbers(ran.json[0])
    assert (ran.status, found[LETTERS][3:], found[USERS][3:]) == (1, (None, 1), (None, 0))
    assert len(server.writes) == 2


def test_a_kill_leaves_a_true_record(cli, remote, server):
    def kill():
        os.kill(active_run(remote.review).pid, signal.SIGKILL)

    server.inject(Call(after=kill), "DELETE FROM `yard`.`core`.`users`")
    ran = cli(*ERASE, "--yes", "--jobs", 1)
    assert (ran.status, "deleted at least 1 of 3 rows" in ran.out) == (1, True)
    assert [each["state"] for each in cli("runs", 1, "--json").json] == ["sent", "sent", "sending"]
    assert cli("runs", "--json").json[0]["state"] == "killed"
    assert {each["table"] for each in logged(cli)} == {LETTERS}


def test_the_text_is_stored_nowhere(cli, remote, server, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    seen = []

    def files():
        kept = (each for each in tmp_path.rglob("*") if "duckdb" not in each.name)
        # Closing the -shm file would drop this process's locks on it.
        return [each.read_bytes() for each in kept if each.is_file() and "shm" not in each.name]

    def look():
        pid = active_run(remote.review).pid
        worker = Path(f"/proc/{pid}")
        if worker.exists():
            seen.extend((worker / name).read_bytes() for name in ("cmdline", "environ"))
        seen.append((tmp_path / "lakevet.db-wal").read_bytes())
        os.kill(pid, signal.SIGABRT)

    server.inject(Refuse(f"[QUILL] '{ZED[:-2]}… is bad"), "DELETE FROM `yard`.`core`.`letters`")
    server.inject(Call(after=look), "DELETE FROM `yard`.`core`.`users`")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{ZED}\n".encode())))
    ran = cli("erase", "yard.core.*", "-", "--class", "email", "--yes", "--jobs", 1)
    assert (ran.status, ids(server.warehouse)) == (1, [2, 3, 4, 6, 7])
    assert b"DELETE FROM" in seen[-1]
    assert (tmp_path / "lakevet.db-run1.log").stat().st_size
    said = "".join([*ran[1:], cli("log").out, *server.statements])
    said += "".join(each.getMessage() for each in caplog.records if "lakevet" in each.name)
    assert b"quill" not in b"".join([*seen, *files(), said.encode()]).lower()


def test_from_python(yard):
    with api.open_review(local=yard) as review:
        users = review.tables(USERS)
        assert list(users.search_rows(ZED, class_="email")["id"]) == [1, 2, 3, 4, 5]
        assert users.count_erasure(ZED, class_="email").rows == 2
        with pytest.raises(api.LakevetError, match="is 2, not 1"):
            users.erase(ZED, class_="email", rows=1)
        with pytest.raises(api.Incomplete) as raised:
            review.tables("yard.core.contacts").erase(ZED, class_="email")
        assert raised.value.result.deleted == 0
        erasure = users.erase(ZED, class_="email", rows=2)
        assert (erasure.complete, erasure.deleted) == (True, 2)


def test_what_is_counted_and_deleted_is_what_python_calls_equal(tmp_path):
    texts = st.text("aAéÉe\u0301 '%_\\", min_size=1, max_size=2)
    path = local_catalog(
        tmp_path / "yard.duckdb", "CREATE TABLE bins (v VARCHAR COLLATE NOCASE.NOACCENT)"
    )
    table = Searched(table_state("yard.core.bins", "v"), {"v": {}})

    @settings(max_examples=25)
    @given(texts, st.lists(texts, max_size=3))
    def check(text, others):
        values = [text, text.swapcase(), f"{text} ", text.replace("é", "e"), *others]
        warehouse.execute("DELETE FROM yard.core.bins")
        rows = {f"v{n}": value for n, value in enumerate(values)}
        markers = ", ".join(f"(:{name})" for name in rows)
        warehouse.execute(f"INSERT INTO yard.core.bins VALUES {markers}", rows)
        assert warehouse.query(counting(table), {"text": text}).rows == [(values.count(text),)]
        warehouse.execute(deleting(table, values.count(text)), {"text": text})
        left = [value for (value,) in warehouse.query("SELECT v FROM yard.core.bins").rows]
        assert left == [value for value in values if value != text]

    with LocalWarehouse(path) as warehouse:
        check()
