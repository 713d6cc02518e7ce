"""A metric view is checked, made, asked, changed and taken back."""

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.kinds import KINDS
from lakevet.core.metric import statements
from lakevet.core.plan.build import build_plan
from lakevet.core.warehouse.base import Refused
from support import applying, build
from support.metrics import SALES, SHOP, VIEW, named, takings


def apply(review, chain):
    build.accept(review, "status:pending", allow="overwrites,revisit")
    return applying.apply(review, chain).counts


def test_it_is_made_answers_is_altered_and_goes_back(propose, review, chain, cli):
    assert propose(takings())["flags"] == []
    [checked] = cli("check", "--json").json
    assert (checked["passed"], checked["rows"], checked["measures"]) == (True, 5, 4)
    assert apply(review, chain) == {"applied": 1}
    asked = f"SELECT place, MEASURE(total), MEASURE(mean) FROM {VIEW} GROUP BY ALL ORDER BY 2"
    answer = [("Paris, TX", 30, 15), ("Oslo", 120, 60), (None, 160, 160)]
    assert chain.query(asked).rows == answer
    some = f"SELECT place FROM {VIEW} WHERE state = 'Open' GROUP BY ALL"
    assert chain.query(f"{some} ORDER BY 1").rows == [("Oslo",), ("Paris, TX",)]
    assert chain.query(f"{some} HAVING MEASURE(still_open) > 10").rows == [("Oslo",)]

    chain.execute(f"ALTER VIEW {VIEW} OWNER TO olga")
    altered = takings(filter="state = '${x}' -- or $$")
    assert propose(KINDS["metric"].normalise(altered))["live"] == takings()
    build.accept(review, "id:2", allow="overwrites,revisit")
    [statement] = build_plan(review).statements
    assert statement.request.startswith("ALTER VIEW") and "${" not in statement.request
    assert applying.apply(review, chain).counts == {"applied": 1}
    assert chain.query(asked).rows == [("Oslo", 80, 80)]
    owner = "SELECT table_owner FROM chain.information_schema.tables WHERE table_name = 'takings'"
    assert chain.query(owner).rows == [("olga",)]

    assert applying.roll_back(review, chain, 2).counts == {"restored": 1}
    assert chain.query(asked).rows == answer
    assert applying.roll_back(review, chain, 1).counts == {"restored": 1}
    assert chain.query(owner).rows == []


@pytest.mark.parametrize("what", ["TABLE", "VIEW"])
def test_it_never_replaces_a_table_or_a_plain_view(what, propose, review, chain):
    propose(takings())
    build.accept(review)
    chain.execute(f"CREATE {what} {VIEW} AS SELECT 7 AS n")
    assert applying.apply(review, chain).counts == {"failed": 1}
    assert "never replaces" in build.row(review, "id:1").note
    assert chain.query(f"SELECT n FROM {VIEW}").rows == [(7,)]


def test_one_that_exists_in_another_spelling_is_the_same(propose, chain):
    theirs = takings(version="1.1", fields=takings()["dimensions"], dimensions=None, comment="")
    text = yaml.safe_dump(theirs).replace("'on'", "on")
    chain.execute(f"CREATE VIEW {VIEW} WITH METRICS LANGUAGE YAML AS $$\n{text}$$")
    assert propose(takings())["flags"] == ["same"]


def test_a_join_that_multiplies_rows_is_contradicted_and_not_applied(propose, review, chain, cli):
    twice = SHOP | {"on": "source.shop_id = shop.city_id"}
    propose(takings(joins=[twice], dimensions=named(place="shop.name")))
    assert apply(review, chain) == {"stale": 1}
    ran = cli("check")
    assert ran.status == 1 and "multiplies rows: it adds 1 row" in " ".join(ran.out.split())
    assert "contradicted" in build.flags(review, "id:1")


def test_check_names_what_fails_only_on_real_rows(propose, cli):
    measures = named(fine="SUM(amount)", bad="SUM(CAST(city AS INT))")
    propose(takings(measures=measures, dimensions=named(day="CAST(state AS DATE)", zip="zip")))
    [checked] = cli("check", "--json").json
    assert [each.split("'")[1] for each in checked["faults"]] == ["day", "bad"]
    assert "Paris" not in str(checked["faults"])


