"""An OpenAI-compatible server on 127.0.0.1, with scripted replies.

    with ModelServer() as server:
        server.export(monkeypatch)                   # or pass server.env to a process
        server.script(Status(429), "not JSON", lambda request: request.answers()[1:])
        ...
        assert "ana@example.org" not in server.sent

A reply is text, a list of answers, `Blocks`, `Status`, `Body`, `HANG`, or a function from the
`Request` to one of these. When the script runs out, `server.default` replies: at first, with a
valid answer for each name.
"""

import json
import ssl
import sys
import threading
import time
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

MODEL = "scribe"
HANG = object()
"""No reply until the server stops."""


class Blocks(NamedTuple):
    """Content as a list of blocks, as reasoning models send it."""

    blocks: list


class Status(NamedTuple):
    """An error, with the flat body that Model Serving sends."""

    code: int
    message: str = "No."
    headers: dict = {"Retry-After-Ms": "1"}


class Body(NamedTuple):
    """A success, with these bytes instead of a completion."""

    content: bytes


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def task(self):
        return self.body["messages"][0]["content"]

    @property
    def facts(self):
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def names(self):
        return self.facts["answer_for"]

    def answers(self, **fields):
        """One for each name; `fields` replace those of a valid answer."""
        valid = {"confidence": 0.8, "reason": "From its name."}
        if '"subdomain"' in self.task:
            domain, entry = next(iter(self.facts["taxonomy"].items()))
            valid |= {"domain": domain, "subdomain": next(iter(entry.get("subdomains", [""])))}
        elif '"verdict"' in self.task:
            valid |= {"verdict": "yes"}
        else:
            return [
                {"name": name, "comment": f"What {name} means here.", **valid, **fields}
                for name in self.names
            ]
        return [{"name": name, **valid, **fields} for name in self.names]


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, tls: ssl.SSLContext | None = None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        self.env = {
            "OPENAI_BASE_URL": f"{self.host}/v1",
            "LAKEVET_MODEL": MODEL,
            "no_proxy": "127.0.0.1",
        }
        self.requests = []
        self.default = Request.answers
        self.gateway_models = None
        """If a list, only these answer, and only at a workspace's gateway."""
        self.limited_until = 0
        """Until this `time.monotonic()`, the answer is a 429 with no `Retry-After`."""
        self.stopped = threading.Event()
        self._script = deque()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()

    def export(self, monkeypatch):
        for name, value in self.env.items():
            monkeypatch.setenv(name, value)

    def script(self, *replies):
        self._script.extend(replies)

    @property
    def sent(self):
        """Every request's body, as one text."""
        return json.dumps([request.body for request in self.requests], ensure_ascii=False)

    def reply_to(self, request):
        self.requests.append(request)
        if time.monotonic() < self.limited_until:
            return Status(429, "Exceeded the limit of tokens per minute.", {})
        if self.gateway_models is not None:
            if request.path != "/ai-gateway/mlflow/v1/chat/completions":
                return Status(403, "This endpoint is disabled. Use the AI Gateway.")
            if request.body["model"] not in self.gateway_models:
                return Status(404, "No such model service.")
        try:
            reply = self._script.popleft()
        except IndexError:
            reply = self.default
        return reply(request) if callable(reply) else reply

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.reply_to(Request(self.path, headers, body))
        if reply is HANG:
            self.server.stopped.wait()
            self.close_connection = True
        elif isinstance(reply, Status):
            error = {"error_code": f"HTTP_{reply.code}", "message": reply.message}
            self._send(reply.code, json.dumps(error).encode(), reply.headers)
        else:
            self._send(200, reply.content if isinstance(reply, Body) else _completion(reply))

    def do_GET(self):
        self._send(404, b"{}")

    def _send(self, status, content, headers=None):
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(content))}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


def _completion(reply):
    if isinstance(reply, Blocks):
        reply = reply.blocks
    elif isinstance(reply, list):
        reply = json.dumps({"answers": reply})
    choice = {"index": 0, "finish_reason": "stop", "message": {"content": reply}}
    return json.dumps({"object": "chat.completion", "choices": [choice]}).encode()
