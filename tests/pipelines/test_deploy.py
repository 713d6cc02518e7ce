"""An onboarding file through the review loop, on the loopback workspace."""

import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lakevet.core.dataflow.rows import create
from lakevet.core.dataflow.schema import columns_of
from lakevet.core.kinds import KINDS
from lakevet.core.plan.build import build_plan
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.sample_data.demo import open_demo
from support import applying
from support.compiling import fill_shop
from support.loopback import DROP_REPLY, PRETEND, Http, Loopback
from support.sdp_meta import ONBOARDING, change, deployed

BRONZE, SILVER = "demo.bronze.bronze_dataflowspec", "demo.bronze.silver_dataflowspec"


def table(server, name):
    result = server.warehouse.query(f"SELECT * FROM {name} ORDER BY dataFlowId")
    return [dict(zip(result.columns, row, strict=True)) for row in result.rows]


@pytest.fixture
def accepted(cli, review, server):
    assert cli("import", ONBOARDING).status == 0
    assert cli("accept", "kind:pipeline").status == 0


@pytest.fixture
def applied(accepted, review, warehouse):
    assert applying.apply(review, warehouse).counts == {"applied": 5}


def test_the_demos_spec_is_validated_applied_started_and_rolled_back(
    cli, review, tmp_path, monkeypatch
):
    open_demo(tmp_path / "demo").close()
    spec = "demo/pipeline/onboarding.yaml"
    with Loopback(tmp_path / "demo/demo.duckdb") as server:
        server.export(monkeypatch)
        assert cli("pipeline", "validate", spec, "--env", "dev").status == 0
        assert cli("import", spec, "--env", "dev").status == 0
        assert cli("accept", "kind:pipeline").status == 0
        assert cli("doctor").status == 0
        with server.connect() as warehouse:
            assert applying.apply(review, warehouse).counts == {"applied": 5}

        orders, products = table(server, BRONZE)
        assert json.loads(orders["sourceDetails"]) == {
            "path": "/Volumes/demo/bronze/landing/orders"
        }
        assert json.loads(orders["schema"])["fields"][0] == {
            "metadata": {"comment": "The shop's number for the order."},
            "name": "order_id",
            "nullable": True,
            "type": "long",
        }
        assert (json.loads(products["partitionColumns"]), products["version"]) == ([""], "v1")
        assert json.loads(table(server, SILVER)[0]["cdcApplyChanges"])["keys"] == ["order_id"]
        [made] = server.pipelines.items.values()
        assert made["spec"]["tags"] == {"sdp_meta": "0.1.0"}
        assert made["spec"]["configuration"] == {
            "layer": "bronze_silver",
            "version": "0.1.0",
            "bronze.dataflowspecTable": BRONZE,
            "bronze.group": "shop",
            "silver.dataflowspecTable": SILVER,
            "silver.group": "shop",
        }
        notebook = server.pipelines.files[made["spec"]["libraries"][0]["notebook"]["path"]]
        compile(notebook, "notebook", "exec")
        assert cli("drift").status == 0

        assert cli("pipeline", "start", "shop", "--yes", "--wait").status == 0
        assert "COMPLETED" in cli("pipeline", "events", "shop").out
        with server.connect() as warehouse:
            assert applying.roll_back(review, warehouse).counts == {"restored": 5}
        assert table(server, BRONZE) == table(server, SILVER) == []
        assert (server.pipelines.items, server.pipelines.cascaded) == ({}, [])
        assert not [sql for sql in server.writes if "DROP" in sql.split()]
        assert {row["status"] for row in cli("list", "--json").json} == {"pending"}


def test_a_changed_flow_is_shown_beside_the_live_one_and_restored_exactly(
    applied, cli, review, server, warehouse
):
    theirs = "version = 'v9', createdBy = 'ana', tableProperties = NULL, sinks = ' [ ]'"
    server.warehouse.execute(f"UPDATE {BRONZE} SET {theirs}")
    before = table(server, BRONZE)
    change("order_rules.json", ">= 0", "> 0")
    assert "1 suggestion added" in cli("import", ONBOARDING).out
    [row] = cli("list", "status:pending", "--json").json
    rules = [row[side]["dataQualityExpectations"]["expect"] for side in ("live", "value")]
    assert [list(each.values()) for each in rules] == [["total_amount >= 0"], ["total_amount > 0"]]
    cli("accept", f"id:{row['id']}")
    assert applying.apply(review, warehouse).counts == {"applied": 1}
    changed, other = table(server, BRONZE)
    assert (changed["version"], changed["createdBy"], other) == ("v9", "ana", before[1])
    assert "total_amount > 0" in changed["dataQualityExpectations"]
    assert applying.roll_back(review, warehouse).counts == {"restored": 1}
    assert table(server, BRONZE)[0] | {"updateDate": 0} == before[0] | {"updateDate": 0}


