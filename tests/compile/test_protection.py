from pathlib import Path

import duckdb
import pytest
import yaml

from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.workbench import Workbench
from support import build
from support.compiling import CLIENTS, DERIVATIONS, ORDERS, PROFILES, fill_shop

STARS = "`shop`.`gov`.`stars`"
MASK_EMAIL = f"ALTER TABLE {CLIENTS} ALTER COLUMN email SET MASK shop.gov.stars"
FILTER_ORDERS = f"ALTER TABLE {ORDERS} SET ROW FILTER shop.gov.mine ON (client, 'EU')"
MINE = "ROW FILTER `shop`.`gov`.`mine` ON (`client`, 'EU')"


@pytest.fixture
def shop(review, cli):
    """Gold reads only the clients' email. The review has not seen what `restrict` does."""
    fill_shop(review, cli, {"email": {"candidates": DERIVATIONS["email"]["candidates"][:1]}})

    def restrict(*statements):
        with Workbench() as bench:
            for each in statements:
                bench.warehouse().execute(each)

    return restrict


def text(path):
    return Path(path).read_text()


def test_ingest_masks_the_typed_table_and_stores_the_values_nowhere_else(shop, cli):
    shop(f"{MASK_EMAIL} USING COLUMNS (tier)", FILTER_ORDERS.replace("client", "ID"))
    mine = MINE.replace("client", "id")
    ran = cli("export", "ingest")
    assert ran.status == 0 and f"hidden values of: {CLIENTS}, {ORDERS}" in ran.err
    clients, orders = text("ingest/tables/clients.sql"), text("ingest/tables/orders.sql")
    assert f"address.' MASK {STARS} USING COLUMNS (`tier`)," in clients
    assert "EXISTS raw_" not in clients + orders and "EXISTS raw_" in text("ingest/tables/odd.sql")
    assert "`Full Name`, CAST(NULL AS STRING) AS `email`, `tier`" in clients
    assert f"WITH {mine};" in orders and "CAST(NULL AS STRING) AS `price`" in orders
    assert orders.index("coalesce(`shop`.`gov`.`mine`(`id`, 'EU')") < orders.index("MERGE INTO")
    assert "assert_true" not in clients
    catalog = text("ingest/catalog.sql")
    assert f"ingested_orders SET {mine}" in catalog and f"`email` SET MASK {STARS}" in catalog
    assert "raw_clients" not in catalog


def test_a_merge_on_a_masked_key_stops_unless_the_loader_sees_it(shop, cli):
    shop(MASK_EMAIL.replace("email", "ClientID"))
    cli("export", "ingest")
    assert f"coalesce({STARS}(`ClientID`) <=> `ClientID`, false)" in text(
        "ingest/tables/clients.sql"
    )


def test_ingest_leaves_out_a_table_whose_stored_key_could_be_hidden(shop, cli):
    shop(FILTER_ORDERS, f"{MASK_EMAIL.replace('email', 'ClientID')} USING COLUMNS (tier)")
    ran = cli("export", "ingest")
    assert ran.status == 1 and f"`export lakeflow` for these: {CLIENTS}, {ORDERS}" in ran.err
    assert [file.name for file in Path("ingest/tables").iterdir()] == ["odd.sql"]
    assert "orders" not in text("ingest/catalog.sql")


@pytest.mark.parametrize(("column", "is_stored"), [("email", False), ("country", True)])
def test_lakeflow_stores_no_gold_that_reads_a_masked_column(shop, cli, column, is_stored):
    shop(MASK_EMAIL.replace("email", column), FILTER_ORDERS)
    assert cli("export", "lakeflow").status == 0
    assert text("lakeflow/raw/clients.sql").startswith("CREATE OR REFRESH PRIVATE STREAMING")
    assert "PRIVATE" not in text("lakeflow/raw/odd.sql")
    *_, typed, rejected, _ = text("lakeflow/ingested/clients.sql").split(";\n")
    assert f"MASK {STARS}" in typed and f"CAST(NULL AS STRING) AS `{column}`" in rejected
    assert "_rescued_data" not in rejected
    assert f"WITH {MINE}\nAS SELECT" in text("lakeflow/ingested/orders.sql")
    assert ("MATERIALIZED" in text("lakeflow/gold/profiles.sql")) == is_stored


