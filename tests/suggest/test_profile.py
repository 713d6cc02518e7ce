import pytest

from lakevet.core.errors import Cancelled
from lakevet.core.personal import scanned_tables
from lakevet.core.profile import ColumnProfile
from lakevet.core.profile.counts import TableProfile
from lakevet.core.review.measurements import measured
from lakevet.core.suggest.options import SuggestOptions
from lakevet.core.suggest.run import suggest
from lakevet.core.warehouse.base import Refused, Unavailable
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import local_catalog, rows
from support.loopback import Loopback

T = "yard.core.bins"
MANY = [f"CREATE TABLE t{n} AS SELECT range || '@example.org' AS a FROM range(5)" for n in range(6)]


def scan(bench, progress=lambda *_: None, **options):
    return suggest(bench, "pii", "yard.core.*", SuggestOptions(**options), progress)


def failing(monkeypatch, text, error):
    real = LocalWarehouse.query

    def query(self, sql, parameters=None):
        if text in sql:
            raise error
        return real(self, sql, parameters)

    monkeypatch.setattr(LocalWarehouse, "query", query)


def test_counts(bench_on):
    bench = bench_on("CREATE TABLE bins AS FROM (VALUES ('ab'), ('ab'), (' '), (NULL)) AS t (a)")
    scan(bench)
    profile = measured(bench.review, "profile", T, TableProfile)
    assert (profile.rows, profile.sampled) == (4, 4)
    assert profile.columns == {"a": ColumnProfile(3, 1, 2, 2, 1.3)}


def test_every_type_and_awkward_names(bench_on):
    bench = bench_on(
        """CREATE TABLE bins AS SELECT range::VARCHAR::BLOB AS "a.b", [range] AS "select",
        MAP {'k': range} AS "net mass", {'x': range} AS "ti`ck", INTERVAL 1 DAY AS "value",
        uuid() AS place, range / 3 AS "it's", range > 1 AS "100%", NULL::DATE AS raw,
        1 AS "${x}" FROM range(4)"""
    )
    assert scan(bench).complete
    columns = measured(bench.review, "profile", T, TableProfile).columns
    assert [each.distinct for each in columns.values()] == [4, 4, 4, 4, 1, 4, 4, 2, 0]
    assert "${x}" not in scanned_tables(bench.review)[T].columns


def test_a_very_wide_table_takes_a_few_queries(bench_on, queries):
    columns = ", ".join(f"range % {n + 1} AS c{n}" for n in range(1100))
    bench = bench_on(f"CREATE TABLE bins AS SELECT {columns}, 'a@example.org' AS z FROM range(9)")
    scan(bench)
    assert len(queries) == 3
    assert [row.target.column for row in rows(bench.review)] == [None, "z"]


def test_a_rerun_only_checks_the_fingerprint(bench_on, queries):
    bench = bench_on("CREATE TABLE bins AS SELECT range AS a FROM range(5000)")
    scan(bench, sample_rows=100)
    assert 50 < measured(bench.review, "profile", T, TableProfile).sampled <= 100
    queries.clear()
    assert (scan(bench, sample_rows=100).unchanged, len(queries)) == (1, 1)
    assert scan(bench, sample_rows=100, force=True).unchanged == 0
    assert scan(bench, sample_rows=200).unchanged == 0


def test_a_table_that_refuses_sampling_gives_its_first_rows(bench_on, monkeypatch):
    bench = bench_on("CREATE TABLE bins AS SELECT range AS a FROM range(5000)")
    failing(monkeypatch, "TABLESAMPLE", Refused("no"))
    assert scan(bench, sample_rows=100).complete
    assert measured(bench.review, "profile", T, TableProfile).sampled == 100


def test_a_single_row_leaves_no_fingerprint(bench_on):
    bench = bench_on("CREATE TABLE bins AS SELECT 78051120 AS a")
    scan(bench)
    assert measured(bench.review, "profile", T, TableProfile).fingerprint is None
    assert scan(bench).unchanged == 0


def test_a_cancelled_run_keeps_its_work_and_resumes(bench_on):
    def stop(label, done, total):
        if (label, done) == ("Profiling", 3):
            raise Cancelled

    bench = bench_on(*MANY)
    with pytest.raises(Cancelled):
        scan(bench, stop)
    assert (len(rows(bench.review)), len(scanned_tables(bench.review))) == (6, 3)
    report = scan(bench)
    assert (report.unchanged, report.added, report.known) == (3, 6, 6)


def test_after_an_outage_the_rest_is_not_scanned(bench_on, monkeypatch):
    bench = bench_on(*MANY)
    failing(monkeypatch, "`t4`", Unavailable("The sign-in expired."))
    assert scan(bench, jobs=1).complaints() == [
        "Not scanned: yard.core.t4, yard.core.t5. The sign-in expired."
    ]


def test_through_the_real_connector(cli, tmp_path, monkeypatch):
    child = "CREATE TABLE bins AS SELECT range AS id, range % 20 AS from_depot_id FROM range(99)"
    parent = (
        "CREATE TABLE depots AS SELECT range AS id, range || '@example.org' AS a FROM range(20)"
    )
    with Loopback(local_catalog(tmp_path / "yard.duckdb", child, parent)) as server:
        server.export(monkeypatch)
        ran = [cli("suggest", what, "yard.*.*", "--sample-rows", 50) for what in ("pii", "keys")]
        assert server.writes == []
    assert [each.status for each in ran] == [0, 0]
    assert "system.query.history is not readable" in ran[1].out
    assert sorted(row["kind"] for row in cli("list", "--json").json) == [
        "fk",
        "pii",
        "pii",
        "pk",
        "pk",
    ]
