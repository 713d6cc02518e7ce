"""The ways to read a column's name, worked out once for all the rules.

A name is about its last word: `billing_email` holds an address and `email_verified` does not.
Qualifiers such as `work`, `hash` or a number may follow that word, and so may whose it is, as in
languages that put the head first: `telefono_del_cliente`.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..prose.words import is_common, singular, word_set
from .context import Context, Vocabulary
from .phrases import (
    SHORTEST_RUN_IN,
    SHORTEST_WORD,
    Phrases,
    Words,
    abbreviates,
    before_particle,
    endings,
    run_in,
    runs,
    shortened,
    singulars,
    tails,
)

_ACRONYMS = word_set("ssn dob dni cpf fax zip addr")
"""Short, but the end of hardly any word."""
_ENDINGS = word_set("nr cd dt ts tm fk pk sk cnt flg st ct src")
_NOUNS = word_set("name age sex gender income")
_REMEMBERED = 8192
"""Names, which is more than a table has."""

Owned = tuple[frozenset[str], str]
"""What the owner's words end in, and what is theirs: `patient` and `age`."""


class Reading(NamedTuple):
    """Each set holds spellings of phrases."""

    runs: frozenset[str]
    whole: frozenset[str]
    """All that it says, but for qualifiers and whose it is."""
    ends: frozenset[str]
    hinted: frozenset[str]
    leading: frozenset[str]
    """What it starts with, if the rest only says which: not `type`, `city` or `supplier`."""
    owned: tuple[Owned, ...]
    owned_early: tuple[Owned, ...]
    """The same, where other words follow."""
    is_only_about: bool
    mentions_person: bool
    phrases: frozenset[str]
    """All of the above that some rule knows."""


class Unmarked(NamedTuple):
    """A name without its table's mark."""

    sure: set[str]
    """As `name` is of `sname` in `sailors`."""
    possible: set[str]
    """Those, and what counts only in the right table, as `nom` of `nom_cli`."""


class Reader:
    def __init__(self, vocabulary: Vocabulary, names: Phrases, known: Phrases) -> None:
        """`names` are enough in any table, and `known` has every phrase that a rule looks for."""
        self.vocabulary, self._names, self._known = vocabulary, names, known
        self.read = lru_cache(_REMEMBERED)(self._read)
        self._unmarked = lru_cache(_REMEMBERED)(self._unmark)

    def unmarked(self, column: str, context: Context) -> Unmarked:
        return self._unmarked(column, context.table, context.prefix, context.refers_to_person)

    def without_suffix(self, column: str, context: Context) -> Reading | None:
        head = column.lower().removesuffix(context.suffix)
        return self.read(head) if context.suffix and head[-1:].isalpha() else None

    def _read(self, column: str) -> Reading:
        words, vocabulary = singulars(column), self.vocabulary
        heads = self._heads(words, vocabulary.qualifier)
        whose = self._heads(words, vocabulary.qualifier, vocabulary.person)
        owned = tuple(each for head in heads for each in self._owned(head))
        whole = {"".join(head) for head in whose}
        ends = set().union(*map(endings, whose), *map(self._terse, heads))
        for marker in (vocabulary.marker, vocabulary.joined_qualifier):
            ends.update(*(_after(marker, head) for head in heads))
        early = tuple(each for end in range(1, len(words)) for each in self._owned(words[:end]))
        ends.update(rest for owner, rest in owned if vocabulary.person.meet(owner))
        hinted = set().union(*map(endings, heads))
        if vocabulary.role.end(head := before_particle(column)):
            hinted |= endings(head)
        every = runs(words).union(whole, ends, hinted, (rest for _, rest in owned + early))
        known = self._known.joined
        return Reading(
            runs(words),
            known & whole,
            known & ends,
            known & hinted,
            frozenset(self._leading(words)),
            owned,
            early,
            vocabulary.is_only_about(column),
            vocabulary.person.occur_in(words),
            known & every,
        )

    def _heads(self, words: Words, *droppable: Phrases) -> list[Words]:
        found = shortened(words, *droppable)
        return found + run_in(found[-1], self.vocabulary.joined_qualifier)

    def _leading(self, words: Words) -> list[str]:
        lists = self.vocabulary
        others = lists.about, lists.thing, lists.impersonal, lists.establishment
        return [
            start
            for cut in range(1, len(words))
            if (start := "".join(words[:cut])) in self._names
            and not any(each.occur_in(words[cut:]) for each in others)
        ]

    def _terse(self, words: Words) -> list[str]:
        """The names that it ends in less vowels, or after an initial, as in `essn`."""
        found = [name for tail in tails(words) for name in self._names.squeezed_into(tail)]
        last = words[-1] if words else ""
        telling = len(last) > SHORTEST_RUN_IN or last[1:] in _ACRONYMS
        if telling and last[1:] in self._names and not is_common(last):
            found.append(last[1:])
        return found

    def _owned(self, words: Words) -> Iterator[Owned]:
        """Each cut into an owner and a known phrase, in either order, and within a word too."""
        person, joined = self.vocabulary.person, "".join(words)
        for place, word in enumerate(words):
            start = sum(map(len, words[:place]))
            inner = range(SHORTEST_WORD, len(word) - SHORTEST_WORD + 1)
            for cut in (0, *inner) if place else inner:
                front, back = singular(joined[: start + cut]), joined[start + cut :]
                if (back not in self._known and front not in self._known) or (
                    cut and self._is_a_word(word)
                ):
                    continue
                if back in self._known:
                    owner = (*words[:place], singular(word[:cut])) if cut else words[:place]
                    yield endings(owner).union(person.squeezed_into(owner[-1])), back
                if front in self._known and _is_a_noun(front):
                    yield frozenset((back,)), front

    def _is_a_word(self, word: str) -> bool:
        """Such a one is not cut: `sociedad` and `cidade` are no ages."""
        lists = self.vocabulary
        return word in lists.thing or word in lists.impersonal or is_common(word)

    def _unmark(self, column: str, table: Words, prefix: str | None, of_people: bool) -> Unmarked:
        words = singulars(column)
        is_marked = len(words) > 1 and words[0] in self.vocabulary.type_mark
        own = words[1:] if is_marked or words[:1] == (prefix,) else words
        sure, possible = set(), {"".join(words), "".join(w for w in own if w not in table)}
        joined = "".join(own[:-1] if own and own[-1].isdigit() else own)
        sure.add(joined)
        if not self.vocabulary.is_only_about(column):
            possible.update(_after(self.vocabulary.marker, own))
        heads = map("".join, self._heads(own, self.vocabulary.qualifier))
        possible.update(head for head in heads if head in self._known and _is_a_noun(head))
        is_a_word = self._is_a_word(joined) and (len(words) == 1 or not is_common(joined))
        if joined not in table and not is_a_word:
            for word in {*table, "".join(table)}:
                after, before = _around_mark(joined, word)
                if len(own) > 1 and own[-1] != "id" and own[-1] == word[:2]:
                    before.add("".join(own[:-1]))  # `telAb` in `abonnes`
                sure |= after
                possible |= before
                # `email_campaign` is a campaign, but `telefono_pescador` is a number.
                if before and (of_people or not (is_common(word) or before & {*table})):
                    sure |= before
        return Unmarked(sure, sure | possible)


