"""What a column's name, and its table's, say about a rule.

A name is about its last word: `billing_email` holds an address and `email_verified` does not.
Qualifiers such as `work`, `hash` or a number may follow that word, and so may whose it is, as in
languages that put the head first: `telefono_del_cliente`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ..prose.words import names_a_common_noun, shared_prefix, singular, words_of

Words = tuple[str, ...]

_SHORTEST_RUN_IN = 5
"""A phrase this long also counts at the end of a word, as in `homephone`."""
_SHORTEST_LEAD = 3
"""What stands before it must be long enough for a word: a `factor` is no `actor`."""
_UNMISTAKABLE = 8
"""Before a phrase this long a single letter will do, as in `cfirstname`."""
_MAX_WORDS = 12
_PARTICLES = frozenset(
    ("de", "del", "della", "di", "do", "da", "du", "des", "der", "van", "la", "of", "the")
)
_RUN_IN_QUALIFIER = re.compile(
    r"(.{3,}?)(?:number|nummer|numero|num|nbr|nr|no|hash|line|home|work)"
)
_TRACKED = ("user", "person", "customer", "patient", "member", "driver")
"""A place that belongs to one of these is personal; one that has a manager is not."""
_OWNER = re.compile(f"({'|'.join(_TRACKED)})(?:id|key|sk|ref|uuid|no|number)?")
_PATIENT = re.compile(
    r"(id|cod|fk)?(pat|pt|patient|paciente|paziente|patienten|subject|hadm|encounter|admission)"
    r"(id|key|nbr|num|no|nr)|(id|cod|fk)?(patient|paciente|paziente)"
)
_KEY_ENDING = re.compile(r"(id|key|sk|ref|uuid|no|nbr|num|number)$")


class Said(IntEnum):
    RULED_OUT = -1
    NOTHING = 0
    MENTIONED = 1
    """Counts if the values agree."""
    NAMED = 2


class Phrases:
    """Compared without their spaces, so that `first name` is `FirstName` and `firstname` too."""

    def __init__(self, phrases: Iterable[str]) -> None:
        spellings = (each for phrase in phrases for each in (_spelled(phrase), _singulars(phrase)))
        self.joined = frozenset(map("".join, spellings)) - {""}
        self._very_long = tuple(each for each in self.joined if len(each) >= _UNMISTAKABLE)
        self._long = tuple(each for each in self.joined if len(each) >= _SHORTEST_RUN_IN)

    def __contains__(self, word: str) -> bool:
        return word in self.joined

    def end(self, words: Words) -> bool:
        last = words[-1] if words else ""
        run_in = last[_SHORTEST_LEAD:].endswith(self._long) or last.endswith(self._very_long)
        run_in = run_in and (last.endswith(self._very_long) or not names_a_common_noun(last))
        return run_in or not self.joined.isdisjoint(_tails(words))

    def occur_in(self, words: Words) -> bool:
        return not self.joined.isdisjoint(_runs(words))


@lru_cache(maxsize=4096)
def _spelled(name: str) -> Words:
    return tuple(map(singular, words_of(name)[-_MAX_WORDS:]))


@lru_cache(maxsize=4096)
def _singulars(name: str) -> Words:
    """Without the particles inside it: `date_de_naissance` is `date_naissance`."""
    words = _spelled(name)
    inner = range(1, len(words) - 1)
    return tuple(word for n, word in enumerate(words) if n not in inner or word not in _PARTICLES)


@lru_cache(maxsize=4096)
def _tails(words: Words) -> frozenset[str]:
    return frozenset("".join(words[start:]) for start in range(len(words)))


@lru_cache(maxsize=4096)
def _runs(words: Words) -> frozenset[str]:
    return frozenset().union(*(_tails(words[: end + 1]) for end in range(len(words))))


def _shortened(words: Words, *droppable: Phrases) -> Iterator[Words]:
    """The words, then the same without each trailing number or droppable word."""
    yield words
    while len(words) > 1 and (words[-1].isdigit() or any(words[-1] in d for d in droppable)):
        words = words[:-1]
        yield words
    if words and (run_in := _RUN_IN_QUALIFIER.fullmatch(words[-1])):
        yield (*words[:-1], run_in[1])


class Context(NamedTuple):
    """A table, as far as it bears on its columns' names."""

    subjects: list[Words]
    prefix: str | None
    refers_to_person: bool
    concerns_care: bool
    """Whether its name or a column's speaks of a patient, a visit or the like."""
    is_dictionary: bool
    """Whether it is named as a list of codes or drugs."""
    suffix: str
    """What its columns' names run into, as `fonevende` and `nomevende` do."""


