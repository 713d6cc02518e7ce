"""The `pii` section: which rules recognise personal data."""

import msgspec


class PiiSettings(msgspec.Struct, forbid_unknown_fields=True):
    rules: list[str] = []
    """The site's own rule files. A rule replaces a built-in one of the same name."""
    locales: list[str] | None = None
    """Which built-in locales to use beside `common`; all of them if unset."""
    disable: list[str] = []
    """Names of rules, or of whole classes, to leave out."""
