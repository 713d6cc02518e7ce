"""The `model` section: which language models write and classify, and what they are told."""

import msgspec


class ModelSettings(msgspec.Struct, forbid_unknown_fields=True):
    name: str | None = None
