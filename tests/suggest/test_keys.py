import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core import kinds
from lakevet.core.errors import LakevetError
from lakevet.core.suggest.keys.history import joins_in, tables_by_ending
from lakevet.core.suggest.llm import judge
from lakevet.core.suggest.llm.close_call import Opinion
from lakevet.core.suggest.options import SuggestOptions
from lakevet.core.suggest.run import suggest
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import flags, local_catalog, row, rows, table_state


def table(name, size, columns):
    return f"CREATE TABLE {name} AS SELECT {columns} FROM range(1, {size + 1}) AS numbers (n)"


DEPOTS = table("depots", 30, "n AS id, 'Depot ' || n AS name")
BINS = table("bins", 200, "n AS id, n % 30 + 1 AS depot_id")


def keys(bench, kind="fk", pattern="yard.*.*", **options):
    suggest(bench, "keys", pattern, SuggestOptions(**options))
    found = rows(bench.review, f"kind:{kind}")
    return {f"{r.target.name.split('.')[2]} {kinds.summary(kind, r.value)}" for r in found}


def test_small_integers_that_fit_are_not_keys(bench_on):
    noise = "n AS id, n % 5 + 1 AS rating, n % 9 + 1 AS batch_id, n % 3 + 1 AS depot_number"
    assert (
        keys(bench_on(DEPOTS, table("shelves", 20, "n AS id"), table("bins", 99, noise))) == set()
    )


def test_composite_keys(bench_on):
    bench = bench_on(
        table("orders", 50, "n AS order_id"),
        table("order_lines", 150, "(n - 1) // 3 + 1 AS order_id, n % 3 + 1 AS line_no, 5 AS qty"),
        table("refunds", 40, "n AS id, n % 20 + 1 AS order_id, n % 3 + 1 AS order_line_no"),
    )
    assert keys(bench) == {
        "order_lines (order_id) → orders(order_id)",
        "refunds (order_id, order_line_no) → order_lines(order_id, line_no)",
    }
    assert "order_lines (order_id, line_no)" in keys(bench, "pk")


def test_subtypes_point_one_way_and_their_children_at_them(bench_on):
    bench = bench_on(
        table("party", 300, "n AS party_id"),
        table("party_stats", 100, "n AS party_id, 0 AS visits"),
        table("supplier", 40, "n * 7 AS party_id, 'x' AS terms"),
        table("supplier_audit", 60, "n AS id, (n % 40 + 1) * 7 AS party_id"),
        table("visits", 200, "n AS id, n % 100 + 1 AS party_id"),
        table("premium_party", 25, "n * 11 AS party_id, 1 AS tier"),
        table("party_backup", 300, "n AS party_id"),
    )
    assert keys(bench) == {
        "party_stats (party_id) → party(party_id)",
        "premium_party (party_id) → party(party_id)",
        "supplier (party_id) → party(party_id)",
        "supplier_audit (party_id) → supplier(party_id)",
        "visits (party_id) → party(party_id)",
    }


def test_a_few_orphans_are_held_and_many_rule_a_key_out(bench_on):
    few = table("bins", 200, "n AS id, CASE WHEN n < 4 THEN 90 + n ELSE n % 30 + 1 END AS depot_id")
    bench = bench_on(DEPOTS, few, table("vans", 90, "n AS id, n % 30 + 20 AS depot_id"))
    assert keys(bench) == {"bins (depot_id) → depots(id)"}
    assert flags(bench.review, "kind:fk") == ["orphans"]


def test_orphans_can_outnumber_the_keys_of_a_small_parent(bench_on):
    sizes = "n AS id, CASE WHEN n < 7 THEN 90 + n ELSE n % 3 + 1 END AS size_id"
    bench = bench_on(table("sizes", 3, "n AS id"), table("bins", 500, sizes))
    assert keys(bench) == {"bins (size_id) → sizes(id)"}


def test_a_duplicate_outside_the_sample_is_no_primary_key(bench_on):
    bench = bench_on(table("bins", 5000, "least(n, 4999) AS id"), table("lids", 5000, "n AS id"))
    assert keys(bench, "pk", sample_rows=50) == {"lids (id)"}


def test_declared_keys_are_used_and_not_suggested(bench_on):
    bench = bench_on(
        "CREATE TABLE depots (id BIGINT, code VARCHAR PRIMARY KEY)",
        "INSERT INTO depots SELECT range, 'D' || range FROM range(9)",
        table("bins", 50, "n AS id, 'D' || n % 9 AS depot_code"),
        "CREATE VIEW all_bins AS FROM bins",
    )
    assert keys(bench) == {"bins (depot_code) → depots(code)"}
    assert keys(bench, "pk") == {"bins (id)"}


def test_a_parent_outside_the_pattern_is_found_without_reading_the_rest(bench_on, queries):
    bench = bench_on(DEPOTS, BINS, table("vans", 9, "n AS id, n AS depot_id"))
    assert keys(bench, pattern="yard.core.bins") == {"bins (depot_id) → depots(id)"}
    assert flags(bench.review, "kind:fk") == []
    assert not any("vans" in sql for sql, _ in queries)


def test_the_parent_in_the_same_schema_wins(bench_on):
    bench = bench_on(DEPOTS, "CREATE SCHEMA dev", "USE built.dev", DEPOTS, BINS)
    keys(bench)
    assert row(bench.review, "kind:fk").value["ref_table"] == "yard.dev.depots"


