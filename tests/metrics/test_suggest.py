"""`suggest metrics`, with and without a model."""

import json

import pytest

import lakevet.api
from lakevet.core.kinds.entity import ROLE_TAG
from lakevet.core.metric import statements
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.sample_data.build import build_catalog
from support import applying, build
from support.metrics import SALES, VIEW, takings
from support.model_server import ModelServer

SHOPS = "chain.core.shops"


def suggested(cli):
    return {row["name"]: row for row in cli("list", "kind:metric", "--json").json}


def test_the_demos_shop_from_keys_to_an_answer_and_back(tmp_path, review, cli, monkeypatch):
    build_catalog(tmp_path)
    monkeypatch.setenv("LAKEVET_LOCAL", "demo.duckdb")
    assert cli("suggest", "keys", "demo.shop.*").status == 0
    build.accept(review, allow="not-null")
    assert cli("suggest", "metrics", "demo.shop.*").status == 0
    views = suggested(cli)
    assert set(views) == {f"demo.shop.{t}_metrics" for t in ("orders", "order_items", "payments")}
    assert not any(
        name in json.dumps([*views.values()]) for name in ("email", "card_", "full_name")
    )
    [again] = cli("suggest", "metrics", "demo.shop.*", "--json").json
    assert (again["added"], again["known"], again["unchanged"]) == (0, 3, again["scanned"])
    assert cli("check", "kind:metric").status == 0
    build.accept(review, "kind:metric")
    with LocalWarehouse("demo.duckdb") as warehouse:
        assert set(applying.apply(review, warehouse).counts) == {"applied"}
        asked = """SELECT product_category, MEASURE(gross_value) AS value
            FROM demo.shop.order_items_metrics WHERE order_status = 'delivered' GROUP BY ALL"""
        plain = """SELECT category, sum(quantity * i.unit_price) FROM demo.shop.order_items i
            JOIN demo.shop.products USING (product_id) JOIN demo.shop.orders USING (order_id)
            WHERE status = 'delivered' GROUP BY category"""
        answer = sorted(warehouse.query(asked).rows)
        assert len(answer) == 3 and answer == sorted(warehouse.query(plain).rows)
        assert set(applying.roll_back(review, warehouse).counts) == {"restored"}
        left = "SELECT 1 FROM demo.information_schema.tables WHERE table_type = 'METRIC_VIEW'"
        assert warehouse.query(left).rows == []


@pytest.fixture
def keyed(chain, review, cli):
    build.add(review, build.foreign_key("shop_id", SHOPS, table=SALES))
    build.add(review, build.pii("keeper", "pii", SHOPS), build.pii("quantity", "pii", SALES))
    cli("refresh")
    return chain


def test_only_accepted_keys_join_and_sensitive_columns_stay_out(keyed, review, cli):
    keyed.execute(f"UPDATE {SHOPS} SET name = 'Quay'")
    keyed.execute(f"ALTER TABLE {SHOPS} ADD COLUMN format STRING")
    keyed.execute(f"UPDATE {SHOPS} SET format = 'kiosk'")
    cli("suggest", "metrics", SALES)
    assert "joins" not in build.row(review, "kind:metric").value
    build.accept(review, "kind:fk")
    cli("reject", "kind:metric")
    with lakevet.api.open_review("lakevet.db") as opened:
        assert opened.suggest("metrics", SALES).added == 1
    text = json.dumps(build.row(review, "kind:metric status:pending").value)
    assert "format" in text and "SUM(source.amount)" in text
    assert "keeper" not in text and "quantity" not in text


def test_what_exists_is_found_first(keyed, cli):
    keyed.execute(statements.create(VIEW, takings()))
    keyed.execute(f"CREATE TABLE {SALES}_metrics (n INT)")
    assert "have a metric view already" in cli("suggest", "metrics", SALES).out
    assert not suggested(cli)
    cli("suggest", "metrics", SALES, "--force")
    assert list(suggested(cli)) == [f"{SALES}_metrics_2"]


def reply(**changes):
    answer = {"name": "metric view", "table": "sales", "view_name": "Open sales", "filter": ""}
    answer |= {"measures": ["takings = SUM(source.amount)"], "dimensions": ["state = source.state"]}
    return [answer | changes]


def test_a_question(keyed, review, cli, monkeypatch):
    build.accept(review, "kind:fk")
    ask = ("suggest", "metrics", "chain.core.*", "--question", "What do open sales come to?")
    assert "No model is set" in cli(*ask).err
    with ModelServer() as server:
        server.export(monkeypatch)
        assert "source.amount" in cli(*ask, "--dry-run").out and not server.requests
        server.script(
            reply(dimensions=["who = shops.keeper"]),
            reply(measures=["n = MAX(chain.core.note(source.id))"]),
            reply(measures=["n = SUM(source.profit)"]),
        )
        assert cli(*ask).status == 1 and not suggested(cli)
        server.script(reply(filter="source.state = Open"))
        assert cli(*ask).status == 0
        assert not any(word in server.sent for word in ("keeper", "quantity", "Lind", "Paris"))
    row = suggested(cli)["chain.core.open_sales"]
    assert "joins" not in row["value"] and "source.state = 'Open'" in row["problem"]


def test_accepted_and_live_roles_choose_the_measures(chain, review, cli):
    chain.execute(f"ALTER TABLE {SALES} ALTER COLUMN id SET TAGS ('{ROLE_TAG}' = 'key')")
    chain.execute(f"ALTER TABLE {SALES} ALTER COLUMN shop_id SET TAGS ('{ROLE_TAG}' = 'measure')")
    for column in ("quantity", "amount"):
        build.add(review, Suggestion("entity", Target(SALES, column), {ROLE_TAG: "dimension"}))
    cli("refresh")
    build.accept(review, "id:1")
    cli("suggest", "metrics", SALES)
    text = json.dumps(build.row(review, "kind:metric").value["measures"])
    assert "SUM(source.shop_id)" in text and "SUM(source.amount)" in text and "quantity" not in text
