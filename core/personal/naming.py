"""What a column's name, and its table's, say about a rule.

A name is about its last word: `billing_email` holds an address and `email_verified` does not.
Qualifiers such as `work`, `hash` or a number may follow that word.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ..prose.words import shared_prefix, singular, words_of

Words = tuple[str, ...]

_SHORTEST_RUN_IN = 5
"""A phrase this long also counts at the end of a word, as in `homephone`."""
_SHORTEST_LEAD = 3
"""What stands before it must be long enough for a word: a `factor` is no `actor`."""
_MAX_WORDS = 12
_TRACKED = ("user", "person", "customer", "patient", "member", "driver")
"""A place that belongs to one of these is personal; one that has a manager is not."""
_OWNER = re.compile(f"({'|'.join(_TRACKED)})(?:id|key|sk|ref|uuid|no|number)?")


class Said(IntEnum):
    RULED_OUT = -1
    NOTHING = 0
    MENTIONED = 1
    """Counts if the values agree."""
    NAMED = 2


class Phrases:
    """Compared without their spaces, so that `first name` is `FirstName` and `firstname` too."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.joined = frozenset("".join(_singulars(phrase)) for phrase in phrases) - {""}
        self._long = tuple(each for each in self.joined if len(each) >= _SHORTEST_RUN_IN)

    def __contains__(self, word: str) -> bool:
        return word in self.joined

    def end(self, words: Words) -> bool:
        run_in = bool(words) and words[-1][_SHORTEST_LEAD:].endswith(self._long)
        return run_in or not self.joined.isdisjoint(_tails(words))

    def occur_in(self, words: Words) -> bool:
        return not self.joined.isdisjoint(_runs(words))


@lru_cache(maxsize=4096)
def _singulars(name: str) -> Words:
    return tuple(map(singular, words_of(name)[-_MAX_WORDS:]))


@lru_cache(maxsize=4096)
def _tails(words: Words) -> frozenset[str]:
    return frozenset("".join(words[start:]) for start in range(len(words)))


@lru_cache(maxsize=4096)
def _runs(words: Words) -> frozenset[str]:
    return frozenset().union(*(_tails(words[: end + 1]) for end in range(len(words))))


def _shortened(words: Words, droppable: Phrases) -> Iterator[Words]:
    """The words, then the same without each trailing number or droppable word."""
    yield words
    while len(words) > 1 and (words[-1].isdigit() or words[-1] in droppable):
        words = words[:-1]
        yield words


class Context(NamedTuple):
    """A table, as far as it bears on its columns' names."""

    subjects: list[Words]
    prefix: str | None
    refers_to_person: bool


class Vocabulary(NamedTuple):
    qualifiers: Phrases
    table_noise: Phrases
    persons: Phrases
    traits: Phrases

    def context(self, table: str, columns: Sequence[str]) -> Context:
        names = list(map(_singulars, columns))
        keys = [words[:-1] for words in names if words[-1:] == ("id",)]
        personal = self.persons.occur_in(_singulars(table)) or any(
            key and key[-1] in _TRACKED for key in keys
        )
        subjects = list(_shortened(_singulars(table), self.table_noise))
        # `conditions` with a `patient_id` is about what `patient_conditions` is about.
        owners = {found[1] for words in names if (found := _OWNER.fullmatch("".join(words)))}
        subjects += [(owner, *subject) for owner in sorted(owners) for subject in subjects]
        if any("".join(words) in self.traits for words in names):
            subjects.append(("person",))
        return Context(subjects, shared_prefix(columns), personal)


@dataclass
class Naming:
    vocabulary: Vocabulary
    names: Phrases
    hints: Phrases
    not_names: Phrases
    not_tables: Phrases
    tables: Phrases
    names_in_tables: Phrases
    _said: dict[str, Said] = field(default_factory=dict, init=False)

    @property
    def mentions(self) -> list[str]:
        return sorted(self.names.joined | self.hints.joined)

    def is_mentioned(self, column: str) -> bool:
        return self._by_name(column) >= Said.MENTIONED

    def says(self, column: str, context: Context) -> Said:
        said = self._by_name(column)
        if said is Said.RULED_OUT or self._passes_over(column, context):
            return Said.RULED_OUT
        if self.tables.joined and any(map(self.tables.end, context.subjects)):
            words = _singulars(column)
            own = words[1:] if words[:1] == (context.prefix,) else words
            if "".join(own) in self.names_in_tables:
                return Said.NAMED
        return said

    def _passes_over(self, column: str, context: Context) -> bool:
        if not self.not_tables.joined or self.vocabulary.persons.occur_in(_singulars(column)):
            return False
        return not context.refers_to_person and any(map(self.not_tables.end, context.subjects))

    def _by_name(self, column: str) -> Said:
        if column not in self._said:
            self._said[column] = self._read(_singulars(column))
        return self._said[column]

    def _read(self, words: Words) -> Said:
        if self.not_names.occur_in(words):
            return Said.RULED_OUT
        heads = list(_shortened(words, self.vocabulary.qualifiers))
        if any(map(self.names.end, heads)):
            return Said.NAMED
        if self.names.occur_in(words) or any(map(self.hints.end, heads)):
            return Said.MENTIONED
        return Said.NOTHING
