"""For logs, in which only the newest row about a target counts."""

import sqlite3
from collections.abc import Generator, Iterable
from contextlib import closing

import msgspec

from ...model.source import Item, Skipped
from ...model.suggestion import Suggestion

REPLACED = Skipped("replaced by a newer row")

_KEEP = """INSERT INTO newest VALUES (?, ?, ?) ON CONFLICT (target)
DO UPDATE SET created = excluded.created, item = excluded.item
WHERE coalesce(excluded.created >= created, TRUE)"""


def newest_only(items: Iterable[Item]) -> Generator[Item, None, None]:
    """By `created_at`, else by order. A log can outgrow memory, so it waits in a scratch file."""
    with closing(sqlite3.connect("", check_same_thread=False)) as scratch:
        scratch.execute("CREATE TABLE newest (target UNIQUE, created, item)")
        waiting = 0
        for item in items:
            if isinstance(item, Suggestion):
                target = f"{item.kind} {item.target.name} {item.target.column or ''}".lower()
                scratch.execute(_KEEP, (target, item.created_at, msgspec.json.encode(item)))
                waiting += 1
            else:
                yield item
        for (encoded,) in scratch.execute("SELECT item FROM newest ORDER BY rowid"):
            yield msgspec.json.decode(encoded, type=Suggestion)
            waiting -= 1
        yield from [REPLACED] * waiting
