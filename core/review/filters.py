"""A person's filters: the last one, the recent ones and the named ones; and completing a term."""

import re
from contextlib import nullcontext

import msgspec

from ..kinds import KINDS
from ..model.flags import STATUSES_BY_NAME
from ..targets import OBJECT_TYPES
from .file import Review
from .query import STATES, quote
from .team import OBJECT_OWNER

HISTORY_LENGTH = 30
MAX_COMPLETIONS = 50
_STARTS = (
    "kind:",
    "status:",
    "is:",
    "object:",
    "name:",
    "table:",
    "column:",
    "source:",
    "by:",
    "owner:",
    "since:",
    "conf>=",
    "id:",
)
_WORDS = {
    "kind": KINDS,
    "object": OBJECT_TYPES,
    "status": tuple(STATUSES_BY_NAME),
    "is": tuple(STATES),
}
_NAMES = {
    "by": "SELECT DISTINCT who FROM actions WHERE instr(lower(who), ?)",
    "owner": f"""SELECT * FROM (SELECT {OBJECT_OWNER} AS who FROM objects
        UNION SELECT owner FROM assignments) WHERE who != '' AND instr(lower(who), ?)""",
    "name": "SELECT DISTINCT name FROM objects WHERE instr(name, ?)",
    "table": "SELECT name FROM objects WHERE object = 'table' AND instr(name, ?)",
    "source": "SELECT DISTINCT name FROM sources WHERE instr(lower(name), ?)",
    "column": """SELECT DISTINCT value FROM (SELECT places FROM objects LIMIT 2000),
        json_each(places) WHERE NOT instr(value, char(31)) AND instr(value, ?)""",
}


class Filters(msgspec.Struct):
    last: str = "all"
    history: list[str] = []
    saved: dict[str, str] = {}


def filters_of(review: Review, who: str) -> Filters:
    return review.recall(f"filters of {who}", Filters) or Filters()


def remember_filter(review: Review, who: str, text: str, name: str | None = None) -> None:
    """As the last one used, and under `name` if given."""
    with nullcontext() if review.read_only else review.transaction():
        filters = filters_of(review, who)
        filters.last = text
        if text != "all":
            others = [each for each in filters.history if each != text]
            filters.history = [text, *others][:HISTORY_LENGTH]
        if name:
            filters.saved[name] = text
        review.remember(f"filters of {who}", filters)


def complete_query(review: Review, text: str) -> list[str]:
    """The text with its last term completed in each way that fits."""
    term = re.search(r'(?:^|\s)-?(?:(?P<field>[a-z]+):(?:[^\s"]*,)?)?(?P<typed>[^\s,:"]*)$', text)
    if term is None:
        return []
    field, typed = term["field"], term["typed"].lower()
    if field in _NAMES:
        found = review.db.execute(f"{_NAMES[field]} LIMIT {MAX_COMPLETIONS}", (typed,))
        endings = [quote(name) for (name,) in found]
    else:
        words = _WORDS.get(field, ()) if field else _STARTS
        endings = [word for word in words if word.startswith(typed)]
    return [text[: term.start("typed")] + ending for ending in endings]
