"""HTTPS on 127.0.0.1, under a certificate made for this process."""

import json
import socket
import ssl
import sys
import tempfile
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

import trustme

from .faults import Dropped, Http

_FOLDER = tempfile.TemporaryDirectory(prefix="lakevet-loopback-")


@cache
def certificate():
    """The server's TLS context, and the file that a client must trust."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    path = Path(_FOLDER.name, "ca.pem")
    authority.cert_pem.write_to_path(path)
    return context, path


class Request(NamedTuple):
    path: str
    query: dict
    headers: dict
    """By lowercase name."""
    body: bytes
    method: str


class HttpsServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, answer):
        """`answer(request)` gives bytes or JSON."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.clients = set()

    def finish_request(self, request, client_address):
        with certificate()[0].wrap_socket(request, server_side=True) as client:
            self.clients.add(client)
            try:
                super().finish_request(client, client_address)
            finally:
                self.clients.discard(client)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)

    def stop(self):
        self.shutdown()
        self.server_close()
        for client in list(self.clients):
            with suppress(OSError):
                socket.socket.shutdown(client, socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        url, status, headers = urlsplit(self.path), 200, {}
        sent = {name.lower(): value for name, value in self.headers.items()}
        request = Request(unquote(url.path), dict(parse_qsl(url.query)), sent, body, self.command)
        try:
            reply = self.server.answer(request)
        except Http as fault:
            status, headers = HTTPStatus(fault.status), fault.headers
            reply = fault.body or {"error_code": status.name, "message": status.phrase}
        except Dropped:
            self.close_connection = True
            return
        is_json = not isinstance(reply, bytes)
        content = json.dumps(reply).encode() if is_json else reply
        self.send_response(status)
        self.send_header("Content-Type", f"application/{'json' if is_json else 'octet-stream'}")
        self.send_header("Content-Length", str(len(content)))
        if status in (429, 503):
            self.send_header("Retry-After", "1")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    do_DELETE = do_GET = do_HEAD = do_PATCH = do_PUT = do_POST

    def log_message(self, *arguments):
        pass
