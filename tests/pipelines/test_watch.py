"""`pipeline list`, `start`, `stop` and `events`, their screen, and their methods."""

import io
import json
from pathlib import Path

import pytest

from lakevet.api import LakevetError, open_review
from lakevet.core.warehouse import pipelines
from lakevet.core.workbench import Workbench
from support import applying
from support.loopback import DROP_REPLY
from support.sdp_meta import ONBOARDING, change, deployed
from support.stage import on_screen


@pytest.fixture
def id_(server):
    server.pipelines.add({"name": "Not ours", "configuration": {"layer": "gold"}})
    server.pipelines.add({"name": "tagged", "tags": {"sdp_meta": "0.1.0"}})
    return server.pipelines.add(deployed("Orders"))


@pytest.fixture
def answer(monkeypatch):
    def type_in(text):
        monkeypatch.setattr("sys.stdin", terminal := io.StringIO(text))
        terminal.isatty = lambda: True

    return type_in


@pytest.fixture
def undoing(cli, id_, review, server, warehouse):
    """Comments are applied on one of its tables and on another, and an update wipes both."""
    tables = ("demo.shop.price_list", "demo.shop.products")
    Path("c.sql").write_text(
        "".join(f"COMMENT ON TABLE {t} IS 'What we charge for goods.';" for t in tables)
    )
    cli("import", ONBOARDING, "c.sql")
    cli("accept", "all")
    assert applying.apply(review, warehouse).counts == {"applied": 7}
    server.pipelines.on_end = lambda: [
        server.warehouse.execute(f"COMMENT ON TABLE {table} IS NULL") for table in tables
    ]


@pytest.fixture
def bench(review, server):
    with Workbench() as bench:
        yield bench


def test_pipelines_are_found_by_tag_or_configuration(cli, id_, server):
    server.pipelines.hidden.add(server.pipelines.add(deployed("hidden")))
    server.pipelines.throttled, server.state = 3, "STOPPED"
    orders, tagged = cli("pipeline", "list", "--json").json
    assert orders == {
        "name": "Orders",
        "id": id_,
        "state": "IDLE",
        "update": None,
        "update_state": None,
        "creator": "steward@example.com",
        "version": "0.0.9",
        "groups": ["shop"],
        "link": f"{server.host}/pipelines/{id_}",
    }
    assert (tagged["name"], tagged["version"], server.state) == ("tagged", "0.1.0", "STOPPED")
    assert orders["link"] in cli("pipeline", "list").out
    assert "not a pipeline of SDP-META" in cli("pipeline", "stop", "Not ours").err
    assert "No pipeline is called" in cli("pipeline", "events", "nope").err
    server.pipelines.add(deployed("Orders"))
    assert "Give its id" in cli("pipeline", "start", "Orders", "--yes").err


def test_reads_keep_to_the_rate(cli, server, monkeypatch):
    monkeypatch.setattr(pipelines, "READS_PER_SECOND", 40)
    for number in range(20):
        server.pipelines.add(deployed(f"p{number}"))
    assert len(cli("pipeline", "list", "--json").json) == 20
    assert server.pipelines.reads[-1] - server.pipelines.reads[0] > 0.4


def test_starting_asks_and_is_no_full_refresh_unless_told(answer, cli, id_, server):
    assert cli("pipeline", "start", "Orders").status == 2
    answer("n\n")
    ran = cli("pipeline", "start", "Orders", "--full-refresh")
    assert (ran.status, server.writes) == (2, []) and "empties every table" in ran.err
    answer("y\n")
    assert cli("pipeline", "start", "Orders").status == 0
    assert "has an update already" in cli("pipeline", "start", id_, "--yes").err
    assert cli("pipeline", "stop", "shop", "--json").json[0]["update_state"] == "CANCELED"
    assert cli("pipeline", "start", "Orders", "--yes", "--full-refresh").status == 0
    bodies = [json.loads(each.partition("updates ")[2]) for each in server.writes[::2]]
    assert [body["full_refresh"] for body in bodies] == [False, True]


def test_a_start_whose_reply_is_lost_is_not_sent_again(cli, id_, server):
    server.inject(DROP_REPLY, "/updates")
    assert "It may have started" in cli("pipeline", "start", "Orders", "--yes").err
    assert len(server.writes) == 1


def test_a_failed_update_says_why(cli, id_, server):
    server.pipelines.ends_as = "FAILED"
    ran = cli("pipeline", "start", "Orders", "--yes", "--wait")
    assert ran.status == 1 and "A source is missing." in ran.err


def test_only_the_latest_events_are_read(cli, id_, server):
    for number in range(1_000):
        server.pipelines.tell(id_, f"\x1b[2J{number}")
    events = cli("pipeline", "events", "Orders", "--limit", 150, "--json").json
    assert [each["message"][4:] for each in events] == list(map(str, range(999, 849, -1)))
    assert sum(each.path.endswith("/events") for each in server.requests) == 2
    assert "\x1b" not in cli("pipeline", "events", "Orders").out


def test_drift_on_its_tables_is_offered_when_an_update_ends(answer, cli, undoing):
    answer("y\ny\n")
    ran = cli("pipeline", "start", "Orders", "--wait")
    assert ran.status == 1 and "price_list" in ran.out and "products" not in ran.out
    assert [row["table"] for row in cli("pipeline", "drift", "shop", "--json").json] == [
        "demo.shop.price_list"
    ]