def test_a_pipeline_that_sdp_meta_made_is_changed_and_keeps_its_settings(
    cli, review, server, warehouse
):
    alerts = {"notifications": [{"email_recipients": ["ana@example.com"]}]}
    id_ = server.pipelines.add(deployed("Ana's", layer="bronze") | alerts)
    before = server.pipelines.items[id_]["spec"]
    cli("import", ONBOARDING)
    cli("accept", "id:5")
    assert applying.apply(review, warehouse).counts == {"applied": 1}
    assert server.pipelines.items[id_]["spec"] == before | deployed("Ana's")
    server.pipelines.items[id_]["spec"] |= (since := {"channel": "PREVIEW", "name": "Bo's"})
    assert applying.roll_back(review, warehouse).counts == {"restored": 1}
    assert server.pipelines.items[id_]["spec"] == before | since
    assert (len(server.pipelines.items), server.pipelines.files) == (1, {})


def test_the_plan_warns_when_a_pipeline_loses_a_layer(cli, server):
    server.pipelines.add(deployed("Ana's"))
    Path(ONBOARDING).write_text(
        re.sub(r"  silver_.*\n(    .*\n)*", "", Path(ONBOARDING).read_text())
    )
    cli("import", ONBOARDING)
    cli("accept", "id:3")
    assert "shop will no longer run its silver flows" in "".join(cli("plan")[1:])


def test_further_sources_are_inlined_as_the_first_is(cli, review, sample, shop):
    feed = "{name: eu, once: 'false', source_format: cloudFiles, source_details: %s}"
    feed %= "{source_path_dev: /eu, source_path_prod: /x, source_schema_path: orders.ddl}"
    change(ONBOARDING, "  bronze_table:", f"  bronze_append_flows: [{feed}]\n  bronze_table:")
    cli("import", ONBOARDING, "--local", shutil.copy(shop, "."))
    cli("accept", "id:1")
    with LocalWarehouse("demo.duckdb") as warehouse:
        assert applying.apply(review, warehouse).counts == {"applied": 1}
        sql = f"SELECT appendFlows, appendFlowsSchemas, `schema` FROM {BRONZE}"
        [(feeds, schemas, schema)] = warehouse.query(sql).rows
    assert json.loads(feeds) == [
        {
            "name": "eu",
            "once": False,
            "source_format": "cloudFiles",
            "source_details": {"path": "/eu"},
        }
    ]
    assert json.loads(schemas) == {"eu": schema}


def test_two_pipelines_of_one_group_are_left_alone(cli, server):
    for layer in ("bronze", "silver"):
        server.pipelines.add(deployed(layer, layer=layer))
    assert "Several pipelines run that group" in cli("import", ONBOARDING).err


def test_lost_replies_make_no_twins(accepted, review, server, warehouse):
    for when in ("POST /api/2.0/pipelines", "workspace/import", "MERGE", "CREATE TABLE"):
        server.inject(DROP_REPLY, when)
    assert applying.apply(review, warehouse).counts == {"applied": 5}
    assert len(server.pipelines.items) == 1
    assert len(table(server, BRONZE)) == len(table(server, SILVER)) == 2
    assert applying.roll_back(review, warehouse).counts == {"restored": 5}


def test_a_refused_pipeline_is_applied_later(accepted, cli, review, server, warehouse):
    denied = Http(403, body={"error_code": "PERMISSION_DENIED", "message": "No."})
    server.inject(denied, "POST /api/2.0/pipelines")
    assert applying.apply(review, warehouse).counts == {"applied": 4, "failed": 1}
    [failed] = cli("list", "status:failed", "--json").json
    assert "GRANT CREATE TABLE ON SCHEMA `demo`.`bronze`" in failed["error"]
    assert applying.apply(review, warehouse).counts == {"applied": 1}


def test_a_rollback_leaves_what_others_have_changed(applied, cli, review, server, warehouse):
    server.warehouse.execute(f"UPDATE {SILVER} SET rowFilter = 'f' WHERE dataFlowId = '101'")
    assert [each["drift"] for each in cli("drift", "--json").json] == ["changed"]
    assert applying.roll_back(review, warehouse).counts == {"restored": 4, "changed": 1}
    assert [row["dataFlowId"] for row in table(server, SILVER)] == ["101"]
    assert cli("log").status == 0


@pytest.mark.parametrize(
    ("id_", "old", "new", "said"),
    [
        (1, "total_amount >= 0", "total_amount >=", "broken SQL"),
        (1, "status STRING", "status STRNG", "needs a type"),
        (1, "targetFormat", "targetFormt", "Did you mean targetFormat?"),
        (3, "- order_id\n  sequence_by", "- id\n  sequence_by", "which is no column"),
        (4, "price_list", "price list", "would need backticks"),
        (5, "group: shop", "group: other", "is found by its group"),
    ],
)
def test_an_edit_is_validated(cli, sample, id_, old, new, said):
    cli("import", ONBOARDING)
    text = KINDS["pipeline"].text(cli("list", f"id:{id_}", "--json").json[0]["value"])
    assert old in text
    ran = cli("edit", id_, text.replace(old, new))
    assert ran.status != 0 and said in ran.err + ran.out


