import threading

import pytest

from lakevet import api
from lakevet.core.errors import Cancelled
from lakevet.core.estate.housekeeping import survey_files
from lakevet.core.estate.selection import Selection
from support.build import local_catalog
from support.delta import days_ago, serve_delta
from support.loopback import HANG, Call, Refuse

MIB, GIB = 1 << 20, 1 << 30
Z_ORDER = {"zOrderBy": '["id"]'}


def table(files, size, *commits, first=0, **more):
    """Commits are days ago, an operation and maybe its parameters, oldest first."""
    history = [
        (version, days_ago(days), operation, dict(*parameters))
        for version, (days, operation, *parameters) in enumerate(commits, first)
    ]
    detail = {"numFiles": files, "sizeInBytes": size, "createdAt": history[0][1]}
    return detail | {"history": history[::-1]} | more


STALE = ((20, "WRITE"), (15, "OPTIMIZE", Z_ORDER), (1, "WRITE"))
CASES = {
    "tiny": (table(1, 900, (400, "WRITE")), []),
    "empty": (table(0, 0, (400, "CREATE TABLE")), []),
    "gib3": (table(24, 3 * GIB, (9, "WRITE")), ["optimize"]),
    "gib7": (table(24, 7 * GIB, (9, "WRITE")), ["optimize"]),
    "huge": (table(2**32 + 1, 2**60 + 1, (9, "WRITE")), ["optimize"]),
    "crumbs": (
        table(900, 90 * MIB, (9, "WRITE"), (8, "OPTIMIZE", {"auto": "true"})),
        ["small_files"],
    ),
    "resting": (table(24, 7 * GIB, (20, "WRITE"), (15, "OPTIMIZE")), []),
    "ordered": (table(24, 7 * GIB, *STALE), ["optimize"]),
    "liquid": (table(24, 7 * GIB, *STALE, clusteringColumns=["id"]), ["optimize"]),
    "few": (table(2, MIB, *STALE), ["needless_zorder"]),
    "split": (table(900, GIB, *STALE[:2], partitionColumns=["day"]), ["small_partitions"]),
    "managed": (table(24, 7 * GIB, (99, "WRITE"), (50, "DELETE"), predictive="ENABLE (x)"), []),
    "littered": (table(1, MIB, (99, "WRITE"), (50, "DELETE")), ["vacuum"]),
    "swept": (table(1, MIB, (99, "WRITE"), (50, "DELETE"), (3, "VACUUM END")), []),
    "failed": (
        table(1, MIB, (99, "WRITE"), (50, "DELETE"), (3, "VACUUM END", {"status": "FAILED"})),
        ["vacuum"],
    ),
    "expired": (table(1, MIB, (20, "WRITE"), first=70, createdAt=days_ago(400)), ["vacuum"]),
    "fussy": (
        table(1, MIB, (9, "WRITE"), *[(0.1, "OPTIMIZE"), (0.1, "VACUUM END")] * 3),
        ["optimize_too_often", "vacuum_too_often"],
    ),
}


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    tables = [f"CREATE TABLE {name} (id INTEGER)" for name in (*CASES, "csv")]
    path = tmp_path_factory.mktemp("housekeeping") / "yard.duckdb"
    return local_catalog(path, *tables, "CREATE VIEW window_on AS FROM tiny")


@pytest.fixture
def delta(server):
    tables = {name: each for name, (each, _) in CASES.items()}
    serve_delta(server, tables | {"csv": {"format": "csv", "numFiles": None}})
    return server


@pytest.mark.parametrize("as_text", [False, True])
def test_each_table_gets_the_advice_that_fits(cli, delta, tmp_path, as_text):
    delta.plain = as_text
    ran = cli("housekeeping", "yard.core.*", "--json")
    found = {each["table"].split(".")[2]: each for each in ran.json}
    codes = {name: [advice["code"] for advice in each["advice"]] for name, each in found.items()}
    assert (ran.status, codes) == (0, {name: wanted for name, (_, wanted) in CASES.items()})
    assert (found["huge"]["files"], found["huge"]["bytes"]) == (2**32 + 1, 2**60 + 1)
    assert [found[name]["advice"][0]["statement"] for name in ("ordered", "liquid")] == [
        "OPTIMIZE `yard`.`core`.`ordered` ZORDER BY (`id`)",
        "OPTIMIZE `yard`.`core`.`liquid`",
    ]
    assert "yard.core.csv, yard.core.window_on" in ran.err
    assert (delta.writes, (tmp_path / "lakevet.db").exists()) == ([], False)


def test_what_cannot_be_read_is_named_and_the_rest_goes_on(cli, delta):
    delta.inject(Refuse("[INSUFFICIENT_PERMISSIONS] No."), "HISTORY `yard`.`core`.`gib7`")
    ran = cli("housekeeping", "yard.core.gib*")
    assert (ran.status, "Not read: yard.core.gib7" in ran.err) == (1, True)
    assert "3.0 GiB" in ran.out and "OPTIMIZE `yard`.`core`.`gib3`;" in ran.out


def test_tables_are_read_together(delta):
    both = threading.Barrier(2, timeout=30)
    delta.inject(Call(before=both.wait), "DESCRIBE DETAIL", times=2)
    with api.open_review() as review:
        assert list(review.tables("yard.core.gib*").housekeeping()["bytes"]) == [3 * GIB, 7 * GIB]
    assert not both.broken


def test_it_can_be_cancelled(remote, delta):
    def progress(label, done, total):
        if any("DETAIL" in sql for sql in delta.statements):
            raise Cancelled

    delta.inject(HANG, "DESCRIBE DETAIL")
    with pytest.raises(Cancelled):
        survey_files(remote, Selection("yard.core.tiny"), progress=progress)
    assert delta.cancelled.wait(30)


def test_a_local_catalog_has_nothing_to_advise_on(cli, yard):
    ran = cli("housekeeping", "yard.*.*", "--local", yard)
    assert (ran.status, ran.out, "no Delta files to advise on" in ran.err) == (0, "", True)
