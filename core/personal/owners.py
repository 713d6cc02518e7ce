"""What looks personal, but is an organisation's, an animal's, a machine's or a dictionary's."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

import msgspec

from ..model import sensitivity
from ..model.live import ObjectState
from ..model.names import short_name
from ..profile import ColumnProfile, family_of
from ..prose.words import word_set
from .context import Context, Vocabulary, keyed
from .match import Match, Matches
from .phrases import Phrases, Words, singulars
from .rulebook import SENTENCE, Rulebook

_FIRMS_HAVE = word_set("address postal_code phone email geo_location tax_id")
_MACHINES_HAVE = word_set("address postal_code geo_location ip_address mac_address")
_HEALTH = word_set("health_code health_detail")
_ANIMALS_HAVE = _HEALTH | word_set("person_name demographic birth_date death_date")
_SHORT = word_set("email person_name username ip_address")
"""These are never sentences."""
_LIMITS = word_set("max maximum min minimum limit ceiling")
_LONGEST_IP_NAME = 3
"""In words, as `last_login_ip` is."""
_FEWEST_ENTRIES, _ENTRIES = 5, 0.75
_PEOPLE = word_set(
    "full_name given_and_family_name family_and_given_name family_and_middle_name titled_name "
    "non_latin_name"
)
_SHARED, _OWN = 0.6, 0.05
"""So many mailboxes named after a task, and so few after somebody, are an organisation's."""
_TRADERS = 0.25
"""So many people's names make `supplier_name` a list of sole traders."""
_FIRMS, _HARDLY_ANY = 0.3, 0.05
_MOST = 0.5
_SHORTEST_FIRM = 8
"""Shorter names may be given names alone, or whole ones in Chinese."""


def are_firms(counts: ColumnProfile) -> bool:
    """So many legal forms, and so few people, show a `customer_name` to be that of firms."""
    return (
        counts.share("firm_name") >= _FIRMS and counts.share("given_and_family_name") < _HARDLY_ANY
    )


def untag_impersonal(
    book: Rulebook,
    state: ObjectState,
    counts: Mapping[str, ColumnProfile],
    context: Context,
    matches: Matches,
) -> None:
    """What is not a person's is not tagged. That may be wrong, so it is still kept from models."""
    judges = [_listed_in_a_dictionary, _of_legal_persons, _settings]
    if any(column.written for column in counts.values()):
        judges += [_belied_by_values, _of_animals, _of_organisations, _foundings]
    names = [column.name for column in state.columns.values()]
    # Who last changed a row says nothing of whose it is.
    telling = [name for name in names if not book.vocabulary.is_audit_key(name)]
    if telling != names:
        context = book.vocabulary.context(short_name(state.name), telling)
    table = _Table(book, state, counts, context, {})
    for judge in judges:
        found = {key: [m for m in each if m.is_personal] for key, each in matches.items()}
        table = table._replace(found={key: each for key, each in found.items() if each})
        for key in judge(table) if table.found else ():
            matches[key] = [_untagged(m) if m.is_personal else m for m in matches[key]]


class _Table(NamedTuple):
    book: Rulebook
    state: ObjectState
    counts: Mapping[str, ColumnProfile]
    context: Context
    found: Matches
    """The columns that are still personal."""

    def only(self, kinds: Set[str]) -> set[str]:
        """The columns whose every match is of one of these classes or rules."""
        return {
            key
            for key, each in self.found.items()
            if all(m.rule.group in kinds or m.rule.name in kinds for m in each)
        }

    def values(self, key: str) -> ColumnProfile:
        return self.counts.get(key) or ColumnProfile()

    def words(self, key: str) -> Words:
        return singulars(self.state.spelling(key))

    def is_about(self, *lists: Phrases) -> bool:
        return any(map(self.context.is_about, lists))

    def is_own_name(self, key: str) -> bool:
        read = self.book.reader.unmarked(self.state.spelling(key), self.context)
        *start, last = self.words(key) or ("",)
        # `hf_name` in `tblhf`
        ends = [last] if start and "".join(self.context.table).endswith("".join(start)) else []
        return self.book.vocabulary.own_name.meet({*read.possible, *ends})

    def mentions_person(self, key: str) -> bool:
        reading = self.book.reader.read(self.state.spelling(key))
        person = self.book.vocabulary.person
        return reading.mentions_person or any(person.meet(owner) for owner, _ in reading.owned)


