import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.suggest.llm.close_call import CloseCall, Opinion
from lakevet.core.suggest.llm.judge import has_model, judge_keys
from lakevet.core.suggest.options import SuggestOptions
from lakevet.core.workbench import Workbench
from support.model_server import Status

OPTIONS = SuggestOptions()


def call(column):
    return CloseCall(
        table="yard.core.bins",
        columns=[column],
        ref_table="yard.core.shelves",
        ref_columns=["id"],
        table_columns={column: "int"},
        ref_table_columns={"id": "int"},
        distinct=5,
        found=5,
        parent_rows=9,
        confidence=0.5,
    )


def test_verdicts_come_in_order_and_are_kept(server, review):
    verdicts = {"home": "Yes", "size": "no", "odd": "perhaps"}
    server.default = lambda request: request.answers(verdict=verdicts[request.facts["columns"][0]])
    calls = [call(column) for column in verdicts]
    expected = [Opinion(True, "From its name."), Opinion(False, "From its name."), None]
    assert judge_keys(Workbench(), OPTIONS, calls) == expected
    server.requests.clear()
    assert judge_keys(Workbench(), OPTIONS, calls) == expected
    assert {request.facts["columns"][0] for request in server.requests} == {"odd"}


def test_an_unusable_model_is_an_error(server, review):
    server.default = Status(404)
    with pytest.raises(LakevetError, match="no model scribe"):
        judge_keys(Workbench(), OPTIONS, [call("home")])


def test_a_dry_run_asks_nobody(server):
    assert judge_keys(Workbench(), SuggestOptions(dry_run=True), [call("home")]) == [None]
    assert not server.requests


def test_whether_there_is_a_model(server, monkeypatch):
    assert has_model(Workbench(), OPTIONS)
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert not has_model(Workbench(), OPTIONS)
    assert has_model(Workbench(), SuggestOptions(model="scribe"))
