"""Only what fails is mended, and only once a person says so."""

import duckdb
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lakevet.api import open_review
from lakevet.core.decide.fixes import obvious_fix
from lakevet.core.metric.faults import findings
from lakevet.core.metric.scope import Scope
from support import build, tpch
from support.metric_faults import BROKEN, MENDS, SUSPECT, UNRESOLVED, VALID, when
from support.metrics import named, takings


def numbered(expressions, prefix="d"):
    return named(**{f"{prefix}{n}": expr for n, expr in enumerate(expressions)})


def test_tpch_aggregates_pass_untouched(chain, propose, review, cli):
    assert len(set(tpch.AGGREGATES)) == 22
    chain.close()
    with duckdb.connect("chain.duckdb") as db:
        db.execute(f"USE core; {tpch.TABLE}")
    definition = {"source": "chain.core.wide", "measures": numbered(tpch.AGGREGATES)}
    assert propose(definition)["flags"] == []
    assert obvious_fix(build.row(review, "id:1")) is None
    [checked] = cli("check", "--json").json
    assert (checked["passed"], checked["measures"], checked["rows"]) == (True, 22, 60)


def test_valid_sql_is_not_flagged_and_runs(propose, cli):
    row = propose(takings(dimensions=numbered(VALID)))
    assert (row.get("problem"), row["flags"]) == (None, [])
    assert cli("check", "--json").json[0].get("faults") is None


@pytest.mark.parametrize(
    ("faults", "flags"),
    [(UNRESOLVED, ["invalid"]), (BROKEN, ["invalid", "damaged"]), (SUSPECT, ["damaged"])],
)
def test_each_fault_is_flagged_and_mended_on_request(faults, flags, propose, review, cli):
    faulty = takings(dimensions=numbered(faults))
    row = propose(faulty)
    assert (row["flags"], row["value"]) == (flags, faulty)
    cli("accept", "all")
    assert build.row(review, "id:1").status.label == "pending"
    fix = obvious_fix(build.row(review, "id:1"))
    assert [each["expr"] for each in fix.value["dimensions"]] == [MENDS[each] for each in faults]
    assert cli("edit", 1, "--fix").status == 0
    assert not build.flags(review, "id:1")
    assert cli("check").status == 0


def test_measures_are_mended(propose, review):
    share = "SUM(amount) / SUM(quantity)"
    mends = {
        f"100.0 * {share}": share,
        f"ROUND({share} * 100, 1)": f"ROUND({share}, 3)",
        "SUM('amount * quantity')": "SUM(amount * quantity)",
        "COUNT(DISTINCT CASE WHEN amount > 9 THEN 'zip' END)": (
            "COUNT(DISTINCT CASE WHEN amount > 9 THEN zip END)"
        ),
    }
    measures = [each | {"format": {"type": "percentage"}} for each in numbered(mends, "m")]
    plain = named(percent=f"100 * {share}")
    assert propose(takings(measures=measures + plain))["flags"] == ["damaged"]
    with open_review("lakevet.db") as opened:
        opened.fix(1)
    mended = build.row(review, "id:1").value["measures"]
    assert [each["expr"] for each in mended] == [*mends.values(), plain[0]["expr"]]


def test_a_missing_column_is_not_turned_into_text(propose, cli):
    lost = ["shipped = shiped", "amount > margin", when("amount * rate"), "CONCAT(street, city)"]
    row = propose(takings(dimensions=numbered(lost), measures=named(n=f"SUM({when('margin')})")))
    assert row["flags"] == ["invalid"] and row["problem"].count("which is not there") == 5
    assert "has no obvious fix" in cli("edit", 1, "--fix").err


WORDS = "amount state Open , , ( ) ) = <> CASE WHEN THEN ELSE END IN LIKE NULL . - * 100 ' ` --"
WORDS += " CONCAT( SUM( ROUND( POSITION( DATEDIFF( DATE_TRUNC( MEASURE( 'amount' 'x' \"y\" source"


def found_in(expr):
    measure = {"name": "m", "expr": expr, "format": {"type": "percentage"}}
    return list(findings(Scope({"measures": [measure]}, {(): {"amount", "state"}})))


@settings(max_examples=300)
@example("END <> MEASURE(")
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join))
def test_any_text_is_judged_and_a_mend_has_nothing_wrong(expr):
    for finding in found_in(expr):
        assert finding.mended is None or not found_in(finding.mended)
