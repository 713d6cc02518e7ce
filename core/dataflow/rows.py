"""A dataflowspec row as a reviewer sees it, and as its table holds it."""

import re


def slug(text: str) -> str:
    """An id or a group as part of a name in the review."""
    return re.sub(r"[^\w-]", "_", text.lower())
