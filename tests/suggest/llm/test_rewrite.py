import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.suggest.llm.rewrite import rewrite
from lakevet.core.workbench import Workbench
from support.build import add, comment, pii, row


def test_quoted_values_stay_home_and_come_back(review, server):
    add(review, comment("owner", "Who owns it, e.g. Ana Silva. Write to ana@example.org"))
    server.script(lambda request: request.answers(comment="Dueño, p. ej. [value 1]."))
    assert rewrite(Workbench(), row(review, "all"), "in Spanish") == "Dueño, p. ej. Ana Silva."
    [request] = server.requests
    assert request.task.count("The reviewer asks: in Spanish") == 1
    assert request.facts["comment"] == "Who owns it, e.g. [value 1]. Write to [value 2]"
    assert row(review, "all").edit is None


def test_an_invented_placeholder_is_no_answer(review, server):
    add(review, comment("owner", "Who owns it."))
    server.default = lambda request: request.answers(comment="Owner, such as [value 1].")
    with pytest.raises(LakevetError, match="no usable answer"):
        rewrite(Workbench(), row(review, "all"), "shorter")


def test_what_cannot_be_rewritten_calls_nobody(review, server, monkeypatch):
    add(review, comment("owner", "Who owns it."), pii("owner", "pii"))
    with pytest.raises(LakevetError, match="Only a comment"):
        rewrite(Workbench(), row(review, "kind:pii"), "shorter")
    with pytest.raises(LakevetError, match="Say how"):
        rewrite(Workbench(), row(review, "kind:comment"), " ")
    monkeypatch.delenv("LAKEVET_MODEL")
    with pytest.raises(LakevetError, match="LAKEVET_MODEL"):
        rewrite(Workbench(), row(review, "kind:comment"), "shorter")
    assert not server.requests
