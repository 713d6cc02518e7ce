"""How asking a model fails."""

from ...errors import LakevetError


class RequestFailed(LakevetError):
    """One request failed, after its retries; others may still work."""


class ModelUnusable(LakevetError):
    """The address, name or sign-in is wrong, or the server keeps failing: stop asking."""