def test_an_edit_cannot_put_two_flows_on_one_table(accepted, cli, review, warehouse):
    value = json.dumps(cli("list", "id:2", "--json").json[0]["value"])
    assert cli("edit", 2, value.replace("product_copies", "order_changes")).status == 0
    assert "The flow 100 writes demo.bronze.order_changes too" in "".join(cli("plan")[1:])
    applying.apply(review, warehouse)
    assert [row["id"] for row in cli("list", "is:invalid", "--json").json] == [2]


def test_preflight_prints_missing_grants_as_sql(accepted, cli, server, monkeypatch):
    server.warehouse.execute(create(BRONZE, "bronze"))
    cli("refresh")
    monkeypatch.setattr("lakevet.core.warehouse.connect.identity_of", lambda _: "ci")
    server.inject(PRETEND, "_privileges", times=None)
    out = cli("doctor").out
    for grant in (
        "MODIFY ON TABLE `demo`.`bronze`.`bronze_dataflowspec`",
        "CREATE TABLE ON SCHEMA `demo`.`shop`",
        "SELECT ON TABLE `demo`.`shop`.`products`",
        "READ VOLUME ON VOLUME `demo`.`bronze`.`landing`",
        "USE CATALOG ON CATALOG `demo`",
    ):
        assert f"GRANT {grant} TO `ci`;" in out


def test_a_faulty_or_unfilled_file_adds_nothing(cli, server):
    change(ONBOARDING, "dev: shop", "dev: {silver_schema}")
    ran = cli("import", ONBOARDING)
    assert ran.status == 2 and "--set silver_schema=VALUE" in ran.err
    line = change(ONBOARDING, "[order_id]", "[id]")
    ran = cli("import", ONBOARDING, "--set", "silver_schema=shop")
    assert ran.status == 2 and f"{ONBOARDING}:{line}: A CDC key" in ran.err


def test_the_rows_go_where_they_are_told(cli, server):
    cli("import", ONBOARDING, "--dataflowspec", "demo.ops.{layer}_x", "--map-schema", "shop=mart")
    rows = cli("list", "--json").json
    assert {row["name"].removeprefix("demo.ops.") for row in rows} == {
        *("bronze_x", "silver_x", "shop-pipeline")
    }
    assert all("missing" in row["flags"] for row in rows)
    assert "shop" not in json.dumps([row["value"].get("targetDetails") for row in rows])


def test_a_table_that_is_something_else_is_never_written(cli, server):
    server.warehouse.execute(f"CREATE TABLE {BRONZE} (secret STRING)")
    cli("import", ONBOARDING)
    assert [row["id"] for row in cli("list", "is:invalid", "--json").json] == [1, 2]


def test_a_local_catalog_takes_the_rows_and_no_pipeline(cli, review, sample, shop):
    cli("import", ONBOARDING, "--local", shop)
    cli("accept", "all")
    plan = build_plan(review)
    assert len(plan.statements) == 4
    assert ["only a workspace" in each.why for each in plan.waiting] == [True]


TEXTS = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=12)


@settings(max_examples=40)
@given(TEXTS.filter(lambda name: "${" not in name), TEXTS)
def test_any_name_and_comment_survive_as_ddl(name, comment):
    inner = {"metadata": {"comment": comment}, "name": name, "nullable": False, "type": "long"}
    array = {"containsNull": True, "elementType": {"fields": [inner], "type": "struct"}}
    struct = {"fields": [inner | {"type": array | {"type": "array"}}], "type": "struct"}
    assert isinstance(columns_of(struct), list)


def test_what_the_export_writes_is_valid_and_can_be_applied(cli, review):
    fill_shop(review, cli)
    assert cli("export", "sdp-meta", "-o", "out").status == 0
    file = "out/conf/onboarding.json"
    for env in ("dev", "prod"):
        ran = cli("pipeline", "validate", file, "--env", env)
        assert ran[:2] == (0, "") and "not checked" not in ran.err
    values = ("uc_volume_path=/Volumes/shop/core/v", "uc_catalog_name=shop")
    values += ("bronze_schema=core", "silver_schema=core")
    assert cli("import", file, "--env", "dev", *(f"--set={each}" for each in values)).status == 0
    assert cli("accept", "kind:pipeline").status == 0
    with LocalWarehouse("shop.duckdb") as warehouse:
        counts = applying.apply(review, warehouse, "kind:pipeline").counts
    assert counts == {"applied": 6, "waiting": 1}


def test_a_catalog_map_moves_every_source(cli, sample, shop):
    more = "{source_database: demo.shop, source_table: old}"
    feed = f"\n  bronze_append_flows: [{{name: a, source_format: delta, source_details: {more}}}]"
    change(ONBOARDING, "bronze_table: product_copies", f"bronze_table: product_copies{feed}")
    cli("import", ONBOARDING, "--local", shop, "--map-catalog", "demo=prod")
    text = json.dumps([(row["name"], row["value"]) for row in cli("list", "all", "--json").json])
    assert "/Volumes/prod/bronze/landing/orders" in text and '"old"' in text
    assert "demo" not in text


def test_the_plan_tells_dataflowspec_tables_from_pipelines(accepted, review):
    assert " on 2 dataflowspec tables and 1 pipeline, " in build_plan(review).headline()
