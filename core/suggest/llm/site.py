"""The site's glossary and business context, as they apply to one table."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any

from ...settings.model import ModelSettings

_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z0-9])|(?<=[0-9A-Z])(?=[A-Z][a-z])")
SHORT_GLOSSARY = 40
"""A longer one is cut down to the terms that the names use."""


def words(name: str) -> list[str]:
    """`custID_2` is `cust`, `id`, `2`."""
    return [word.lower() for word in _WORD_BREAK.split(name) if word]


def site_knowledge(settings: ModelSettings, table: str, columns: Iterable[str]) -> dict[str, Any]:
    """Where entries define the same term, the later one wins."""
    scoped = [each for each in settings.context if fnmatchcase(table, each.tables.lower())]
    glossary = {term: meaning for each in scoped for term, meaning in each.glossary.items()}
    if len(glossary) > SHORT_GLOSSARY:
        used = {_singular(word) for name in (table, *columns) for word in words(name)}
        glossary = {
            term: meaning
            for term, meaning in glossary.items()
            if used.issuperset(map(_singular, words(term)))
        }
    about = [each.about for each in scoped if each.about]
    known = {"business_context": about, "glossary": glossary}
    return {key: value for key, value in known.items() if value}


def _singular(word: str) -> str:
    return word.removesuffix("s")
