"""Making, changing and taking back, on the loopback workspace."""

import json
import os
import signal
import subprocess
import sys

import pytest

from lakevet.core.kinds import KINDS
from lakevet.core.metric import statements
from lakevet.core.review.runs import get_run
from support import applying, build
from support.assets import (
    DEPOTS,
    LOADS,
    THEIRS,
    collection,
    document,
    make_theirs,
    suggestion,
)
from support.loopback import DROP_REPLY, DROP_REQUEST, Call, Http

both = pytest.mark.parametrize("kind", ["genie", "dashboard"])


@pytest.fixture
def accepted(review, cli):
    def accept(kind, value=None, **name):
        build.add(review, suggestion(kind, value, **name))
        assert cli("refresh").status == 0
        assert cli("accept", "status:pending", "--allow", "overwrites,revisit").status == 0

    return accept


def retitle(held, id_, title):
    held.update(id_, **{"title" if held.plural == "spaces" else "display_name": title})


@both
def test_an_update_and_its_rollback_keep_everything(kind, review, server, warehouse, accepted):
    id_, held = make_theirs(server, kind), collection(server, kind)
    before = held.items[id_]
    accepted(kind, document(kind, title="Another title"))
    assert applying.apply(review, warehouse).counts == {"applied": 1}
    assert held.body(id_) != THEIRS[kind] and held.items[id_]["warehouse_id"] == "theirs"
    assert applying.roll_back(review, warehouse).counts == {"restored": 1}
    assert list(held.items) == [id_] and held.body(id_) == THEIRS[kind]
    unequal = {key for key, value in held.items[id_].items() if before[key] != value}
    assert unequal - {held.body_key} == {"etag"}


@both
@pytest.mark.parametrize("in_flight", [False, True])
def test_an_outside_edit_goes_stale(kind, in_flight, review, server, warehouse, accepted):
    id_, held = make_theirs(server, kind), collection(server, kind)
    accepted(kind)
    if in_flight:  # after the last read, so that only the etag can tell
        server.inject(Call(before=lambda: retitle(held, id_, "Mine")), "PATCH")
    else:
        retitle(held, id_, "Mine")
    assert applying.apply(review, warehouse).counts == {"stale": 1}
    assert list(held.items) == [id_] and held.body(id_) == THEIRS[kind]


@both
def test_a_new_etag_alone_stops_nothing(kind, review, server, warehouse, accepted):
    id_, held = make_theirs(server, kind), collection(server, kind)
    accepted(kind)
    server.inject(Call(before=lambda: held.update(id_)), "PATCH")
    assert applying.apply(review, warehouse).counts == {"applied": 1}


@both
@pytest.mark.parametrize("fault", [DROP_REPLY, DROP_REQUEST])
def test_a_lost_reply_makes_no_twin(kind, fault, review, server, warehouse, accepted):
    accepted(kind, document(kind, title="Not its name", folder="/Shared"))
    server.inject(fault, "POST")
    assert applying.apply(review, warehouse).counts == {"applied": 1}
    held = collection(server, kind)
    assert [each["parent_path"] for each in held.items.values()] == ["/Shared"]
    server.inject(DROP_REPLY, "DELETE")
    assert applying.roll_back(review, warehouse).counts == {"restored": 1}
    assert (len(held.items), len(held.trash)) == (0, 1)


def test_a_kill_makes_no_twin(review, server, warehouse, accepted):
    accepted("genie")
    server.inject(Call(after=lambda: os.kill(get_run(review, 1).pid, signal.SIGKILL)), "POST")
    ran = subprocess.run([sys.executable, "-m", "lakevet.cli", "apply", "--yes"], timeout=90)
    assert ran.returncode and build.row(review, "id:1").status.label == "accepted"
    applying.apply(review, warehouse)
    assert build.row(review, "id:1").status.label == "applied" and len(server.writes) == 1
    applying.roll_back(review, warehouse, "1")
    assert not server.spaces.items


