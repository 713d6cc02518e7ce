import pytest

from support.model_server import ModelServer


@pytest.fixture
def server(monkeypatch):
    with ModelServer() as server:
        server.export(monkeypatch)
        yield server
