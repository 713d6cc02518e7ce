"""Values in words that an owner can read and edit. One that words would blur is JSON."""

from contextlib import suppress

from ..errors import LakevetError
from ..kinds import KINDS
from ..model.suggestion import Value
from ..settings import Settings


def value_text(kind: str, value: Value, settings: Settings) -> str:
    words = KINDS[kind].to_words(value, settings)
    with suppress(LakevetError):
        if read_value(kind, words, value, settings) == value:
            return words
    return KINDS[kind].encode(value)


def live_text(kind: str, live: Value, settings: Settings) -> str:
    """It is only to be read, so it is in words wherever there are any."""
    if live is None:
        return ""
    text = value_text(kind, live, settings)
    return KINDS[kind].summary(live) if text.startswith("{") else text


def read_value(kind: str, text: str, like: Value, settings: Settings) -> Value:
    """`like` is the value that was edited; it supplies what the words leave out, such as keys."""
    if KINDS[kind].is_text or text.lstrip().startswith("{"):
        return KINDS[kind].parse(text)
    return KINDS[kind].from_words(text.strip(), like, settings)
