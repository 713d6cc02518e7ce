"""Chat completions through the openai client: signed, bounded and retried."""

import asyncio
import os
import ssl
from contextlib import aclosing, suppress
from functools import cache
from typing import Any

import httpx2
import msgspec
import openai

from ...errors import LakevetError
from ...settings.model import ModelSettings
from .endpoint import Endpoint
from .errors import ModelUnusable, RequestFailed
from .rate_limit import RateLimit

MAX_REPLY_BYTES = 1_000_000
MAX_FAILURES_IN_A_ROW = 5
CONNECT_SECONDS = 10
_PLAIN_HEADERS = ("host", "accept", "content-type", "content-length", "user-agent")
_BAD_REQUEST = (400, 422, 501)


class _Stop(openai.OpenAIError):
    """The one kind of error that the openai client passes on without retrying."""


class _Connection(openai.DefaultAsyncHttpxClient):
    def __init__(self, endpoint: Endpoint, rate_limit: RateLimit) -> None:
        self._endpoint, self._rate_limit = endpoint, rate_limit
        self._has_answered = False
        self.secrets: set[str] = set()
        """Those sent so far, which a server's complaint may quote."""
        self._sign_in, bundle = None, None
        if endpoint.workspace:
            from ...warehouse.databricks.sign_in import trusted_bundle
            from ...warehouse.volumes import workspace_config

            self._sign_in = workspace_config(endpoint.workspace).authenticate
            bundle = trusted_bundle()
        super().__init__(
            follow_redirects=False,  # a redirect would take the prompt elsewhere
            verify=ssl.create_default_context(cafile=bundle) if bundle else True,
        )

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        return await self._rate_limit.outlast(lambda: self._send_once(request, options))

    async def _send_once(self, request: httpx2.Request, options: dict[str, Any]) -> httpx2.Response:
        await self._sign(request)
        try:
            response = await super().send(request, **options)
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            if self._has_answered:
                raise
            raise _Stop(
                f"Cannot reach {self._endpoint.label}: {str(error) or 'no answer'}. "
                "Check the address, and that the server is running."
            ) from error
        self._has_answered = True
        return response

    async def _sign(self, request: httpx2.Request) -> None:
        # The client describes this machine in headers, and fills others from OPENAI_* variables,
        # none of which is meant for a workspace.
        for name in set(request.headers) - set(_PLAIN_HEADERS):
            if self._sign_in or name.startswith("x-stainless-"):
                del request.headers[name]
        if self._sign_in and self._endpoint.workspace:
            request.headers.update(self._endpoint.workspace.headers)
            try:
                request.headers.update(await asyncio.to_thread(self._sign_in))
            except (OSError, ValueError) as error:
                raise _Stop("The workspace sign-in has expired. Sign in again.") from error
        elif not _api_key():
            request.headers.pop("authorization", None)
        for name, value in request.headers.items():
            if value and (name == "authorization" or name.endswith("-token")):
                self.secrets.add(value.split()[-1])