def test_a_source_outside_the_export_counts_and_a_gold_view_calls_its_own_mask(shop, cli):
    shop(MASK_EMAIL, f"ALTER TABLE {PROFILES} ALTER COLUMN tier SET MASK shop.gov.stars")
    assert cli("export", "lakeflow", "table:profiles").status == 0
    gold = text("lakeflow/gold/profiles.sql")
    assert gold.startswith("CREATE VIEW") and f"CAST({STARS}(`tier`) AS STRING) AS `tier`" in gold


def test_dbt_copies_nothing_that_is_hidden_and_has_an_approved_mask(shop, review, cli):
    shop(MASK_EMAIL)
    build.add(
        review, Suggestion("mask", Target(ORDERS, "ContactMail"), {"function": "shop.gov.stars"})
    )
    cli("refresh")
    build.accept(review, "kind:mask", allow="masks")
    ran = cli("export", "dbt-project")
    assert ran.status == 0 and "no place" not in ran.err
    models = [
        yaml.safe_load(f.read_bytes())["models"][0] for f in Path("dbt_project").glob("*/*/*.yml")
    ]
    views = {each["name"] for each in models if each["config"].get("materialized") == "view"}
    assert views == {"ingested_clients", "ingested_orders", "gold_profiles"}
    assert f"{STARS}(`ContactMail`)" in text("dbt_project/models/ingested/ingested_orders.sql")
    assert STARS not in text("dbt_project/models/ingested/ingested_clients.sql")  # not twice


def test_sdp_meta_leaves_out_what_it_cannot_hide(shop, cli):
    shop(MASK_EMAIL, FILTER_ORDERS)
    ran = cli("export", "sdp-meta")
    assert ran.status == 1 and f"row filters hide: {CLIENTS}, {ORDERS}" in ran.err
    assert [file.name for file in Path("sdp_meta/conf/ddl").iterdir()] == ["odd.ddl"]


def test_a_policys_mask_leaves_the_table_out(shop, cli, monkeypatch):
    policy = {
        "name": "hide",
        "match_columns": [{"condition": "has_tag('secret')", "alias": "c"}],
        "column_mask": {"on_column": "c", "function_name": "shop.gov.stars"},
    }
    shop(f"ALTER TABLE {CLIENTS} ALTER COLUMN email SET TAGS ('secret' = 'yes')")
    with Workbench() as bench:
        monkeypatch.setattr(type(bench.warehouse()), "policies", lambda *_: [policy])
    ran = cli("export", "lakeflow")
    assert ran.status == 1 and f"so these are left out: {CLIENTS}." in ran.err
    assert not Path("lakeflow/raw/clients.sql").exists()
    assert text("lakeflow/gold/profiles.sql").startswith("CREATE VIEW")


def test_nothing_is_compiled_while_the_masks_are_unknown(shop, cli):
    Path("shop.duckdb").unlink()
    ran = cli("export", "ingest")
    assert ran.status == 2 and "could not be read" in ran.err and not Path("ingest").exists()
    assert "were not read" in cli("export", "ingest", "--unchecked").err


def test_gold_fails_where_a_cast_would_round(review, cli):
    def gold(expression):
        candidate = {"table": "orders", "expression": expression, "priority": 1}
        return {"candidates": [candidate | {"row_filter": "id = 2"}]}

    fill_shop(review, cli, {"spent": gold("price"), "name": gold("price")})
    cli("export", "dbt-project")
    sql = text("dbt_project/models/gold/gold_profiles.sql").split("%}")[1].split("{%")[0]
    for name in ("clients", "orders"):
        sql = sql.replace(f"{{{{ ref('ingested_{name}') }}}}", f"core.{name}")
    with duckdb.connect("shop.duckdb") as db:
        with pytest.raises(duckdb.Error, match=r"does not fit gold_profiles\.spent, INT"):
            db.sql(sql).fetchall()
        db.execute("UPDATE core.orders SET price = 7")
        assert {row[6] for row in db.sql(sql).fetchall()} == {7, None}