def test_a_rerun_reads_only_the_fingerprints(bench_on, queries):
    bench = bench_on(DEPOTS, BINS)
    first = keys(bench)
    queries.clear()
    assert (keys(bench), len(queries)) == (first, 1)


def test_past_joins_link_what_no_name_does(bench_on, tmp_path, monkeypatch):
    bench = bench_on(DEPOTS, table("bins", 99, "n AS id, n % 4 + 1 AS site, n % 5 + 1 AS zone"))
    assert keys(bench) == set()
    history = local_catalog(
        tmp_path / "system.duckdb",
        "CREATE SCHEMA query",
        """CREATE TABLE query.history AS SELECT *, 'FINISHED' AS execution_status,
        now()::TIMESTAMP AS start_time FROM (VALUES
        ('SELECT * FROM depots d JOIN yard.core.bins b ON d.id = b.site', 'Tableau'),
        ('SELECT name FROM bins, depots WHERE site = depots.id AND name = ''Hidden''', NULL),
        ('SELECT * FROM bins b JOIN depots d ON b.zone = d.id', 'lakevet'),
        ('bins JOIN ((', NULL)) AS t (statement_text, client_application)""",
    )
    bench.disconnect()
    with LocalWarehouse(tmp_path / "yard.duckdb", history) as warehouse:
        monkeypatch.setattr(bench, "warehouse", lambda progress: warehouse)
        assert keys(bench, history=False) == set()
        assert keys(bench) == {"bins (site) → depots(id)"}
    assert row(bench.review, "kind:fk").evidence.startswith("2 past queries join them.")


KNOWN = tables_by_ending([table_state("c.s.a", "id", "k"), table_state("c.s.b", "id", "k", "a_id")])


@pytest.mark.parametrize(
    ("statement", "column"),
    [
        ("SELECT * FROM a JOIN s.b USING (k)", "k"),
        ("WITH w AS (SELECT * FROM `c`.`s`.`A` x JOIN b ON x.ID <=> a_id) SELECT * FROM w", "a_id"),
        ("INSERT INTO z SELECT * FROM a, b WHERE a.id = b.a_id", "a_id"),
        ("WITH a AS (SELECT 1 AS id) SELECT * FROM a JOIN b ON a.id = b.a_id", None),
        ("SELECT * FROM a JOIN other.b ON a.id = b.a_id", None),
        ("SELECT * FROM b WHERE id = a_id", None),
    ],
)
def test_joins_in_a_statement(statement, column):
    ends = {one[1] for one, _ in joins_in(statement, KNOWN) if one[0] == "c.s.b"}
    assert ends == ({column} if column else set())


@given(st.lists(st.sampled_from([*"ab(),.=*'", "SELECT", "FROM", "JOIN", "ON", "USING", "id"])))
def test_any_statement_can_be_read(tokens):
    pairs = joins_in(" ".join(tokens), KNOWN)
    assert pairs == {(other, one) for one, other in pairs}


def _fails(*arguments):
    raise LakevetError("It is down.")


@pytest.mark.parametrize(
    ("judge_keys", "found"),
    [
        (lambda bench, options, calls, progress: [Opinion(True, "Yes.")] * len(calls), 2),
        (lambda bench, options, calls, progress: [Opinion(False, "No.")] * len(calls), 1),
        (_fails, 1),
    ],
)
def test_a_model_settles_only_the_close_calls(bench_on, monkeypatch, judge_keys, found):
    bench = bench_on(DEPOTS, BINS, table("vans", 90, "n AS id, n % 30 + 7 AS depot_id"))
    monkeypatch.setattr(judge, "judge_keys", judge_keys)
    assert len(keys(bench, model="any")) == found


def test_eval(catalog, cli):
    people = table("people", 9, "n AS id, 'Ruiz' || n AS surname, n || '@example.org' AS email")
    catalog(DEPOTS, BINS, people)
    cli("suggest", "keys", "yard.*.*")
    cli("suggest", "pii", "yard.*.*")
    key = {"table": "Bins", "columns": ["Depot_ID"], "ref_table": "depots", "ref_columns": ["id"]}
    truth = {
        "primary_keys": {"core.depots": ["id"], "bins": ["id", "depot_id"], "people": ["id"]},
        "foreign_keys": [key, key | {"table": "people"}],
        "pii": {"columns": {"people.Email": "email"}, "unsure": ["people.surname"]},
    }
    Path("truth.json").write_text(json.dumps(truth), encoding="utf-8-sig")
    scores = cli("eval", "truth.json", "--json").json
    assert [(s["kind"], s["precision"], s["recall"], s["f1"]) for s in scores] == [
        ("pk", 2 / 3, 2 / 3, 2 / 3),
        ("fk", 1, 0.5, 2 / 3),
        ("pii", 1, 1, 1),
    ]
    assert "missed fk: yard.core.people (depot_id)" in cli("eval", "truth.json", "--mistakes").out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not a truth file"),
        ('{"foreign_keys": [{}]}', "not a truth file"),
        ("{}", "has none of"),
        ('{"primary_keys": {"depots": ["id"]}}', "could be yard.core.depots or yard.dev.depots"),
    ],
)
def test_eval_names_what_is_wrong(catalog, cli, text, message):
    catalog(DEPOTS, "CREATE SCHEMA dev", "USE built.dev", DEPOTS)
    cli("suggest", "keys", "yard.*.*")
    Path("truth.json").write_text(text)
    ran = cli("eval", "truth.json")
    assert (ran.status, message in ran.err) == (2, True)