def test_the_methods(undoing):
    with open_review() as review:
        assert list(review.pipelines().name) == ["Orders", "tagged"]
        with pytest.raises(LakevetError, match="confirm=True"):
            review.start_pipeline("Orders")
        assert review.start_pipeline("Orders", confirm=True)["state"] == "RUNNING"
        assert review.stop_pipeline("Orders", wait=True)["update_state"] == "CANCELED"
        assert len(review.pipeline_events("Orders", limit=1)) == 1
        assert list(review.drift(pipeline="Orders").table) == ["demo.shop.price_list"]
        assert review.validate_pipeline(ONBOARDING, env="dev").empty
        line = change(ONBOARDING, "dev: shop", "dev: {silver_schema}")
        filled = {"silver_schema": "a b"}
        assert list(review.validate_pipeline(ONBOARDING, placeholders=filled).line) == [line]
        assert "dev: a b" in review.preview_pipeline(ONBOARDING, placeholders=filled)


def test_each_request_is_what_the_sdk_sends(cli, review, server, warehouse):
    from databricks.sdk import WorkspaceClient
    from databricks.sdk.service.pipelines import PipelineSpec
    from databricks.sdk.service.workspace import ImportFormat, Language

    def recorded():
        found = [
            (each.method, each.path.replace(id_, "ID"), each.query)
            for each in server.requests
            if each.path.startswith(("/api/2.0/pipelines", "/api/2.0/workspace/"))
        ]
        lines = (each.replace(id_, "ID") for each in server.writes if "/api/2.0/" in each[:20])
        writes = [
            (line, json.loads("{" + (body or "}")))
            for line, _, body in (each.partition(" {") for each in lines)
        ]
        server.requests.clear(), server.statements.clear()
        reads = {
            (path.partition("/updates/")[0], *query.items())
            for method, path, query in found
            if method == "GET"
        }
        return reads, writes

    cli("import", ONBOARDING)
    cli("accept", "id:5")
    applying.apply(review, warehouse)
    [(id_, made)] = server.pipelines.items.items()
    first = PipelineSpec.from_dict(made["spec"]).as_shallow_dict()
    cli("pipeline", "start", id_, "--yes", "--wait")
    cli("pipeline", "stop", id_)
    cli("pipeline", "events", id_)
    cli("edit", 5, json.dumps(cli("list", "id:5", "--json").json[0]["value"] | {"name": "Shop"}))
    applying.apply(review, warehouse)
    applying.roll_back(review, warehouse)
    applying.roll_back(review, warehouse, "1")
    ours = recorded()

    [notebook] = server.pipelines.files
    del server.pipelines.files[notebook]
    w = WorkspaceClient(host=server.host, token=server.token)
    w.workspace.import_(
        notebook,
        content=ours[1][0][1]["content"],
        format=ImportFormat.SOURCE,
        language=Language.PYTHON,
    )
    w.workspace.get_status(notebook)
    given = {key: value for key, value in first.items() if key not in ("id", "channel", "edition")}
    first["id"] = id_ = w.pipelines.create(**given).pipeline_id
    assert [each.name for each in w.pipelines.list_pipelines(max_results=100)] == [first["name"]]
    update = w.pipelines.start_update(id_, full_refresh=False, validate_only=False).update_id
    assert w.pipelines.get_update(id_, update).update.state.value == "COMPLETED"
    w.pipelines.stop(id_)
    assert len(list(w.pipelines.list_pipeline_events(id_, max_results=20))) == 2
    for spec in (first | {"name": "Shop"}, first):
        w.pipelines.update(id_, **spec, expected_last_modified=w.pipelines.get(id_).last_modified)
    w.pipelines.delete(id_, cascade=False)
    assert recorded() == ours


@on_screen
async def test_an_update_is_started_and_followed_on_the_screen(stage, undoing, bench, server):
    server.pipelines.ends_as = None
    await stage.press("|")
    assert "Not ours" not in await stage.until("2 pipelines")
    sent = len(server.writes)
    assert "empties every table" in await stage.press("F")
    assert "Start an update of Orders?" in await stage.press("ns")
    assert len(server.writes) == sent
    await stage.press("y")
    await stage.until("The update has started.")
    assert '"full_refresh": false' in server.writes[-1]
    server.pipelines.end(list(server.pipelines.items)[-1], "COMPLETED")
    await stage.until("l checks for drift")
    assert "1 of 1 applied row drifted" in await stage.press("l")


@on_screen
async def test_keys_work_while_500_pipelines_are_read(stage, bench, server, monkeypatch):
    monkeypatch.setattr(pipelines, "READS_PER_SECOND", 60)
    for number in range(500):
        server.pipelines.add(deployed(f"load_{number:03}"))
    await stage.press("|")
    await stage.until("load_003")
    text = await stage.press("jj")
    assert "▸load_002" in text and "Reading pipelines" in text
    monkeypatch.setattr(pipelines, "READS_PER_SECOND", 5_000)
    await stage.wait_until(lambda: len(stage.app.screen.found) == 500)
    assert "▸load_499" in await stage.press("G")
    assert {each.query.get("page_token") for each in server.requests} >= {"100", "400"}
    assert "10 of 500 pipelines" in await stage.press("/load_12<enter>")
    assert "500 pipelines" in await stage.press("/" + "<backspace>" * 7 + "<enter>")