class _Message(msgspec.Struct):
    content: str | list[dict[str, Any]] | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class Client:
    def __init__(self, endpoint: Endpoint, settings: ModelSettings, jobs: int) -> None:
        self.endpoint, self.settings = endpoint, settings
        self._connection = _Connection(endpoint, RateLimit(settings.rate_limit_seconds))
        self._openai = openai.AsyncOpenAI(
            base_url=endpoint.url,
            api_key=(not endpoint.workspace and _api_key()) or "unused",
            max_retries=settings.retries,
            timeout=openai.Timeout(settings.timeout_seconds, connect=CONNECT_SECONDS),
            http_client=self._connection,
        )
        self._client_at = cache(lambda url: self._openai.with_options(base_url=url))
        self._route = endpoint
        """Where the model answers, which may turn out to be the gateway."""
        self._slots = asyncio.Semaphore(jobs)
        self._takes_schema = True
        self._limit_field = "max_tokens"
        self._failures = 0
        self._unusable: str | None = None

    async def complete(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> str:
        """The reply's text, which is empty if the server sent anything but a completion."""
        async with self._slots:
            if self._unusable:
                raise ModelUnusable(self._unusable)
            try:
                body = await self._find_route(messages, schema)
            except (openai.OpenAIError, httpx2.HTTPError, TimeoutError) as error:
                failure = self._explain(error)
                if isinstance(failure, ModelUnusable):
                    self._unusable = str(failure)
                raise failure from error
        self._failures = 0
        return _text_of(body)

    async def close(self) -> None:
        await self._openai.close()

    async def _find_route(self, messages: list[dict[str, str]], schema: dict[str, Any]) -> bytes:
        """A newer workspace refuses its built-in models anywhere but at the gateway."""
        route = self._route
        try:
            return await self._negotiate(route, messages, schema)
        except openai.PermissionDeniedError as error:
            for other in route.at_gateway() if "gateway" in str(error.body).lower() else []:
                with suppress(openai.NotFoundError):
                    body = await self._negotiate(other, messages, schema)
                    self._route = other
                    return body
            raise

    async def _negotiate(
        self, route: Endpoint, messages: list[dict[str, str]], schema: dict[str, Any]
    ) -> bytes:
        """Servers word their refusals in many ways, so a plainer request is simply tried."""
        with_schema, limit_field = self._takes_schema, self._limit_field
        output = {"name": "answers", "schema": schema, "strict": True}
        while True:
            request: dict[str, Any] = {limit_field: self.settings.max_reply_tokens}
            if with_schema:
                request["response_format"] = {"type": "json_schema", "json_schema": output}
            if self.settings.temperature is not None:
                request["temperature"] = self.settings.temperature
            try:
                body = await self._post(route, messages=messages, **request)
            except openai.APIStatusError as error:
                said = str(error.body)
                named = "response_format" in said or "json_schema" in said
                if limit_field == "max_tokens" and "max_completion_tokens" in said:
                    limit_field = "max_completion_tokens"
                elif with_schema and (named or error.status_code in _BAD_REQUEST):
                    with_schema = False
                else:
                    raise
            else:
                self._takes_schema, self._limit_field = with_schema, limit_field
                return body

    async def _post(self, route: Endpoint, **request: Any) -> bytes:
        """Not by `chat.completions`, whose typed parameters take longer than the request does."""
        response: Any = await self._client_at(route.url).post(
            "/chat/completions",
            body={"model": route.model, **request},
            cast_to=httpx2.Response,
            options={"security": {"bearer_auth": True}},  # never an admin key
            stream=True,
            stream_cls=openai.AsyncStream,
        )
        body = bytearray()
        async with aclosing(response), asyncio.timeout(self.settings.timeout_seconds):
            async for piece in response.aiter_bytes():
                body += piece
                if len(body) > MAX_REPLY_BYTES:
                    return b""
        return bytes(body)

    def _explain(self, error: Exception) -> LakevetError:
        label = self.endpoint.label
        if isinstance(error, _Stop):
            return ModelUnusable(str(error))
        if isinstance(error, openai.APIStatusError):
            status, reason = error.status_code, self._complaint(error)
            if status in (401, 403):
                way_out = "your right to query it" if self.endpoint.workspace else "OPENAI_API_KEY"
                if self.endpoint.workspace and "gateway" in reason.lower():
                    way_out = "its three-part name at the gateway, such as system.ai.NAME"
                return ModelUnusable(
                    f"{label} refused access ({status}): {reason}. Check {way_out}."
                )
            if status in (404, 405) or status < 400:
                return ModelUnusable(
                    f"There is no model {label} ({status}): {reason}. "
                    "Check its name and the address."
                )
            cause = f"{label} answered {status}: {reason}."
            if status < 500 and status != 429:
                return RequestFailed(cause)  # about this request, and not the server
        elif isinstance(error, openai.APITimeoutError | httpx2.TimeoutException | TimeoutError):
            cause = f"{label} did not answer within {self.settings.timeout_seconds:g} seconds."
        else:
            cause = f"The connection to {label} was lost."
        self._failures += 1
        if self._failures >= MAX_FAILURES_IN_A_ROW:
            return ModelUnusable(f"{cause} Try again later, or with fewer --jobs.")
        return RequestFailed(cause)

    def _complaint(self, error: openai.APIStatusError) -> str:
        body, headers = error.body, error.response.headers
        said = body.get("message") or body.get("detail") if isinstance(body, dict) else body
        text = str(headers.get("x-databricks-reason-phrase") or said or "no reason given")
        for secret in self._connection.secrets:
            text = text.replace(secret, "…")
        return " ".join(text.split())[:300].rstrip(".")


def _api_key() -> str:
    return os.environ.get("OPENAI_API_KEY", "").strip()


def _text_of(body: bytes) -> str:
    try:
        content = msgspec.json.decode(body, type=_Completion).choices[0].message.content
    except (msgspec.DecodeError, UnicodeDecodeError, IndexError, RecursionError):
        return ""
    if isinstance(content, list):  # reasoning models send blocks
        return "".join(str(block.get("text")) for block in content if block.get("type") == "text")
    return content or ""