@pytest.mark.parametrize(
    "changes",
    [
        {"source": f"DELETE FROM {SALES}"},
        {"source": f"SELECT * FROM {SALES}; DROP TABLE {SALES}"},
        {"source": f"SELECT *, chain.core.note(id) AS n FROM {SALES}"},
        {"filter": f"true) AS v; DELETE FROM {SALES} --"},
        {"measures": named(n="MAX(chain.core.note(id))")},
        {"measures": named(n="MAX(ai_query('model', city))")},
    ],
)
def test_only_a_read_is_run(changes, propose, chain, cli, monkeypatch):
    propose(takings(**changes))
    sent, query = [], type(chain).query
    monkeypatch.setattr(type(chain), "query", lambda *all_: sent.append(all_[1]) or query(*all_))
    [checked] = cli("check", "--json").json
    assert not checked["passed"] and sent
    assert not [sql for sql in sent if any(w in sql for w in ("DELETE", "DROP", "note", "ai_q"))]


def test_one_on_another_and_on_a_query(chain):
    base = takings(source=f"SELECT * FROM {SALES} WHERE amount < 100")
    chain.execute(statements.create(VIEW, base))
    top = {"source": VIEW, "dimensions": named(town="upper(place)")}
    top["measures"] = named(doubled="2 * MEASURE(mean)", towns="COUNT(DISTINCT place)")
    chain.execute(statements.create("chain.core.top", top))
    asked = "SELECT town, MEASURE(doubled), MEASURE(towns) FROM chain.core.top GROUP BY ALL"
    assert sorted(chain.query(asked).rows) == [("OSLO", 120, 1), ("PARIS, TX", 30, 1)]
    with pytest.raises(Refused, match=r"SELECT \*"):
        chain.query(f"SELECT * FROM {VIEW}")


AWKWARD = st.lists(st.sampled_from(["$", "$$", "${x}", "\\", "\\u0024", '"', "\n"]) | st.text())


@given(AWKWARD.map("".join))
def test_any_text_comes_back_from_the_statement(text):
    definition = {"source": SALES, "comment": text, "measures": [{"name": text, "expr": text}]}
    for sql in (statements.create(VIEW, definition), statements.alter(VIEW, definition)):
        assert sql.count("$") == 4 and "${" not in sql and len(sql.splitlines()) == 1
        assert yaml.safe_load(statements.read_defining(sql).yaml) == definition


SHOPS = "chain.core.shops"


@pytest.mark.parametrize(
    ("changes", "is_held"),
    [
        ({}, False),  # it shows a city's name
        ({"dimensions": named(who="upper(shop.name)")}, True),
        ({"measures": named(last="MAX(shop.name)")}, True),
        ({"joins": [], "dimensions": named(who=f"(SELECT max(name) FROM {SHOPS})")}, True),
        (
            {"source": f"SELECT name AS k FROM {SHOPS}", "joins": [], "dimensions": named(k="k")},
            True,
        ),
        ({"source": f"SELECT * FROM {SHOPS}", "joins": [], "dimensions": named(k="name")}, True),
        ({"source": f"SELECT * FROM {SHOPS}", "joins": [], "dimensions": named(k="id")}, False),
    ],
)
def test_one_that_shows_a_sensitive_column_is_held(changes, is_held, propose, review, chain, cli):
    chain.execute(f"ALTER TABLE {SHOPS} ALTER COLUMN name SET TAGS ('pii' = 'true')")
    row = propose(takings(measures=named(n="COUNT(1)")) | changes)
    assert row["flags"] == ["leak"] * is_held
    cli("accept", "all")
    assert build.row(review, "id:1").status.label == ("pending" if is_held else "accepted")


def test_a_column_tagged_after_the_decision_stops_the_apply(propose, review, chain):
    propose(takings())
    build.accept(review)
    chain.execute(f"ALTER TABLE {SALES} ALTER COLUMN state SET TAGS ('pii' = 'true')")
    assert applying.apply(review, chain).counts == {"stale": 1}