def _listed_in_a_dictionary(table: _Table) -> set[str]:
    """A list of diagnoses, drugs or postcodes with no person in it says nothing of anyone."""
    context, health = table.context, table.only(_HEALTH)
    if traits := table.only({"demographic"}):
        # `gender_id` in `genders`
        owned = context.has_owner or table.is_about(table.book.vocabulary.person)
        return set() if owned else {key for key in traits if _is_the_entry(table, key)}
    entries = health or table.only({"postal_code"})
    columns = table.state.columns
    # Beside the postcode that is a row's key, coordinates are those of its area.
    centres = table.only({"geo_location"}) if next(iter(columns)) in entries - health else set()
    if len(entries | centres) < len(table.found) or context.concerns_care:
        return set()
    hardly_repeats = any(
        table.values(key).distinct >= max(_FEWEST_ENTRIES, _ENTRIES * table.values(key).written)
        for key in entries
        if family_of(columns[key].type) == "text" or not health
    )
    dated = any(
        family_of(column.type) in ("date", "timestamp")
        and not table.book.vocabulary.audit.occur_in(singulars(column.name))
        for column in columns.values()
    )
    owned = context.has_owner or context.refers_to_person
    is_a_list = (health and context.is_dictionary) or (hardly_repeats and not dated and not owned)
    return entries | centres if is_a_list else set()


def _of_legal_persons(table: _Table) -> set[str]:
    """Such a table is named as if it held people."""
    lists = table.book.vocabulary
    if not table.is_about(lists.legal_person):
        return set()
    own = {key for key in table.only(_FIRMS_HAVE) if not table.mentions_person(key)}
    own |= {k for k in filter(table.is_own_name, table.found) if not _shows_names(table.values(k))}
    return {key for key in own if not lists.is_spokesperson(table.state.spelling(key))}


def _settings(table: _Table) -> set[str]:
    """A plan or a product has limits on care, and in its table `ip` stands for other things."""
    limits = {key for key in table.only(_HEALTH) if _LIMITS.intersection(table.words(key)[:1])}
    unseen = {k for k in table.only({"ip_address"}) if not table.values(k).share("ip_address")}
    unseen = {key for key in unseen if len(table.words(key)) > _LONGEST_IP_NAME}
    return limits | unseen if _lists_things(table) and not table.context.has_owner else set()


def _foundings(table: _Table) -> set[str]:
    """The oldest dates of organisations are no births, though their rows name a person."""
    dates = {key for key in table.only({"birth_date"}) if table.found[key][0].by_values}
    lists = table.book.vocabulary
    named = {key for key in table.only({"person_name"}) if _is_somebody(lists, table.words(key))}
    is_firms = table.is_about(lists.impersonal) and not table.context.has_owner
    only = is_firms and table.found.keys() <= dates | named
    return {key for key in dates if only and not table.mentions_person(key)}


def _is_the_entry(table: _Table, key: str) -> bool:
    values, words = table.values(key), table.words(key)
    is_key = words[0] in table.context.table and words[-1] in ("id", "key", "code", "name")
    return is_key and 0 < values.written == values.distinct


def _belied_by_values(table: _Table) -> set[str]:
    """Outside a table of people, a name's claim yields to values that are something else."""
    lists = table.book.vocabulary
    if table.is_about(lists.person):
        return set()
    names, doubted = table.only({"person_name"}), table.only({"terse_person_name"})
    if _lists_things(table):
        doubted |= set(filter(table.is_own_name, names))
    elif sum(not table.mentions_person(key) for key in names) > 1:
        doubted = set()  # the parts of a name vouch for each other
    doubted = {key for key in doubted if not _shows_names(table.values(key))}
    for key in table.only(_SHORT):
        if table.values(key).share(SENTENCE.name) > _MOST:
            doubted |= set() if any(m.by_values for m in table.found[key]) else {key}
    return {key for key in doubted if table.values(key).written and not table.mentions_person(key)}


def _lists_things(table: _Table) -> bool:
    lists, context = table.book.vocabulary, table.context
    is_somebodys = context.refers_to_person or lists.trade.occur_in(context.table)
    return table.is_about(lists.inanimate, lists.equipment) and not is_somebodys


