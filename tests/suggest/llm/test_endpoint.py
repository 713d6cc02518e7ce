"""Where requests go, and with whose credentials."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.progress import silent
from lakevet.core.suggest.llm.asker import Asker
from lakevet.core.suggest.llm.endpoint import classifying_model, find_endpoint, writing_model
from lakevet.core.suggest.llm.question import Question
from lakevet.core.workbench import Workbench
from support.loopback.https import certificate
from support.model_server import ModelServer, Status


@pytest.fixture
def workspace(monkeypatch):
    context, authority = certificate()
    with ModelServer(context) as workspace:
        monkeypatch.setenv("DATABRICKS_HOST", workspace.host)
        monkeypatch.setenv("DATABRICKS_TOKEN", "workspace-token")
        monkeypatch.setenv("SSL_CERT_FILE", str(authority))
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(authority))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield workspace


def ask(model="scribe"):
    bench = Workbench()
    question = Question("Describe.", ["a"], lambda _: {}, {}, lambda answer: answer["comment"])
    with Asker(find_endpoint(bench, model), bench.settings.model) as asker:
        return next(asker.ask_all([question], "Asking", silent))


def test_the_workspace_gets_its_own_sign_in_and_nothing_of_openai(workspace, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "theirs")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: theirs\nAuthorization: theirs")
    assert ask().answers
    [request] = workspace.requests
    assert request.path == "/serving-endpoints/chat/completions"
    assert request.headers["authorization"] == "Bearer workspace-token"
    assert "theirs" not in str(request.headers)


def test_a_three_part_name_goes_to_the_gateway_of_the_named_workspace(workspace, monkeypatch):
    monkeypatch.setenv("DATABRICKS_HOST", f"{workspace.host}/?o=4021")
    monkeypatch.delenv("SSL_CERT_FILE")
    workspace.gateway_models = ["system.ai.scribe"]
    assert ask("system.ai.scribe").answers
    [request] = workspace.requests
    assert request.headers["x-databricks-workspace-id"] == "4021"


@pytest.mark.parametrize("name", ["system.ai.scribe", "system.ai.databricks-scribe"])
def test_a_built_in_model_is_followed_to_the_gateway(workspace, name):
    workspace.gateway_models = [name]
    workspace.script("No answer yet.")
    assert ask("databricks-scribe").answers
    assert [each.body["model"] for each in workspace.requests[-2:]] == [name, name]


def test_a_refusal_has_the_workspaces_reason_and_not_its_token(workspace):
    workspace.script(Status(403, "workspace-token may not query this."))
    assert "(403): … may not query this. Check your right" in ask().problem
    assert len(workspace.requests) == 1
    workspace.gateway_models = []
    assert "Use the AI Gateway. Check its three-part name" in ask().problem


def test_a_base_url_on_the_workspace_is_signed_as_the_workspace(workspace, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{workspace.host}/gateway/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "theirs")
    ask()
    [request] = workspace.requests
    assert request.path == "/gateway/v1/chat/completions"
    assert request.headers["authorization"] == "Bearer workspace-token"


def test_each_attempt_is_signed_afresh(workspace, monkeypatch):
    tokens = ({"Authorization": f"Bearer {number}"} for number in range(9))
    config = SimpleNamespace(authenticate=lambda: next(tokens))
    monkeypatch.setattr("lakevet.core.warehouse.volumes.workspace_config", lambda address: config)
    workspace.script(Status(429))
    ask()
    assert [each.headers["authorization"] for each in workspace.requests] == [
        "Bearer 0",
        "Bearer 1",
    ]


@pytest.mark.parametrize(("key", "sent"), [("theirs\n", "Bearer theirs"), ("", None)])
def test_another_server_never_gets_the_workspace_token(workspace, server, monkeypatch, key, sent):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    assert ask().answers
    assert server.requests[0].headers.get("authorization") == sent
    assert not workspace.requests


def test_a_key_is_not_repeated_in_a_message(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    server.default = Status(400, "The key sk-secret has no credit.")
    assert ask().problem.endswith("400: The key … has no credit.")


def test_a_key_alone_names_no_server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "theirs")
    with pytest.raises(LakevetError, match="Set OPENAI_BASE_URL"):
        find_endpoint(Workbench(), "scribe")


@pytest.mark.parametrize("url", ["localhost:8000", "http://", "http://[", "http://localhost:x"])
def test_a_malformed_base_url(monkeypatch, url):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    with pytest.raises(LakevetError, match="is not an address"):
        find_endpoint(Workbench(), "scribe")


@pytest.mark.parametrize("field", ["base_url", "url", "host", "api_key"])
def test_settings_cannot_name_a_server(field):
    Path("lakevet.yaml").write_text(f"model: {{name: scribe, {field}: elsewhere}}")
    with pytest.raises(LakevetError, match=f"unknown field `{field}`"):
        Workbench()


def test_which_model(monkeypatch):
    Path("lakevet.yaml").write_text("model: {name: strong, fast: quick}")
    bench = Workbench()
    assert (writing_model(bench), classifying_model(bench)) == ("strong", "quick")
    monkeypatch.setenv("LAKEVET_MODEL", "variable")
    assert (writing_model(bench), classifying_model(bench)) == ("variable", "quick")
    assert (writing_model(bench, "flag"), classifying_model(bench, "flag")) == ("flag", "flag")
    assert classifying_model(bench, "flag", "fast-flag") == "fast-flag"


def test_openai_loads_only_when_a_model_is_asked():
    modules = ", ".join(f"lakevet.core.suggest.llm.{name}" for name in ("taxonomy", "rewrite"))
    code = f"import sys, {modules}; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(("key", "sent"), [("theirs", "Bearer theirs"), ("", None)])
def test_an_admin_key_is_never_sent(server, monkeypatch, key, sent):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    monkeypatch.setenv("OPENAI_ADMIN_KEY", "sk-admin")
    assert ask().answers
    assert server.requests[0].headers.get("authorization") == sent
