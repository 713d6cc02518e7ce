"""What a model has already answered, so that a rerun asks only about what has changed."""

import hashlib

import msgspec

from ...review.file import Review


def digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]


class Memory:
    """For each subject, such as a table: each name to a digest of what its answer rested on."""

    def __init__(self, review: Review | None, topic: str, forget: bool = False) -> None:
        self._review, self._topic, self._forget = review, topic, forget
        self._unsaved: dict[str, dict[str, str]] = {}

    def unanswered(self, subject: str, digests: dict[str, str]) -> list[str]:
        known = {} if self._forget else self._stored(subject)
        return [name for name, current in digests.items() if known.get(name) != current]

    def note(self, subject: str, digests: dict[str, str]) -> None:
        self._unsaved.setdefault(subject, {}).update(digests)

    def save(self) -> None:
        """Call it after the suggestions are stored: a kill in between then loses nothing."""
        if self._review and self._unsaved:
            with self._review.transaction():
                for subject, digests in self._unsaved.items():
                    self._review.remember(self._key(subject), self._stored(subject) | digests)
            self._unsaved = {}

    def _stored(self, subject: str) -> dict[str, str]:
        return (self._review and self._review.recall(self._key(subject), dict[str, str])) or {}

    def _key(self, subject: str) -> str:
        return f"answered {self._topic} {subject}"