@both
def test_a_rollback_leaves_what_was_edited_since(kind, review, server, warehouse, accepted, cli):
    accepted(kind)
    applying.apply(review, warehouse)
    cli("refresh")
    [id_] = (held := collection(server, kind)).items
    retitle(held, id_, "Mine")
    assert [each["drift"] for each in cli("drift", "--json").json] == ["changed"]
    assert applying.roll_back(review, warehouse).counts == {"changed": 1}
    assert list(held.items) == [id_]


@both
def test_one_is_found_among_hundreds_with_few_calls(kind, review, server, cli):
    for title in ["Yard", *map(str, range(250))]:
        make_theirs(server, kind, title)
    build.add(review, suggestion(kind))
    cli("refresh")
    assert "overwrites" in build.flags(review, "id:1")
    assert sum(each.path.startswith(collection(server, kind).path) for each in server.requests) == 4


@pytest.mark.parametrize(("twins", "why"), [(2, "Several Genie spaces"), (1, "CAN EDIT")])
def test_one_that_cannot_be_told_or_read_is_not_written(twins, why, review, server, cli):
    server.spaces.read_only.update(make_theirs(server, "genie") for _ in range(twins))
    build.add(review, suggestion("genie"))
    assert why in cli("refresh").err
    cli("accept", "id:1")
    assert why in cli("plan").out
    cli("apply", "--yes")
    assert not server.writes


def test_a_denied_write_asks_for_no_sql_grant(review, server, warehouse, accepted):
    accepted("genie")
    server.inject(Http(403, body={"error_code": "PERMISSION_DENIED", "message": "No."}), "POST")
    applying.apply(review, warehouse)
    assert "CAN USE on the warehouse" in build.row(review, "id:1").error


@both
def test_a_local_catalog_reviews_and_says_why_it_cannot_apply(kind, local, review, cli):
    build.add(review, suggestion(kind))
    assert cli("check", "--local", local).status == 0
    assert cli("accept", "all").status == 0
    ran = cli("plan")
    assert "only a Databricks workspace can take it" in ran.out + ran.err


FAULTS = {
    f"SELECT sum(tons) AS n FROM {LOADS}": "contradicted",
    f"SELECT CAST(grade AS INT) AS n FROM {LOADS}": "contradicted",
    f"DELETE FROM {LOADS}": "contradicted",
    f"SELECT 1 AS n; DROP TABLE {LOADS}": "contradicted",
    "SELECT yard.core.own() AS n": "inconclusive",
}


@both
def test_check_runs_an_edit_and_only_reads(kind, review, server, cli):
    build.add(review, *(suggestion(kind, name=f"n{n}") for n in range(len(FAULTS))))
    cli("refresh")
    assert cli("check").status == 0
    for id_, sql in enumerate(FAULTS, 1):
        build.edit(review, f"id:{id_}", KINDS[kind].normalise(document(kind, sql)))
    assert cli("check").status == 1
    found = [(row["status"], row["flags"]) for row in cli("list", "all", "--json").json]
    assert found == [("stale", [flag]) for flag in FAULTS.values()]
    assert not server.writes and not any("own(" in each for each in server.statements)


@pytest.mark.parametrize(("kind", "queries"), [("genie", 4), ("dashboard", 1)])
def test_parameters_snippets_and_short_names_run(kind, queries, review, local, cli):
    build.add(review, suggestion(kind, {"title": "T"} | KINDS[kind].format.document(THEIRS[kind])))
    [found] = cli("check", "--json", "--local", local).json
    assert (found["passed"], found["queries"]) == (True, queries)


HIDDEN = {"identifier": DEPOTS, "hidden": ["Keeper"]}
SAMPLED = {
    "identifier": DEPOTS,
    "columns": {"keeper": {"exclude": True, "enable_entity_matching": True}},
}