class Vocabulary(NamedTuple):
    """Each field is the word list of that name."""

    qualifier: Phrases
    table_noise: Phrases
    person: Phrases
    trait: Phrases
    thing: Phrases
    about: Phrases
    how_many: Phrases
    care: Phrases
    dictionary: Phrases

    def names_a_thing(self, column: str) -> bool:
        """Whether the name says what the column holds, and that is not personal."""
        words = _singulars(column)
        return self.thing.occur_in(words) and not self.person.end(words)

    def is_only_about(self, column: str) -> bool:
        """As `has_phone`, `id_direccion` and `num_emails` are, which hold no such thing."""
        words = words_of(column)
        if len(words) < 2:
            return False
        is_plural = singular(words[-1]) != words[-1]
        return words[0] in self.about or (words[0] in self.how_many and is_plural)

    def context(self, table: str, columns: Sequence[str]) -> Context:
        names = list(map(_singulars, columns))
        keys = [words[:-1] for words in names if words[-1:] == ("id",)]
        personal = self.person.occur_in(_singulars(table)) or any(
            key and key[-1] in _TRACKED for key in keys
        )
        subjects = list(_shortened(_singulars(table), self.table_noise))
        # `conditions` with a `patient_id` is about what `patient_conditions` is about.
        joined = ["".join(words) for words in names]
        owners = {found[1] for name in joined if (found := _OWNER.fullmatch(name))}
        owners |= {"patient" for name in joined if _PATIENT.fullmatch(name)}
        listing = _singulars(table)[:1] in (("d",), ("ref",), ("lk",), ("lu",))
        listing = listing or any(map(self.dictionary.end, subjects))
        keyed = (_KEY_ENDING.sub("", name) for name in joined)
        care = self.care.occur_in(_singulars(table)) and not listing
        care = care or bool(owners) or any(self.care.end((name,)) for name in keyed)
        subjects += [(owner, *subject) for owner in sorted(owners) for subject in subjects]
        subjects += [("patient", "record")] if "patient" in owners else []
        heads = (head for words in names for head in _shortened(words, self.qualifier))
        if any("".join(head) in self.trait for head in heads):
            subjects.append(("person",))
        return Context(subjects, shared_prefix(columns), personal, care, listing, _suffix(joined))


def _suffix(names: Sequence[str]) -> str:
    endings = Counter(name[-size:] for name in names for size in range(4, min(len(name) - 2, 12)))
    shared = (end for end, times in endings.items() if times >= max(4, 0.8 * len(names)))
    return max(shared, key=len, default="")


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
        if said is Said.NOTHING and context.suffix:
            head = column.lower().removesuffix(context.suffix)
            said = self._by_name(head) if head[-1:].isalpha() else said
        if said is Said.RULED_OUT or self._passes_over(column, context):
            return Said.RULED_OUT
        if self.tables.joined and any(map(self.tables.end, context.subjects)):
            words = _singulars(column)
            own = words[1:] if words[:1] == (context.prefix,) else words
            # In `staff`, `staff_nom` and `nom_staff` are both `nom`.
            subjects = {word for subject in context.subjects for word in subject[-1:]}
            bare = [word for word in own if word not in subjects]
            unnumbered = own[:-1] if own and own[-1].isdigit() else own
            spellings = (words, own, bare, unnumbered)
            if any("".join(each) in self.names_in_tables for each in spellings):
                return Said.NAMED
        return said

    def _passes_over(self, column: str, context: Context) -> bool:
        if not self.not_tables.joined or self.vocabulary.person.occur_in(_singulars(column)):
            return False
        return not context.refers_to_person and any(map(self.not_tables.end, context.subjects))

    def _by_name(self, column: str) -> Said:
        if column not in self._said:
            self._said[column] = self._read(column)
        return self._said[column]

    def _read(self, column: str) -> Said:
        words, vocabulary = _singulars(column), self.vocabulary
        if self.not_names.occur_in(words):
            return Said.RULED_OUT
        heads = list(_shortened(words, vocabulary.qualifier))
        whose = list(_shortened(words, vocabulary.qualifier, vocabulary.person))
        if any("".join(head) in self.names for head in whose):
            return Said.NAMED
        if any(map(self.names.end, whose)):
            return Said.MENTIONED if vocabulary.is_only_about(column) else Said.NAMED
        if self.names.occur_in(words) or any(map(self.hints.end, heads)):
            return Said.MENTIONED
        return Said.NOTHING
