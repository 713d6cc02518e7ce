import doctest
import inspect
from pathlib import Path

import pandas
import pytest

from lakevet import api
from lakevet.api import Incomplete, LakevetError, open_review
from support.build import local_catalog
from support.loopback import Loopback

PAGE = Path(__file__).parents[1] / "docs" / "python.md"
BIG = 2**62 + 1


@pytest.fixture(params=["local", "databricks"])
def opened(request, tmp_path, monkeypatch):
    path = local_catalog(
        tmp_path / "yard.duckdb",
        "CREATE TABLE bins (id BIGINT, mass DOUBLE)",
        f"INSERT INTO bins VALUES ({BIG}, 1), (NULL, 2)",
        "CREATE TABLE gates (name VARCHAR); INSERT INTO gates VALUES ('north')",
    )
    if request.param == "local":
        with open_review(local=path) as review:
            yield review
    else:
        with Loopback(path) as server:
            server.export(monkeypatch)
            with open_review() as review:
                yield review


def test_the_examples_of_the_manual_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 20
    assert not failed


@pytest.mark.parametrize("owner", [api.Review, api.Tables])
def test_every_method_is_documented(owner):
    page = PAGE.read_text(encoding="utf-8")
    public = [name for name, _ in inspect.getmembers(owner) if not name.startswith("_")]
    assert [name for name in public if f"`{name}(" not in page] == []


def test_numbers_stay_exact_beside_nulls(opened):
    found = opened.tables("yard.core.*").sql("SELECT * FROM {full_table_name}")
    assert list(found.columns) == ["table", "id", "mass", "name"]
    assert list(found["id"].dropna()) == [BIG]
    assert pandas.api.types.is_float_dtype(found["mass"])
    empty = opened.tables("yard.core.gates").sql("SELECT * FROM {full_table_name} WHERE false")
    assert (list(empty.columns), len(empty)) == (["table", "name"], 0)


def test_an_exception_in_map_stops_no_other_table(opened):
    with pytest.raises(Incomplete) as raised:
        opened.tables("yard.core.*").map(lambda table: table.state.columns["name"].type)
    assert raised.value.result == {"yard.core.gates": "string"}
    assert raised.value.failures == {"yard.core.bins": "KeyError: 'name'"}


def test_writing_is_asked_for_by_name(opened):
    gates, delete = opened.tables("yard.core.gates"), "DELETE FROM {full_table_name}"
    with pytest.raises(LakevetError, match="write=True"):
        gates.sql(delete)
    with pytest.raises(Incomplete, match="not certainly read-only"):
        gates.map(lambda table: table.sql(delete))
    assert gates.explain(delete) == ["DELETE FROM `yard`.`core`.`gates`"]
    assert list(gates.sql(delete, write=True)["num_affected_rows"]) == [1]


def test_a_review_that_is_not_there_is_not_an_empty_one(opened, tmp_path):
    assert opened.tables("yard.*.*", having_columns=["name"]).names() == ["yard.core.gates"]
    for call in (opened.rows, opened.plan, opened.drift):
        with pytest.raises(LakevetError, match="no review"):
            call()
    assert not (tmp_path / "lakevet.db").exists()


def test_a_run_that_never_connected_is_an_error_and_not_a_partial_result(tmp_path):
    path = local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE gates (name VARCHAR)")
    with open_review(local=path) as review:
        review.accept(review.tables("yard.*.*").tag("team", "ops").query)
    Path(path).write_text("no longer a catalog")
    with open_review() as review, pytest.raises(LakevetError, match=r"yard\.duckdb") as raised:
        review.apply(review.plan())
    assert not isinstance(raised.value, Incomplete)


def test_deciding_and_a_run_that_goes_stale(opened):
    tables = opened.tables("yard.core.*")
    query = tables.tag("team", "ops").query
    assert opened.reject(query).count == opened.reset(query).count == 2
    assert opened.accept(query, allow="overwrites").count == opened.undo().rows == 2
    assert opened.redo().rows == 2
    with pytest.raises(LakevetError, match="Tags are"):
        opened.edit(1, None)
    plan = opened.plan()
    meanwhile = "ALTER TABLE {full_table_name} SET TAGS ('team' = 'theirs')"
    opened.tables("yard.core.gates").sql(meanwhile, write=True)
    with pytest.raises(Incomplete) as raised:
        opened.apply(plan)
    assert raised.value.result.counts == {"applied": 1, "stale": 1}
    assert list(opened.rows()["value"]) == [{"team": "ops"}] * 2

    tables.sql(meanwhile, write=True)
    assert list(opened.drift(reopen=True)["live"]) == [{"team": "theirs"}]
    assert (opened.refresh(), list(opened.rows()["status"])) == (2, ["pending", "stale"])


def test_a_plan_is_applied_only_by_its_own_review(tmp_path):
    path = local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE gates (name VARCHAR)")
    with open_review("dev.db", local=path) as dev, open_review("prod.db", local=path) as prod:
        for review in (dev, prod):
            review.accept(review.tables("yard.*.*").tag("team", "ops").query)
        with pytest.raises(LakevetError, match=r"of the review .*dev\.db"):
            prod.apply(dev.plan())
        assert list(prod.rows()["status"]) == ["accepted"]


def test_a_script_is_refused_for_rows_that_were_not_compared():
    Path("text.sql").write_text("COMMENT ON TABLE yard.core.gates IS 'Where lorries enter';")
    with open_review() as review:
        review.import_sources("text.sql")
        review.accept("all")
        with pytest.raises(LakevetError, match="has not been read"):
            review.plan().script()
        assert "lorries" in list(review.plan().script(unchecked=True))[-1]