@pytest.mark.parametrize(
    ("kind", "value", "is_held"),
    [
        ("genie", document("genie", tables=[DEPOTS]), True),
        ("genie", document("genie", tables=[SAMPLED]), True),
        ("genie", document("genie", tables=[HIDDEN]), False),
        ("genie", document("genie", f"SELECT `keeper` FROM {DEPOTS}", tables=[HIDDEN]), True),
        ("dashboard", document("dashboard", f"SELECT d.*, 1 AS n FROM {DEPOTS} d"), True),
        ("dashboard", document("dashboard", f"SELECT count(*) AS n FROM {DEPOTS}"), False),
    ],
)
def test_what_shows_a_sensitive_column_is_held(kind, value, is_held, review, local, cli):
    build.add(review, suggestion(kind, value))
    cli("refresh", "--local", local)
    assert "leak" not in build.flags(review, "id:1")
    build.add(review, build.pii("keeper", "pii", DEPOTS))
    assert ("leak" in build.flags(review, "id:1")) == is_held
    build.reject(review, "kind:pii")
    assert "leak" not in build.flags(review, "id:1")


def test_a_column_tagged_after_the_decision_stops_the_apply(review, server, warehouse, accepted):
    accepted("genie")
    tag = "SET TAGS ('data_classification' = 'protected')"
    server.warehouse.execute(f"ALTER TABLE {LOADS} ALTER COLUMN grade {tag}")
    assert applying.apply(review, warehouse).counts == {"stale": 1}
    assert not server.writes


@both
def test_the_calls_are_those_of_the_sdk(kind, review, server, warehouse, accepted):
    from databricks.sdk import WorkspaceClient
    from databricks.sdk.service.dashboards import Dashboard

    held = collection(server, kind)

    def seen():
        reads = (r for r in server.requests if r.method == "GET" and r.path.startswith(held.path))
        [id_] = held.trash
        gets = {(r.path.replace(id_, "ID"), json.dumps(r.query)) for r in reads}
        lines = [[*each.replace(id_, "ID").split(" ", 2), "{}"] for each in server.writes]
        writes = [(line[0], line[1], json.loads(line[2])) for line in lines]
        for each in (server.requests, server.statements, held.trash):
            each.clear()
        return gets, writes

    accepted(kind, document(kind, folder="/Shared"))
    applying.apply(review, warehouse)
    accepted(kind, document(kind, "SELECT 2 AS n"))
    applying.apply(review, warehouse)
    applying.roll_back(review, warehouse)
    applying.roll_back(review, warehouse, "1")
    gets, writes = seen()
    assert [method for method, *_ in writes] == ["POST", "PATCH", "PATCH", "DELETE"]

    w = WorkspaceClient(host=server.host, token=server.token)
    made, *changes, _ = (body for *_, body in writes)
    if kind == "genie":
        id_ = w.genie.create_space(**made).space_id
        assert w.genie.list_spaces(page_size=100).spaces[0].space_id == id_
        for body in changes:
            assert body["etag"]
            body["etag"] = w.genie.get_space(id_, include_serialized_space=True).etag
            w.genie.update_space(id_, **body)
        w.genie.trash_space(id_)
    else:
        id_ = w.lakeview.create(Dashboard(**made)).dashboard_id
        assert next(w.lakeview.list(page_size=100)).dashboard_id == id_
        for body in changes:
            assert body["etag"]
            body["etag"] = w.lakeview.get(id_).etag
            w.lakeview.update(id_, Dashboard(**body))
        w.lakeview.trash(id_)
    assert seen() == (gets, writes)


def test_a_catalog_map_moves_a_datasets_own_catalog():
    dataset = {"name": "d", "sql": "SELECT count(*) AS n FROM loads", "schema": "core"}
    value = suggestion("dashboard", document("dashboard", datasets=[dataset | {"catalog": "dev"}]))
    moved = KINDS["dashboard"].renamed(value.value, lambda name: name.replace("dev.", "yard."))
    assert moved["datasets"] == [dataset | {"catalog": "yard"}]


def test_a_metric_view_that_renames_a_sensitive_column_is_held(review, server, cli):
    source = f"SELECT keeper AS k FROM {DEPOTS}"
    view = {"version": 1.1, "source": source, "dimensions": [{"name": "k", "expr": "k"}]}
    server.warehouse.execute(statements.create("yard.core.who", view))
    build.add(review, build.pii("keeper", "pii", DEPOTS))
    build.add(review, suggestion("genie", document("genie", metric_views=["yard.core.who"])))
    cli("refresh")
    assert "leak" in build.flags(review, "kind:genie")
