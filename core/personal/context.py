"""What a table is about, by its name and those of its columns."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

from ..prose.words import is_common, shared_prefix, singular, words_of
from .phrases import (
    SHORTEST_WORD,
    Phrases,
    Words,
    before_particle,
    endings,
    run_in,
    runs,
    shortened,
    singulars,
)

_KEY = "id|key|sk|ref|uuid|no|nbr|nr|num|number|nummer|code|kodu?"
_KEY_START = re.compile("^(?:id|codigo|cod|fk|ma|nr|num)")
_KEY_ENDING = re.compile(f"(?:{_KEY})$")
_MAY_BE_PATIENT = re.compile(rf"(id|cod|fk)?(pat|pt|subject|hadm|encounter|admission)({_KEY})")
_PATIENT_KEYS = frozenset(("patid", "idpat", "hadmid"))
_LONGEST_KIND = 15
_TABLE_MARK = re.compile(r"(?:tbl|tb|tab|dim|mst|ms|t)(.{4,})")
_PLURALS = {"i": "oea", "e": "a", "y": "a", "en": "e", "er": "e", "oe": ["ao"], "ai": ["al"]}
"""What other languages' plurals end in, and their singulars instead."""
_PLURAL = re.compile(
    r"(.{4,}?)(l[ae]ri?|owie|ove|[ae]rna|ene|en|[ae]r|[aeo]k|oe|ai|(?<!or)y|[eint])"
)


class Context(NamedTuple):
    """A table, as far as it bears on its columns' names."""

    subjects: frozenset[str]
    """The phrases that it is about."""
    likely: frozenset[str]
    """Those and more, which never rule a column out."""
    table: Words
    prefix: str | None
    suffix: str
    """What its columns' names run into, as `fonevende` and `nomevende` do."""
    refers_to_person: bool
    """Whether it is named for people, or has the key of somebody whose places are private."""
    has_owner: bool
    """Whether a key says whose each row is, and not merely who wrote or handles it."""
    concerns_care: bool
    """Whether its name or a column's speaks of a patient, a visit or the like."""
    is_dictionary: bool
    """Whether it is named as a list of codes or drugs."""

    def is_about(self, things: Phrases) -> bool:
        return things.meet(self.likely)

    def of_people(self) -> "Context":
        return self._replace(likely=self.likely | {"person"})


