"""The real openai client against a server that misbehaves."""

import json
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.errors import Cancelled
from lakevet.core.progress import hearing_waits, silent
from lakevet.core.settings.model import ModelSettings
from lakevet.core.suggest.llm import rate_limit
from lakevet.core.suggest.llm.asker import ROUNDS, Asker
from lakevet.core.suggest.llm.client import MAX_FAILURES_IN_A_ROW, MAX_REPLY_BYTES
from lakevet.core.suggest.llm.endpoint import Endpoint
from lakevet.core.suggest.llm.question import TEXT, Question, plain_text
from support.model_server import HANG, Blocks, Body, ModelServer, Status


def question(*names):
    def read(answer):
        return plain_text(answer.get("comment"), 100)

    return Question("Describe.", list(names or "ab"), lambda _: {}, {"comment": TEXT}, read)


def ask(server, *questions, jobs=1, progress=silent, **settings):
    endpoint = Endpoint("scribe", server.env["OPENAI_BASE_URL"])
    with Asker(endpoint, ModelSettings(**settings), jobs) as asker:
        return list(asker.ask_all(list(questions or [question()]), "Asking", progress))


def values(outcome):
    return {name: answer.value for name, answer in outcome.answers.items()}


BOTH = {"a": "What a means here.", "b": "What b means here."}


def test_the_schema_is_flat_and_the_reply_is_bounded(server):
    [outcome] = ask(server)
    [request] = server.requests
    assert outcome.answers["a"] == (BOTH["a"], 0.8, "From its name.")
    assert request.path == "/v1/chat/completions"
    assert set(request.body) == {"model", "messages", "max_tokens", "response_format"}
    schema = json.dumps(request.body["response_format"]["json_schema"]["schema"])
    assert "comment" in schema
    assert not any(word in schema for word in ("$ref", "anyOf", "pattern"))


@pytest.mark.parametrize(
    "reply",
    [
        lambda request: request.answers()[::-1],
        lambda request: json.dumps(request.answers()),
        lambda request: f"Sure {{!}}\n```json\n{json.dumps(request.answers())}\n```",
        lambda request: [
            each | {"name": f"`{each['name'].upper()}`"} for each in request.answers()
        ],
        lambda request: [*request.answers(), {"name": "other", "comment": "Not asked for."}],
        lambda request: (
            f"<think>{json.dumps(request.answers(comment='Draft'))}</think>"
            + json.dumps(request.answers())
        ),
        lambda request: Blocks(
            [
                {"type": "reasoning", "text": json.dumps(request.answers(comment="Draft"))},
                {"type": "text", "text": json.dumps({"answers": request.answers()})},
            ]
        ),
    ],
    ids=["reordered", "bare list", "fenced", "respelled", "extra", "thoughts", "blocks"],
)
def test_untidy_replies_are_matched_by_name(server, reply):
    server.script(reply)
    assert values(*ask(server)) == BOTH
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        "I am a teapot.",
        "",
        '{"answers": ["first", "second"]}',
        '{"name": "a", "comment": ' + "[" * 100_000 + "}",
        Body(b"<html>Gateway</html>"),
        Body(b'{"choices": []}'),
        Body(b'{"choices": [{"message": {"content": "\xff"}}]}'),
        lambda request: request.answers(comment=["one", "two"]),
        lambda request: request.answers(comment="x" * 101),
        lambda request: request.answers(comment="Red \x1b[31m"),
        lambda request: request.answers(comment="Half \ud83d"),
        lambda request: request.answers(comment="..."),
        lambda request: request.answers(comment="One") + request.answers(comment="Another"),
        lambda request: json.dumps(request.answers(comment="Big")) + " " * MAX_REPLY_BYTES,
    ],
    ids=range(14),
)
def test_an_invalid_reply_is_asked_for_again(server, reply):
    server.script(reply)
    assert values(*ask(server)) == BOTH
    assert [request.names for request in server.requests] == [["a", "b"]] * 2


def test_a_cut_off_reply_keeps_its_whole_answers(server):
    server.script(lambda request: json.dumps({"answers": request.answers()})[:-30])
    assert values(*ask(server)) == BOTH
    assert server.requests[1].names == ["b"]


def test_asking_again_is_bounded(server):
    server.default = "No."
    [outcome] = ask(server)
    assert outcome == ({}, "scribe gave no usable answer.", False)
    assert len(server.requests) == ROUNDS


@pytest.mark.parametrize("confidence", [95, -1, "high", True, None, float("nan"), 10**400])
def test_a_confidence_out_of_range_is_left_out(confidence):
    reply = json.dumps({"name": "a", "comment": "Fine.", "confidence": confidence})
    assert question().answers(reply, ["a"]) == {"a": ("Fine.", None, None)}