def _after(marker: Phrases, words: Words) -> list[str]:
    """`nrpesel`, `nu_rg` and `hometel` start with what sort of value they are."""
    joined = "".join(words)
    if words[1:] and words[0] in marker:
        return ["".join(words[1:])]
    cuts = range(2, min(7, len(joined) - SHORTEST_WORD + 1))
    return [joined[cut:] for cut in cuts if joined[:cut] in marker and not is_common(joined)]


def _is_a_noun(phrase: str) -> bool:
    """Most English words describe what follows: `first_author`, `mobile_user`, `pay_number`."""
    return phrase in _NOUNS or not is_common(phrase)


def _around_mark(joined: str, word: str) -> tuple[set[str], set[str]]:
    """What follows the start of a word of the table's name, and what comes before it."""
    shared = sum(joined.startswith(word[:size]) for size in range(1, len(word) + 1))
    # `bestelnr` in `bestellingen` is no `telnr`.
    cuts = range(max(shared - 1, 1), min(len(word), len(joined) - 2) + 1) if shared else ()
    after = {joined[cut:] for cut in cuts if _is_a_mark(joined[:cut], word, len(joined) - cut)}
    ends = range(SHORTEST_WORD, min(len(word), len(joined) - 2) + 1)
    before = {joined[:-cut] for cut in ends if word.startswith(joined[-cut:])}
    before |= {
        joined[:-cut]
        for cut in (2, 3, 4)
        if len(joined) - cut >= 2 and _are_initials(joined[-cut:], word)
    }
    return {"name"} if "name" in after else after, before  # `teamname` is no `mname`


def _is_a_mark(letters: str, word: str, left: int) -> bool:
    """The word's start, or its consonants. A short rest needs a long mark to be believed."""
    if word.startswith(letters):
        return max(len(letters), left) >= SHORTEST_WORD
    return left >= SHORTEST_WORD and letters[-1] not in "aeiou" and abbreviates(letters, word)


def _are_initials(letters: str, word: str) -> bool:
    """As `sv` is of `sinhvien`. Vowels, and endings such as `nr`, have other meanings."""
    return (
        letters[0] == word[:1]
        and set(letters).isdisjoint("aeiouy")
        and letters not in _ENDINGS
        and abbreviates(letters, word)
    )
