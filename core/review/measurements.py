"""What has been measured in the data, kept to save queries: counts only, never a row value."""

from typing import Any

import msgspec

from .file import Review, to_json


def measured(review: Review, topic: str, name: str, shape: Any, digest: str = "") -> Any:
    """None unless it was kept with the same digest of what it was measured on."""
    sql = "SELECT value FROM measurements WHERE topic = ? AND name = ? AND digest = ?"
    stored = review.scalar(sql, topic, name, digest)
    return stored and msgspec.json.decode(stored, type=shape)


def all_measured(review: Review, topic: str, shape: Any) -> dict[str, Any]:
    stored = review.db.execute("SELECT name, value FROM measurements WHERE topic = ?", (topic,))
    return {name: msgspec.json.decode(value, type=shape) for name, value in stored}


def keep_measured(review: Review, topic: str, name: str, value: object, digest: str = "") -> None:
    with review.transaction() as db:
        sql = "INSERT OR REPLACE INTO measurements VALUES (?, ?, ?, ?)"
        db.execute(sql, (topic, name, digest, to_json(value)))
