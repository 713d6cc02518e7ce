"""`suggest genie`, `suggest dashboards`, and dbxmetagen's table."""

import csv
import json

import pytest

import lakevet.api
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.sample_data.build import build_catalog
from support import applying, build
from support.assets import DEPOTS, LOADS, THEIRS, collection, make_theirs
from support.loopback import Loopback, Refuse

WHAT = {"genie": "genie", "dashboard": "dashboards"}
SHOP = "demo.shop.*ers"
"""Customers, orders and suppliers."""
both = pytest.mark.parametrize("kind", WHAT)


def test_the_shop_from_keys_to_a_space_and_a_dashboard_and_back(review, cli, tmp_path, monkeypatch):
    with Loopback(build_catalog(tmp_path / "demo")) as server:
        server.export(monkeypatch)
        assert cli("suggest", "keys", SHOP).status == 0
        cli("accept", "kind:pk,fk", "--allow", "not-null")
        assert cli("suggest", "metrics", SHOP).status == 0
        assert cli("accept", "kind:metric").status == 0
        with server.connect() as warehouse:
            assert set(applying.apply(review, warehouse).counts) == {"applied"}
            for what in WHAT.values():
                assert cli("suggest", what, SHOP).status == 0
            assert cli("accept", "kind:genie,dashboard").status == 0
            assert applying.apply(review, warehouse).counts == {"applied": 2}

            [space] = map(server.spaces.body, server.spaces.items)
            [dashboard] = map(server.dashboards.body, server.dashboards.items)
            views = [each["identifier"] for each in space["data_sources"]["metric_views"]]
            assert "demo.shop.orders_metrics" in views and space["instructions"]["join_specs"]
            customers = next(
                t for t in space["data_sources"]["tables"] if "custom" in t["identifier"]
            )
            off = {
                "exclude": True,
                "enable_format_assistance": False,
                "enable_entity_matching": False,
            }
            assert {"column_name": "email", **off} in customers["column_configs"]
            assert "email" not in json.dumps([dashboard, space["instructions"]])
            sql = {each["name"]: "".join(each["queryLines"]) for each in dashboard["datasets"]}
            assert "MEASURE(" in sql["orders_metrics_totals"]
            plain = warehouse.query("SELECT count(*), sum(total_amount) FROM demo.shop.orders")
            assert warehouse.query(sql["orders_metrics_totals"]).rows[0][:2] == plain.rows[0][:2]
            assert "nothing to add" in cli("suggest", "genie", SHOP).out

            for run in ("2", "1"):
                assert set(applying.roll_back(review, warehouse, run).counts) == {"restored"}
            assert not (server.spaces.items or server.dashboards.items)
            listed = "SELECT 1 FROM demo.information_schema.tables WHERE table_type = 'METRIC_VIEW'"
            assert not warehouse.query(listed).rows


def test_only_what_is_approved_is_used(review, local, cli):
    build.add(
        review,
        build.foreign_key("depot", DEPOTS, table=LOADS),
        build.comment("grade", "Approved.", LOADS),
        build.comment("tonnes", "Pending.", LOADS),
        build.pii("keeper", "pii", DEPOTS),
    )
    cli("refresh", "--local", local)
    build.accept(review, "id:1")
    build.accept(review, "id:2")
    assert cli("suggest", "genie", "yard.core.*", "--title", "Yard").status == 0
    [row] = cli("list", "kind:genie", "--json").json
    assert row["value"]["tables"] == [
        {"identifier": DEPOTS, "hidden": ["keeper"]},
        {"identifier": LOADS, "columns": {"grade": "Approved."}},
    ]
    assert row["value"]["joins"][0]["sql"] == "`loads`.`depot` = `depots`.`id`"
    assert any("region" in each["sql"] for each in row["value"]["examples"])
    assert (row["flags"], row["claims"][0]["holds"]) == ([], True)


def test_a_space_waits_for_its_metric_view_in_the_same_run(review, server, warehouse, cli):
    view = {"version": 1.1, "source": LOADS, "measures": [{"name": "n", "expr": "COUNT(1)"}]}
    build.add(review, Suggestion("metric", Target("yard.core.m", object="metric_view"), view))
    cli("refresh")
    cli("accept", "all")
    assert "Not applied yet" in cli("suggest", "genie", "yard.core.*").out
    cli("accept", "all")
    assert "is not applied yet" in cli("plan", "kind:genie").out
    assert applying.apply(review, warehouse).counts == {"applied": 2}
    assert [each.split()[0] for each in server.writes] == ["CREATE", "POST"]


