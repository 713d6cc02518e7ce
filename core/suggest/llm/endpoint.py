"""Which model is meant and where it is served, decided without the network."""

import os
from typing import NamedTuple
from urllib.parse import urlsplit

from ...errors import LakevetError
from ...warehouse.address import Address
from ...warehouse.locate import is_host_of
from ...workbench import Workbench

_GATEWAY, _SERVING = "/ai-gateway/mlflow/v1", "/serving-endpoints"


class Endpoint(NamedTuple):
    model: str
    url: str
    workspace: Address | None = None
    """Whose sign-in is sent. Without one, OPENAI_API_KEY is, if it is set."""

    @property
    def label(self) -> str:
        """Leaves out the parts of a URL that can hold a secret."""
        return f"{self.model} at {urlsplit(self.url).netloc.rpartition('@')[2]}"

    def at_gateway(self) -> "list[Endpoint]":
        """The names that a built-in model of the serving endpoints can have at the gateway."""
        if not (self.workspace and self.url == f"{self.workspace.host}{_SERVING}"):
            return []
        names = dict.fromkeys([self.model.removeprefix("databricks-"), self.model])
        url = f"{self.workspace.host}{_GATEWAY}"
        return [self._replace(model=f"system.ai.{name}", url=url) for name in names]


def writing_model(bench: Workbench, model: str | None = None) -> str | None:
    return model or os.environ.get("LAKEVET_MODEL") or bench.settings.model.name


def classifying_model(
    bench: Workbench, model: str | None = None, fast_model: str | None = None
) -> str | None:
    """What is named on the command line wins over the settings."""
    return fast_model or model or bench.settings.model.fast or writing_model(bench)


def is_served(bench: Workbench) -> bool:
    return bool(os.environ.get("OPENAI_BASE_URL") or (bench.address and bench.address.host))


def find_endpoint(bench: Workbench, model: str | None) -> Endpoint:
    """There is no default server, so nothing reaches a public service unasked."""
    if not model:
        raise LakevetError(
            "No model is set. Name one with --model, LAKEVET_MODEL or model.name in lakevet.yaml: "
            "a serving endpoint or a system.ai model of your workspace, or a model served at "
            "OPENAI_BASE_URL."
        )
    host = bench.address and bench.address.host
    if url := os.environ.get("OPENAI_BASE_URL", "").strip():
        _require_http(url)
        ours = bench.address and is_host_of(url, bench.address)
        return Endpoint(model, url, bench.address if ours else None)
    if not host:
        raise LakevetError(
            f"Nothing serves the model {model}. Set OPENAI_BASE_URL to an OpenAI-compatible "
            "server, or work on a Databricks workspace to use its serving endpoints."
        )
    # A serving endpoint's name has no dot.
    path = _GATEWAY if model.count(".") >= 2 else _SERVING
    return Endpoint(model, f"{host}{path}", bench.address)


def _require_http(url: str) -> None:
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not (valid and url.isprintable()):
        raise LakevetError("OPENAI_BASE_URL is not an address such as http://localhost:8000/v1.")
