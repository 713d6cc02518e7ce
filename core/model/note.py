"""One message in a row's thread."""

from typing import Any, NamedTuple


class Note(NamedTuple):
    id: int
    who: str
    at: str
    text: str
    is_question: bool
    is_open: bool
    """Whether it is a question that nobody has answered."""

    @property
    def label(self) -> str:
        return f"{self.who} {'asks' if self.is_open else 'asked' if self.is_question else 'says'}"

    def as_json(self) -> dict[str, Any]:
        asked = {"question": True, "answered": not self.is_open} if self.is_question else {}
        return {"who": self.who, "at": self.at, "text": self.text, **asked}