@both
def test_a_domain_is_its_tagged_and_approved_tables(kind, review, local, cli):
    build.add(review, Suggestion("domain", Target(LOADS), {"domain": "haulage"}))
    cli("refresh", "--local", local)
    assert cli("suggest", WHAT[kind], "--domain", "haulage").status == 2
    cli("accept", "all")
    assert cli("suggest", WHAT[kind]).status == 2
    with lakevet.api.open_review(review.path) as opened:
        assert opened.suggest(WHAT[kind], domain="Haulage").added == 1
    value = build.row(review, f"kind:{kind}").value
    assert value["title"] == "Haulage" and DEPOTS not in json.dumps(value)


@both
def test_sql_that_fails_is_left_out_and_reported(kind, review, server, cli):
    server.inject(Refuse("[DIVIDE_BY_ZERO] No."), "DATE_TRUNC", times=None)
    ran = cli("suggest", WHAT[kind], LOADS)
    assert ran.status == 1 and "DIVIDE_BY_ZERO" in ran.err
    text = json.dumps(build.row(review, "all").value)
    assert "GROUP BY" in text and "DATE_TRUNC" not in text


@both
def test_one_that_exists_is_found_first_and_only_added_to(kind, review, server, warehouse, cli):
    id_, held = make_theirs(server, kind, "Theirs"), collection(server, kind)
    assert "'Theirs' shows them all" in cli("suggest", WHAT[kind], LOADS).out
    assert cli("suggest", WHAT[kind], LOADS, "--title", "Theirs").status == 0
    assert build.flags(review, "id:1") == ["overwrites"]
    cli("accept", "id:1")
    assert applying.apply(review, warehouse).counts == {"applied": 1}

    def is_within(old, new):
        if isinstance(old, dict):
            return all(key in new and is_within(each, new[key]) for key, each in old.items())
        if isinstance(old, list):
            return all(any(is_within(each, other) for other in new) for each in old)
        return old == new

    assert list(held.items) == [id_] and held.body(id_) != THEIRS[kind]
    assert is_within(THEIRS[kind], held.body(id_))


def test_dbxmetagens_table_is_imported(review, server, warehouse, cli):
    id_ = make_theirs(server, "genie", "Renamed since")
    server.warehouse.execute(f"ALTER TABLE {DEPOTS} ALTER COLUMN keeper SET TAGS ('pii' = 'yes')")
    config = {
        "version": 2,
        "config": {"sample_questions": [{"id": "a" * 24, "question": ['The "best" one?']}]},
        "data_sources": {"tables": [{"identifier": "dev.core.depots"}], "metric_views": []},
        "instructions": {
            "example_question_sqls": [
                {"id": "b" * 32, "question": ["Q"], "sql": ["SELECT nope\nFROM dev.core.depots"]}
            ]
        },
    }
    stored = json.dumps(config).replace('\\"', '"').replace("\\n", "\n")
    with open("genie_spaces.csv", "w", newline="") as file:
        csv.writer(file).writerows(
            [
                ["space_id", "title", "tables", "config_json", "version", "status", "deleted_at"],
                [id_, "Depots", "[]", stored, 2, "null", "null"],
                [id_, "Old", "[]", stored, 1, "superseded", ""],
                ["c" * 32, "Gone", "[]", stored, 1, "active", "2026-01-01"],
                ["d" * 32, "Broken", "[]", "{", 1, "active", ""],
            ]
        )
    ran = cli("import", "genie_spaces.csv", "--map-catalog", "dev=yard")
    assert ran.status == 1 and "config_json is not valid JSON" in ran.err
    [row] = build.rows(review)
    assert row.live["title"] == "Renamed since" and row.value["description"] == "Ours."
    assert row.value["tables"] == [{"identifier": DEPOTS, "hidden": ["keeper"]}]
    assert row.value["questions"] == ['The "best" one?']
    assert cli("check").status == 1
    assert build.flags(review, "id:1") == ["overwrites", "contradicted"]
