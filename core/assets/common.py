"""What the documents of Genie spaces and dashboards share."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, Protocol

import msgspec

from ..errors import LakevetError

Document = dict[str, Any]
GENIE_SPACE, DASHBOARD = "genie_space", "dashboard"
MAX_NAME_LENGTH = 200


class Sql(NamedTuple):
    """A query that a document holds, or that tries out a piece of SQL in it."""

    label: str
    text: str
    namespace: str | None = None
    """The `catalog.schema` that completes its short names."""
    parameters: tuple[str, ...] = ()
    otherwise: tuple[str, ...] = ()
    """Other queries that will do, for a piece that does not say which table it is about."""
    columns: tuple[str, ...] = ()
    """Those that its result must have."""


class Format(Protocol):
    """The modules `space` and `dashboard`."""

    Shape: Any

    def serialized(self, document: Document) -> Document: ...
    def document(self, serialized: Document) -> Document: ...
    def comparable(self, document: Document) -> Document: ...
    def problem(self, document: Document) -> str | None: ...
    def queries(self, document: Document) -> Iterable[Sql]: ...


def name_for(title: str) -> str:
    """What the review calls the space or dashboard of that title."""
    return re.sub(r"[\W_]+", "_", title.lower()).strip("_")[:MAX_NAME_LENGTH]


def lines(text: Any) -> Any:
    """Databricks keeps a text as a list of its lines."""
    return re.findall(r"[^\n]*\n|[^\n]+", text) or [""] if isinstance(text, str) else text


def unsplit(pieces: Any) -> Any:
    """One text, if the pieces are lines. Anything else stays as it is."""
    is_text = pieces and isinstance(pieces, list) and all(isinstance(p, str) for p in pieces)
    return "".join(pieces) if is_text and all(p.endswith("\n") for p in pieces[:-1]) else pieces


def whole(text: Any) -> str:
    return "\n".join(map(str, text)) if isinstance(text, list) else str(text or "")


def without(entry: Document, *keys: str) -> Document:
    return {key: value for key, value in entry.items() if key not in keys}


def copied(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def repeated(values: Iterable[Hashable]) -> Hashable | None:
    return next((value for value, count in Counter(values).items() if count > 1), None)


def shaped(noun: str, make: Callable[[], Document]) -> Document:
    """Turns whatever is of the wrong shape in somebody's JSON into a sentence."""
    try:
        return make()
    except KeyError as error:
        raise LakevetError(f"This is not a {noun}: an entry lacks {error}.") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise LakevetError(f"This is not a {noun}: {error}.") from error
