"""From the weighed candidates of a whole estate to one parent for each column."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import chain

from .candidates import FEWEST_CODES, MOSTLY, STRONG, UNNAMED, Candidate
from .composites import LISTED
from .containment import Overlap
from .index import ROLE
from .lexicon import CLASSIFIERS, OUTSIDE, PEOPLE, SUPERTYPES
from .table import Table
from .weigh import BY_CHANCE, CLOSE, SUGGESTED, Link, confidence, is_numeric, share_spanned

_STRANDED = 0.14
_ONLY_FIT = 0.62
_LESS_LIKELY = 0.1


def choose_all(
    measured: Iterable[Sequence[tuple[Candidate, Overlap]]], is_entity: Callable[[Table], bool]
) -> list[list[Link]]:
    """For each table, the best parent for each set of its columns, down to the close calls."""
    weighed = [
        [Link(each, seen, round(confidence(each, seen), 2)) for each, seen in listed]
        for listed in measured
    ]
    weighed = _by_elimination(weighed)
    sure = [
        link.candidate
        for links in weighed
        for link in _choose(links, is_entity)
        if link.confidence >= SUGGESTED and link.candidate.child.name != link.candidate.parent.name
    ]
    linked = {table.name for each in sure for table in (each.child, each.parent)}
    # A unique column that refers to a table's key is a copy of it, and nobody's parent.
    copies = {(each.child.name, *each.columns) for each in sure if not each.parent.is_alternate}
    weighed = [[link for link in links if not _is_to_a_copy(link, copies)] for links in weighed]
    sources = {each.child: each.parent for each in sure if each.child.key == list(each.columns)}
    return [
        _choose([_if_stranded(link, linked) for link in _sources_first(links, sources)], is_entity)
        for links in weighed
    ]


def _is_to_a_copy(link: Link, copies: Set[tuple[object, ...]]) -> bool:
    parent = link.candidate.parent
    return parent.is_alternate and (parent.name, *parent.key) in copies


def _by_elimination(weighed: list[list[Link]]) -> list[list[Link]]:
    """Ids that no name explains go to the one parent that fits all the columns of that name."""
    alike: dict[object, list[Link]] = defaultdict(list)
    for link in chain.from_iterable(weighed):
        child, [column, *others], *_ = link.candidate
        if not others and column.family == "integer" and child.refers_by(column):
            alike[child.shared_name(column)].append(link)
    raised = {id(link) for links in alike.values() for link in _only_fit(links)}
    return [
        [link._replace(confidence=_ONLY_FIT) if id(link) in raised else link for link in links]
        for links in weighed
    ]


def _only_fit(links: list[Link]) -> list[Link]:
    """Of the links from columns of one name, those to raise."""
    column = links[0].candidate.columns[0]
    if column.is_period or OUTSIDE.intersection(column.key_name.stem):
        return []
    if any(link.candidate.strength >= STRONG for link in links):
        return []
    most = max(link.overlap.values for link in links)
    tested: dict[Table, list[Link]] = defaultdict(list)
    for link in links:
        if link.overlap.values and not link.candidate.parent.is_alternate:
            tested[link.candidate.parent].append(link)
    fitting = [
        parent
        for parent, each in tested.items()
        if any(link.overlap.values == most for link in each)
        and all(link.overlap.values_found >= MOSTLY * link.overlap.values for link in each)
    ]
    if not fitting:
        return []
    best, *rivals = sorted(fitting, key=lambda each: (each.profile.rows, len(each.topic)))
    fits = tested[best]
    # Values drawn from a larger table would seldom all keep to the smaller one's keys.
    draws = sum(link.overlap.values for link in fits)
    shares = (best.profile.rows / each.profile.rows for each in rivals if not each.extends(best))
    if any(share**draws > _LESS_LIKELY for share in shares):
        return []
    settled = {link.candidate.child for link in links if link.confidence >= SUGGESTED}
    settled.add(best)
    # Where a key is called `driver_id`, the columns that refer to it mostly say so.
    is_nameless = not best.key[0].key_name.stem
    if not any(e.confidence >= SUGGESTED or (is_nameless and _is_scattered(e)) for e in fits):
        return []
    return [
        each for each in fits if each.candidate.child not in settled and not each.overlap.orphans
    ]


def _is_scattered(link: Link) -> bool:
    """Over much of the parent, and with gaps: a list with no table of its own has none."""
    candidate, seen, _ = link
    if seen.values < FEWEST_CODES and CLASSIFIERS.intersection(candidate.columns[0].key_name.stem):
        return False
    is_wide = share_spanned(candidate, seen) >= (0.4 if seen.values >= FEWEST_CODES else 0.6)
    return is_wide and max(2, seen.keys_spanned / 8) < seen.values < seen.keys_spanned


def _sources_first(links: list[Link], sources: dict[Table, Table]) -> Iterator[Link]:
    """A table that borrows its key ranks below the lender, unless the column names the borrower."""
    confidences = {(link.names, link.candidate.parent): link.confidence for link in links}
    for link in links:
        _, columns, parent, *_ = link.candidate
        lender = confidences.get((link.names, sources[parent]), 0) if parent in sources else 0
        if SUGGESTED < lender < link.confidence and columns[0].key_name == parent.key[0].key_name:
            is_named = parent.topic in columns[0].key_name.joined
            yield link if is_named else link._replace(confidence=round(lender - 0.01, 2))
        else:
            yield link


def _if_stranded(link: Link, linked: set[str]) -> Link:
    """Among tables that refer to each other, one that has no link at all likely has this one."""
    child, columns, parent, strength, _ = link.candidate
    if (child.name in linked) == (parent.name in linked) or strength >= STRONG:
        return link
    if child.key == list(columns) or link.overlap.orphans or not link.overlap.values:
        return link
    if parent.is_alternate or OUTSIDE.intersection(columns[0].key_name.stem):
        return link
    if is_numeric(link.overlap) and share_spanned(link.candidate, link.overlap) <= 0.5:
        return link
    raised = max(min(link.confidence + _STRANDED, 0.64), link.confidence + 0.03)
    return link._replace(confidence=round(raised, 2))


def _choose(links: list[Link], is_entity: Callable[[Table], bool]) -> list[Link]:
    rivals = defaultdict(list)
    for link in links:
        if link.confidence >= CLOSE[0]:
            rivals[link.names].append(link)
    return [_best(each, is_entity) for each in rivals.values()]


def _best(links: list[Link], is_entity: Callable[[Table], bool]) -> Link:
    def standing(link: Link) -> tuple[object, ...]:
        parent = link.candidate.parent
        named = parent.topic == link.candidate.columns[0].key_name.joined
        same = parent.key[0].spelling == link.candidate.columns[0].spelling
        rank = (named, _owns(link), same, not parent.is_alternate, is_entity(parent))
        akin = len(
            {*parent.subject} & {*link.candidate.child.subject} - {*parent.key[0].key_name.stem}
        )
        return (
            link.confidence,
            *rank,
            -link.overlap.orphans,
            akin,
            -len(parent.subject),
            -parent.profile.rows,
        )

    best = max(links, key=standing)
    best = max((link for link in links if _is_source(link, best)), key=standing, default=best)
    subtypes = [link for link in links if _is_subtype(link, best, is_entity)]
    if subtypes:
        return min(subtypes, key=lambda link: link.candidate.parent.profile.rows)
    rivals = [link for link in links if link is not best and _owns(link) >= _owns(best)]
    rivals = [link for link in rivals if not link.candidate.parent.extends(best.candidate.parent)]
    if best.candidate.strength <= UNNAMED and any(
        link.confidence > best.confidence - 0.02 for link in rivals
    ):
        return best._replace(confidence=min(best.confidence, 0.5))
    return best


def _is_source(link: Link, best: Link) -> bool:
    """Whether a parent with the same key has more of the values, or has it as its primary key."""
    ours, theirs = link.candidate.parent, best.candidate.parent
    same = [c.key_name.stem for c in ours.key] == [c.key_name.stem for c in theirs.key]
    if not (same and ours.key[0].key_name.stem) or ours.is_alternate or _owns(best):
        return False
    fewer = best.overlap.orphans - link.overlap.orphans
    return link.candidate.strength >= STRONG and fewer >= (0 if theirs.is_alternate else 1)


def _owns(link: Link) -> bool:
    parent = link.candidate.parent
    return parent.is_named_by(parent.key[0])


def _is_subtype(link: Link, general: Link, is_entity: Callable[[Table], bool]) -> bool:
    """Whether the values keep, beyond chance, to a kind of the parent that has its own table."""
    child, special, parent = link.candidate.child, link.candidate.parent, general.candidate.parent
    shares_key = [c.key_name for c in special.key] == [c.key_name for c in parent.key]
    if link is general or not shares_key or not special.key[0].key_name.stem:
        return False
    if link.overlap.orphans > general.overlap.orphans or not link.overlap.values:
        return False
    if child.topic.startswith(special.topic):
        return True
    share = special.profile.rows / parent.profile.rows
    is_kind = is_entity(special) or (parent.topic in SUPERTYPES and special.topic in PEOPLE)
    return is_kind and share < 1 and share**link.overlap.values < 10 * BY_CHANCE


def without_implied(links: Sequence[Link]) -> list[Link]:
    """Leave out what follows from a table's other keys.

    A column in a composite foreign key reaches its own parent through that key's, unless
    that is only a list of pairs. A `customer_name` beside a `customer_id` is a copy,
    but a `reviewer` beside an `author_id` is somebody else.
    """
    wide = [e.names for e in links if len(e.names) > 1 and e.candidate.strength != LISTED]
    direct = [link.candidate for link in links if not link.candidate.parent.is_alternate]
    reached = {each.parent.name for each in direct}
    roles = {each.columns[0].key_name.stem[:1] for each in direct}

    def is_copy(link: Link) -> bool:
        child, [column, *_], parent, _, reason = link.candidate
        if reason == ROLE and column.key_name.stem[:1] not in roles:
            return False
        is_label = not parent.key[0].is_identifier or parent.key[0].family == "text"
        return parent.is_alternate and is_label and parent.name in reached - {child.name}

    return [
        link for link in links if not is_copy(link) and not any(link.names < each for each in wide)
    ]