def _of_animals(table: _Table) -> set[str]:
    """Beside a species or a breed, the name, sex, birth and health are the animal's."""
    lists, names = table.book.vocabulary, map(table.words, table.state.columns)
    # Beside a patient's key, a species is that of a germ.
    traits = () if table.context.has_owner else ({*words, *keyed(words)} for words in names)
    is_animals = table.is_about(lists.animal) or any(map(lists.animal_trait.meet, traits))
    if not is_animals or lists.person.occur_in(table.context.table):
        return set()
    own = {key for key in table.only(_ANIMALS_HAVE) if not table.mentions_person(key)}
    has_human = any(
        not table.is_own_name(key) or table.values(key).share("given_and_family_name") >= _TRADERS
        for key in own & table.only({"person_name"})
        if not lists.animal.occur_in(table.words(key))
    )
    return set() if has_human else own


def _of_organisations(table: _Table) -> Iterator[str]:
    """The address of a supplier or a course is nobody's, though it has a contact or a head."""
    lists = table.book.vocabulary
    details = table.only(_MACHINES_HAVE if table.is_about(lists.equipment) else _FIRMS_HAVE)
    # `is_male` in a table of wards says whom it admits.
    details |= {key for key in table.only({"demographic"}) if "is" in table.words(key)}
    details &= table.counts.keys()
    of_firms = details and _lists_organisations(table, table.found.keys() - details)
    for key in details:
        column, reading = table.values(key), table.book.reader.read(table.state.spelling(key))
        is_a_firms = not table.is_about(lists.person) and any(
            lists.impersonal.meet(owner) or lists.establishment.meet(owner)
            for owner, _ in reading.owned
        )
        shared = column.share("shared_mailbox") >= _SHARED and column.share("own_mailbox") < _OWN
        is_mail = any(match.rule.group == "email" for match in table.found[key])
        is_nobodys = (of_firms or is_a_firms) and not table.mentions_person(key)
        if is_nobodys and (shared or not is_mail or not column.written):
            yield key


def _lists_organisations(table: _Table, personal: set[str]) -> bool:
    """By the table's name, or by the values of its rows' own names."""
    lists, state = table.book.vocabulary, table.state
    others = [key for key in state.columns if not lists.is_spokesperson(state.spelling(key))]
    if not personal.isdisjoint(others) or any(
        table.values(key).share("given_and_family_name") >= _TRADERS for key in others
    ):
        return False
    names = [column for key, column in table.counts.items() if table.is_own_name(key)]
    if table.is_about(lists.person):
        return not personal and any(map(are_firms, names))
    if lists.person.occur_in(table.context.table) or any(
        _is_somebody(lists, words) for words in map(table.words, others)
    ):
        return False
    if table.is_about(lists.impersonal, lists.premises) or _lists_things(table):
        return True
    # In a table of addresses or deliveries, the name may be a label such as "Summer house".
    labelled = table.is_about(lists.address, lists.trade) or table.context.refers_to_person
    return not labelled and bool(names) and all(map(_are_nobodys, names))


def _is_somebody(lists: Vocabulary, words: Words) -> bool:
    """As `guest_no` and `id_guest` are, but not `guest_count` or `created_user_id`."""
    named = lists.person.end(words) or lists.person.meet(keyed(words))
    return named and not lists.audit.occur_in(words)


def _shows_names(column: ColumnProfile) -> bool:
    """The lists are long, so one single word can be in them by chance."""
    words = max(column.matches.get(rule, 0) for rule in ("given_name", "family_name"))
    by_chance = 1 if column.written > 2 else 0
    return words - by_chance >= _HARDLY_ANY * column.written or any(
        column.share(rule) >= _HARDLY_ANY for rule in _PEOPLE
    )


def _are_nobodys(names: ColumnProfile) -> bool:
    return are_firms(names) or (
        (names.mean_length or 0) >= _SHORTEST_FIRM
        and names.share("proper_name") < _MOST
        and not _shows_names(names)
    )


def _untagged(match: Match) -> Match:
    rule = msgspec.structs.replace(match.rule, type=sensitivity.NOT_SENSITIVE, private=True)
    return match._replace(rule=rule)