@given(st.text(min_size=1), st.text('{}[]"\\:, ab', max_size=40))
def test_any_name_and_text_come_back_whole(name, text):
    reply = json.dumps({"answers": [{"name": name, "comment": f"x{text}"}]})
    assert question(name).answers(reply, [name])[name].value == " ".join(f"x{text}".split())


def test_throttling_is_retried(server):
    server.script(Status(429), Status(429), Status(503))
    assert values(*ask(server)) == BOTH
    assert len(server.requests) == 4


def test_a_rate_limit_is_waited_out_visibly_however_many_tries_it_takes(server, monkeypatch):
    assert ModelSettings().rate_limit_seconds > 2 * 60
    monkeypatch.setattr(rate_limit, "FIRST_DELAY", 0.01)
    monkeypatch.setattr(rate_limit, "LONGEST_DELAY", 0.02)
    labels = []

    def limit(request):
        server.limited_until = time.monotonic() + 0.5
        return request.answers()

    server.script(limit)
    with hearing_waits(lambda label, *_: labels.append(label)):
        outcomes = ask(server, *[question()] * 8, retries=0)
    assert [values(each) for each in outcomes] == [BOTH] * 8
    assert "Waiting out the model's rate limit" in labels


def test_a_rate_limit_that_stays_is_waited_out_only_once(server):
    server.default = Status(429, "Too many tokens.", {"Retry-After": "3600"})
    outcomes = ask(server, *[question()] * 20, rate_limit_seconds=0.2)
    assert ("429: Too many tokens." in outcomes[0].problem, outcomes[-1].fatal) == (True, True)
    assert len(server.requests) == MAX_FAILURES_IN_A_ROW + 1


def test_an_account_without_credit_is_not_waited_for(server):
    server.script(Status(429, "insufficient_quota"))
    assert "insufficient_quota" in ask(server)[0].problem


def test_a_server_that_keeps_failing_is_left_alone(server):
    server.default = Status(503, "Exceeded workspace QPS rate limit.")
    outcomes = ask(server, *[question()] * 20, retries=1)
    assert "503: Exceeded workspace QPS rate limit." in outcomes[0].problem
    assert (outcomes[0].fatal, outcomes[-1].fatal) == (False, True)
    assert len(server.requests) == MAX_FAILURES_IN_A_ROW * 2


@pytest.mark.parametrize("refusal", [Status(400), Status(422), Status(500, "Bad response_format")])
def test_a_server_without_json_schema_is_asked_plainly(server, refusal):
    server.default = lambda request: (
        refusal if "response_format" in request.body else request.answers()
    )
    assert [values(each) for each in ask(server, question(), question(), retries=0)] == [BOTH] * 2
    assert ["response_format" in each.body for each in server.requests] == [True, False, False]


def test_a_request_refused_for_another_reason_does_not_cost_the_schema(server):
    server.script(*[Status(400, "The prompt is too long.")] * 2)
    refused, answered = ask(server, question(), question())
    assert "The prompt is too long." in refused.problem
    assert values(answered) == BOTH
    assert "response_format" in server.requests[-1].body


def test_the_newer_name_for_the_reply_limit(server):
    server.script(Status(400, "Use 'max_completion_tokens' instead."))
    assert values(*ask(server, max_reply_tokens=99)) == BOTH
    assert server.requests[1].body["max_completion_tokens"] == 99
    assert "max_tokens" not in server.requests[1].body


@pytest.mark.parametrize(("status", "said"), [(401, "OPENAI_API_KEY"), (404, "no model scribe")])
def test_a_wrong_key_or_name_stops_everything(server, status, said):
    server.default = Status(status)
    first, second = ask(server, question(), question())
    assert said in first.problem
    assert second.fatal
    assert len(server.requests) == 1


def test_a_redirect_is_not_followed(server):
    with ModelServer() as other:
        server.script(Status(307, headers={"Location": f"{other.host}/v1/chat/completions"}))
        assert ask(server)[0].fatal
        assert not other.requests


def test_a_stopped_server_is_reported_without_retries(server):
    server.stop()
    [outcome] = ask(server, retries=20)
    assert outcome.fatal
    assert outcome.problem.startswith("Cannot reach scribe at 127.0.0.1")


def test_a_silent_server_times_out(server):
    server.default = HANG
    assert "within 0.05 seconds" in ask(server, timeout_seconds=0.05, retries=0)[0].problem


def test_requests_run_together_and_cancelling_abandons_them(server):
    server.default = HANG

    def cancel(label, done, total):
        if len(server.requests) >= 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        ask(server, *[question()] * 10, jobs=3, progress=cancel)
    assert len(server.requests) == 3
    assert "model" not in [thread.name for thread in threading.enumerate()]