class Vocabulary(NamedTuple):
    """Each field is the word list of that name."""

    qualifier: Phrases
    joined_qualifier: Phrases
    marker: Phrases
    type_mark: Phrases
    table_noise: Phrases
    person: Phrases
    tracked: Phrases
    patient: Phrases
    staff: Phrases
    contact: Phrases
    address: Phrases
    trait: Phrases
    thing: Phrases
    about: Phrases
    how_many: Phrases
    care: Phrases
    dictionary: Phrases
    role: Phrases
    impersonal: Phrases
    legal_person: Phrases
    establishment: Phrases
    premises: Phrases
    trade: Phrases
    own_name: Phrases
    kind: Phrases
    subject: Phrases
    audit: Phrases
    equipment: Phrases
    inanimate: Phrases
    animal: Phrases
    animal_trait: Phrases
    ailment: Phrases
    health_record: Phrases

    def names_a_thing(self, column: str) -> bool:
        """Whether the name says what the column holds, and that is not personal."""
        words = singulars(column)
        return self.thing.occur_in(words) and not (
            self.person.end(words) or self.role.end(before_particle(column))
        )

    def is_spokesperson(self, column: str) -> bool:
        """Whether it is about somebody who acts for the row: its contact, head or clerk."""
        words = singulars(column)
        phrases = runs(words).union(endings(words), keyed(words))
        return "by" in words or any(
            each.meet(phrases) for each in (self.contact, self.role, self.staff)
        )

    def is_audit_key(self, column: str) -> bool:
        words = singulars(column)
        return self.audit.occur_in(words) and self.person.meet(keyed(words))

    def is_only_about(self, column: str) -> bool:
        """As `has_phone`, `id_direccion` and `num_emails` are, which hold no such thing."""
        words = words_of(column)
        if len(words) < 2:
            return False
        is_plural = singular(words[-1]) != words[-1]
        return words[0] in self.about or (words[0] in self.how_many and is_plural)

    def context(self, table: str, columns: Sequence[str]) -> Context:
        named, names = singulars(table), list(map(singulars, columns))
        joined = ["".join(words) for words in names]
        subjects = self._subjects(named)
        listing = named[:1] in (("d",), ("ref",), ("lk",), ("lu",))
        listing = listing or any(map(self.dictionary.end, subjects))
        keys = set().union(*map(keyed, names))
        owners = keys.union(joined)
        personal = any(self.person.occur_in(s) or self.person.end(s) for s in subjects)
        personal = personal or self.tracked.meet(keys)
        owning = set().union(*(keyed(words) for words in names if not self.audit.occur_in(words)))
        # `app_conditions` with a `patient_id` is about what `patient_conditions` is about.
        bare = [*subjects, *(subject[1:] for subject in subjects if subject[1:])]
        if self.person.meet(owners):
            subjects += [("person", *subject) for subject in bare]
        has_patient = self.patient.meet(owners) or (
            any(_PATIENT_KEYS & runs(words) for words in names) and "patent" not in named
        )
        has_patient = has_patient or (not listing and any(map(self.health_record.end, subjects)))
        care = has_patient or any(map(_MAY_BE_PATIENT.fullmatch, joined))
        if care or any(map(self.patient.occur_in, subjects)):
            subjects += [("patient", *subject) for subject in bare]
            subjects += [("patient", "record")] if care else []
        care = care or self.tracked.meet(owners) or (self.care.occur_in(named) and not listing)
        care = care or any(self.care.end((_KEY_ENDING.sub("", name),)) for name in joined)
        heads = (head for words in names for head in shortened(words, self.qualifier))
        if any("".join(head) in self.trait for head in heads):
            subjects.append(("person",))
        alias = _unprefixed(named, names)
        aliases = self._subjects(alias) if alias else []
        # A note in an invoice is about money, though the table has a patient.
        if has_patient and not self.trade.occur_in(named):
            aliases.append(("patient", "file"))
        sure = _endings_of(subjects)
        marks = (*named, *alias[:1]), shared_prefix(columns), _suffix(joined)
        whose = personal, self.subject.meet(owning), care
        return Context(sure, sure | _endings_of(aliases), *marks, *whose, listing)

    def _subjects(self, table: Words) -> list[Words]:
        """`tblcustomerinfo`, `clientes_activos` and `professoren` are about people.

        `tipo_cliente` is not.
        """
        own = "".join(dropwhile(self.table_noise.__contains__, table))
        for cut in range(SHORTEST_WORD, min(len(own), _LONGEST_KIND)):
            if own[:cut] in self.kind and own[cut:] in self.person:
                return [(own[:cut],)]
        found = shortened(table, self.table_noise)
        found += run_in(found[-1], self.table_noise)
        for *before, last in filter(None, list(found)):
            if last in self.person or is_common(last):
                continue
            stems = [marked[1]] if (marked := _TABLE_MARK.fullmatch(last)) else []
            for word in (last, *stems):
                if plural := _PLURAL.fullmatch(word):
                    stems += [plural[1] + end for end in ("", *_PLURALS.get(plural[2], ()))]
            found += [(*before, singular(stem)) for stem in stems]
        return found


def keyed(words: Words) -> set[str]:
    """What it may be the key of: `guest` for `guest_no`, `idguest` and `main_guest_id`."""
    joined = "".join(words)
    found = {_KEY_START.sub("", joined)} - {joined}
    if (start := _KEY_ENDING.sub("", joined)) != joined:
        found |= {start, _KEY_START.sub("", start), *words[-2:-1]}
    return set(map(singular, found))


def _endings_of(subjects: Iterable[Words]) -> frozenset[str]:
    return frozenset().union(*map(endings, subjects))


def _unprefixed(table: Words, names: Sequence[Words]) -> Words:
    """`xxvendor` is `vendor` if its columns start with `vend`. Empty if nothing shows a prefix."""
    firsts = Counter(words[0] for words in names if len(words) > 1 and len(words[0]) > 2)
    for mark, times in firsts.most_common(1):
        if table and times > 1 and 0 < (start := table[0].find(mark)) <= SHORTEST_WORD:
            return (table[0][start:], *table[1:])
    return ()


def _suffix(names: Sequence[str]) -> str:
    found = Counter(name[-size:] for name in names for size in range(4, min(len(name) - 2, 12)))
    shared = (end for end, times in found.items() if times >= max(4, 0.8 * len(names)))
    return max(shared, key=len, default="")
