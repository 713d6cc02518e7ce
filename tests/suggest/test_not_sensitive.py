"""`check` on rows that call a column not sensitive."""

from pathlib import Path

import pytest

from lakevet.core.check.data import check_rows
from lakevet.core.decide.fixes import obvious_fix
from lakevet.core.model.flags import Flag
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.suggest.run import suggest
from support.build import add, pii, row, sensitivity

T = "yard.core.bins"
BINS = (
    "CREATE TABLE bins AS SELECT 'user' || range || '@example.org' AS ref, range AS shelf, "
    "'x' || range AS surname, NULL::VARCHAR AS spare FROM range(40)"
)


def check(bench):
    checks = check_rows(bench.review, bench.warehouse())
    return {each.row.target.column: [r.holds for r in each.results] for each in checks}


def test_only_values_contradict(bench_on, queries, review_text):
    bench = bench_on(BINS)
    add(bench.review, *(pii(name, None, T) for name in ("ref", "shelf", "surname", "spare")))
    assert check(bench) == {"ref": [False], "shelf": [True], "surname": [None], "spare": [None]}
    assert len([sql for sql, _ in queries if "`bins`" in sql]) == 2
    held = row(bench.review, "is:contradicted")
    assert held.claims[0].found == "100% of 40 values are e-mail addresses (pii)"
    assert obvious_fix(held).value == sensitivity("pii")
    assert "@example" not in review_text()


def test_a_sensitive_row_claims_nothing(bench_on, queries):
    bench = bench_on(BINS)
    add(bench.review, pii("shelf", "pii", T))
    assert not any(check(bench).values())
    assert not [sql for sql, _ in queries if "`bins`" in sql]


def test_a_scan_is_not_repeated(bench_on, queries):
    bench = bench_on(BINS)
    suggest(bench, "pii", T)
    add(bench.review, pii("shelf", None, T))
    queries.clear()
    assert check(bench)["shelf"] == [True]
    assert len([sql for sql, _ in queries if "`bins`" in sql]) == 1


@pytest.mark.parametrize(
    "hiding",
    ["ALTER COLUMN ref SET MASK yard.core.stars", "SET ROW FILTER yard.core.low ON (shelf)"],
)
def test_hidden_values_settle_nothing(bench_on, hiding):
    bench = bench_on(BINS, "CREATE MACRO stars(v) AS '***'", "CREATE MACRO low(n) AS n < 9")
    bench.warehouse().execute(f"ALTER TABLE {T} {hiding}")
    add(bench.review, pii("ref", None, T))
    assert check(bench) == {"ref": [None]}
    assert Flag.CONTRADICTED not in row(bench.review, "column:ref").flags


def test_the_fix_keeps_a_sites_own_keys(bench_on):
    Path("lakevet.yaml").write_text("tags: {classification: tier, type: reveals}")
    bench = bench_on(BINS)
    add(bench.review, Suggestion("pii", Target(T, "ref"), {"tier": None, "reveals": None}))
    check(bench)
    fix = obvious_fix(row(bench.review, "is:contradicted"))
    assert fix.value == {"tier": "protected", "reveals": "pii"}
