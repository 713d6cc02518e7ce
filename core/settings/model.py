"""The `model` section: which language models write and classify, and what they are told.

It has no address and no key on purpose. A settings file arrives with a cloned folder, and must
not be able to send the catalog, or a sign-in, somewhere else.
"""

from typing import Annotated

import msgspec
from msgspec import Meta


class Context(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the site knows about the tables that match a pattern."""

    tables: Annotated[str, Meta(pattern=r"^(\*|[^.\s]+\.[^.\s]+\.[^.\s]+)$")] = "*"
    about: Annotated[str, Meta(max_length=10_000)] = ""
    glossary: dict[str, Annotated[str, Meta(max_length=1_000)]] = {}


class ModelSettings(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
    """The strong model, which writes."""
    fast: str | None = None
    """The model that classifies; by default the strong one."""
    language: str | None = None
    context: list[Context] = []
    taxonomy: str | None = None
    """A YAML file of domains and subdomains."""
    columns_per_request: Annotated[int, Meta(ge=1, le=200)] = 20
    max_reply_tokens: Annotated[int, Meta(ge=16, le=200_000)] = 4_096
    timeout_seconds: Annotated[float, Meta(gt=0, le=3_600)] = 180
    retries: Annotated[int, Meta(ge=0, le=20)] = 6
    rate_limit_seconds: Annotated[float, Meta(ge=0, le=86_400)] = 300
    """How long 429s are waited out. A workspace counts tokens in windows of a minute."""
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    """Left to the server by default, because reasoning models refuse one."""
