"""The `pii` section: which rules recognise personal data."""

import msgspec


class PiiSettings(msgspec.Struct, forbid_unknown_fields=True):
    rules: list[str] = []
