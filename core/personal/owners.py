"""Whose an address, a phone number or a tax number is: a person's, or an organisation's."""

from collections.abc import Mapping

import msgspec

from ..model import sensitivity
from ..model.live import ObjectState
from ..profile import ColumnProfile
from ..prose.words import word_set
from .context import Context, Vocabulary, keyed
from .match import Match, Matches
from .phrases import singulars
from .rulebook import Rulebook

_FIRMS_HAVE = word_set("address postal_code phone email geo_location tax_id")
_PEOPLE = word_set(
    "full_name given_and_family_name family_and_given_name family_and_middle_name titled_name "
    "given_name non_latin_name"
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
    """The address of a supplier or a course is nobody's, though it has a contact or a head.

    A sole trader can hide among suppliers, so the values are still kept from models.
    """
    vocabulary = book.vocabulary
    found = {
        key: own for key, each in matches.items() if (own := [m for m in each if m.is_personal])
    }
    details = {key for key in found.keys() & counts.keys() if all(map(_firms_have, found[key]))}
    if not details or not any(column.written for column in counts.values()):
        return
    of_firms = _lists_organisations(book, state, counts, context, found.keys() - details)
    of_people = context.is_about(vocabulary.person)
    for key in details:
        column, reading = counts[key], book.reader.read(state.spelling(key))
        owners = [owner for owner, _ in reading.owned]
        if reading.mentions_person or any(map(vocabulary.person.meet, owners)):
            continue
        firms = vocabulary.impersonal, vocabulary.establishment
        is_a_firms = not of_people and any(each.meet(owner) for each in firms for owner in owners)
        shared = column.share("shared_mailbox") >= _SHARED and column.share("own_mailbox") < _OWN
        is_mail = any(match.rule.group == "email" for match in found[key])
        if (of_firms or is_a_firms) and (shared or not is_mail or not column.written):
            matches[key] = [_untagged(m) if m.is_personal else m for m in matches[key]]


def _firms_have(match: Match) -> bool:
    return not _FIRMS_HAVE.isdisjoint((match.rule.group, match.rule.name))


def _lists_organisations(
    book: Rulebook,
    state: ObjectState,
    counts: Mapping[str, ColumnProfile],
    context: Context,
    personal: set[str],
) -> bool:
    """By the table's name, or by the values of its rows' own names."""
    vocabulary = book.vocabulary
    others = [key for key in state.columns if not vocabulary.is_spokesperson(state.spelling(key))]
    if not personal.isdisjoint(others) or any(
        counts[key].share("given_and_family_name") >= _TRADERS for key in others if key in counts
    ):
        return False
    names = [
        column
        for key, column in counts.items()
        if vocabulary.own_name.meet(book.reader.unmarked(state.spelling(key), context).possible)
    ]
    if context.is_about(vocabulary.person):
        return not personal and any(map(are_firms, names))
    if context.refers_to_person or any(_is_somebody(vocabulary, state.spelling(k)) for k in others):
        return False
    if context.is_about(vocabulary.impersonal) or context.is_about(vocabulary.premises):
        return True
    # In a table of addresses or deliveries, the name may be a label such as "Summer house".
    labelled = context.is_about(vocabulary.address) or context.is_about(vocabulary.trade)
    return not labelled and bool(names) and all(map(_are_nobodys, names))


def _is_somebody(vocabulary: Vocabulary, column: str) -> bool:
    """As `guest_no` and `id_guest` are, but not `guest_count`."""
    words = singulars(column)
    return vocabulary.person.end(words) or vocabulary.person.meet(keyed(words))


def _are_nobodys(names: ColumnProfile) -> bool:
    return are_firms(names) or (
        (names.mean_length or 0) >= _SHORTEST_FIRM
        and names.share("proper_name") < _MOST
        and all(names.share(rule) < _HARDLY_ANY for rule in _PEOPLE)
    )


def _untagged(match: Match) -> Match:
    rule = msgspec.structs.replace(match.rule, type=sensitivity.NOT_SENSITIVE, private=True)
    return match._replace(rule=rule)
