"""Which type of an ontology a table is, by what its name, columns, keys and comments say."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ...display import some
from ...kinds.entity import KEY, MEASURE, TIME
from ...model.live import ObjectState
from ...model.names import short_name
from ...ontology import Ontology
from ...profile import TableProfile
from ...prose.words import shared_prefix, word_set
from ..keys.names import Words, abbreviates, key_name
from .roles import Role
from .wording import FILLERS, Wording, phrases, stems

ENOUGH = 1.2
_HEAD, _WHOLE, _ELSEWHERE = 3.0, 1.0, 0.9
_MOST_FROM_COLUMNS = 2.8
_COMMENT_WORDS = 14
_FEW = 6
_FAINT = 1.5
_BOOKKEEPING = word_set("rowguid modified updated update created inserted loaded etl")
_DESCRIBES = word_set("name description desc label title code value abbreviation text")
_SUMMED = word_set("daily weekly monthly quarterly yearly annual hourly by per agg")
_OPENERS = word_set("table row record list detail information data")
"""A comment begins with these whatever it is about."""


class Clue(NamedTuple):
    type: str
    weight: float
    why: str


class Typed(NamedTuple):
    name: str
    confidence: float
    evidence: str


class Typist:
    """Terms are looked up, so the time for a table does not grow with the ontology."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self._order = {name: place for place, name in enumerate(ontology)}
        self._called: dict[str, set[str]] = defaultdict(set)
        self._having: dict[str, set[str]] = defaultdict(set)
        for each in ontology.values():
            for term in (each.name, *each.keywords):
                self._called["".join(stems(term))].add(each.name)
            for term in each.attributes:
                self._having["".join(stems(term))].add(each.name)
        self._shaped = {each.shape: each.name for each in ontology.values() if each.shape}
        types = ontology.values()
        self.wording = Wording([t for e in types for t in (e.name, *e.keywords, *e.attributes)])

    def type_of(
        self,
        state: ObjectState,
        profile: TableProfile | None,
        roles: Mapping[str, Role],
        around: Collection[str],
    ) -> Typed | None:
        """None if too little speaks for any type."""
        words = self.wording.table(short_name(state.name), around)
        own, others = self._key_stems(state, profile, roles, words)
        # In `film_actor`, with an `actor_id` that repeats, a row is no actor.
        last = "".join(words[-1:])
        parents = {key.ref_table for key in state.foreign_keys} - {None, state.name}
        named = [*others, *(self.wording.table(short_name(each), ()) for each in parents if each)]
        is_owned = any(_names(stem, word) for stem in named for word in words[:-1])
        is_borrowed = (
            len(words) > 1
            and any(_names(stem, last) for stem in named)
            and not _names(own or (), last)
            and (is_owned or len(state.columns) - len(others) <= _FEW)
        )
        borrowed = {"".join(stem) for stem in others} | {last} if is_borrowed else set()
        clues = [
            *self._from_name(words, borrowed if len(others) > 1 else ()),
            *self._from_columns(state),
            *self._from_keys(state, own or (), words),
            *self._from_comment(state.comment or ""),
        ]
        # A faint shape is a last resort, and must not decide between the meanings of a name.
        meant = self._called_by_end(words)
        shaped = self._from_shape(state, roles, others, own is not None, is_borrowed, is_owned)
        clues += [c for c in shaped if not (0 < c.weight < _FAINT and c.type in meant)]
        scores: dict[str, float] = defaultdict(float)
        for clue in clues:
            scores[clue.type] += clue.weight
        # A tie goes to the later type, which is the more particular one or the user's own.
        ranked = sorted(scores, key=lambda t: (round(scores[t], 6), self._order[t]), reverse=True)
        if not ranked or (score := scores[ranked[0]]) < ENOUGH:
            return None
        best, second = self.ontology[ranked[0]], scores[ranked[1]] if ranked[1:] else 0
        second = max(second, 0)
        said = [clue.why for clue in clues if clue.type == best.name]
        said += [f"{ranked[1]} fits nearly as well."] if second > 0.75 * score else []
        about = filter(None, [best.description[:200].strip().removesuffix("."), best.uri])
        said.append(" · ".join([f"{best.name} ({best.bundle})", *about]))
        confidence = 0.3 + 0.4 * min(1, score / 5) + 0.28 * (1 - second / score)
        return Typed(best.name, round(confidence, 2), " ".join(said))

    def _key_stems(
        self,
        state: ObjectState,
        profile: TableProfile | None,
        roles: Mapping[str, Role],
        words: Words,
    ) -> tuple[Words | None, list[Words]]:
        """What the table's own key is named after, and what each of its other keys is."""
        prefix = shared_prefix([each.name for each in state.columns.values()])
        primary = [name.lower() for name in state.primary_key.columns] if state.primary_key else []
        foreign = {name.lower() for key in state.foreign_keys for name in key.columns}
        own, others = None, []
        for place, (name, column) in enumerate(state.columns.items()):
            if name not in roles or roles[name].name != KEY or _is_bookkeeping(column.name):
                continue
            stem = self.wording.column(" ".join(key_name(column.name, prefix).stem))
            is_counted = profile and profile.sampled > 1 and name in profile.columns
            repeats = profile and is_counted and not profile.is_unique(name)
            is_named_so = "".join(stem) in ("", "".join(words))
            is_owners = any(_names(stem, word) for word in words[:-1]) and words[-1] not in FILLERS
            is_first = place == 0 and not (name in foreign or repeats or is_owners)
            if own is None and (primary == [name] if primary else is_named_so or is_first):
                own = stem
            elif not is_named_so:
                others.append(stem)
        return own, others

    def _from_name(self, words: Words, borrowed: Collection[str]) -> Iterator[Clue]:
        found = [(s, e, text) for s, e, text in phrases(words) if text in self._called]
        head, ends = len(words), {end for _, end, _ in found}
        while head > 1 and head not in ends and words[head - 1] in FILLERS:
            head -= 1
        longest = min((start for start, end, _ in found if end == head), default=None)
        best: dict[str, Clue] = {}
        for start, end, text in found:
            weight, term = _ELSEWHERE + 0.01 * end, " ".join(words[start:end])
            if (start, end) == (longest, head) and text not in borrowed:
                weight = _HEAD + (_WHOLE if start == 0 or end - start > 1 else 0)
            elif longest is None and not borrowed:
                weight += 0.35  # the last word is unknown, so the others are all there is
            for name in self._called[text]:
                is_own_name = text == "".join(stems(name))
                clue = Clue(name, weight + 0.05 * is_own_name, f"Its name says {term!r}.")
                best[name] = max(clue, best.get(name, clue))
        return iter(best.values())

    def _from_columns(self, state: ObjectState) -> Iterator[Clue]:
        """An attribute that many types have says less. A column counts once for each type."""
        found: dict[str, dict[str, tuple[float, str]]] = defaultdict(dict)
        for column in state.columns.values():
            terms = self._attributes(self.wording.column(column.name))
            terms = terms or self._attributes(stems((column.comment or "")[:200])[:6])
            weights = {
                name: (0.7 / len(self._having[term]) ** 0.5, term)
                for term in terms
                for name in self._having[term]
            }
            for name, (weight, term) in weights.items():
                found[name].setdefault(term, (weight, column.name))
        for name, terms in found.items():
            weight = min(_MOST_FROM_COLUMNS, sum(weight for weight, _ in terms.values()))
            yield Clue(name, weight, f"It has {some([c for _, c in terms.values()], 5)}.")

    def _attributes(self, words: Words) -> list[str]:
        """The longest last. One word must end the name: `order_total` is no `order`."""
        found = (t for s, e, t in phrases(words) if e == len(words) or e - s > 1)
        return sorted((term for term in found if term in self._having), key=len)

    def _from_keys(self, state: ObjectState, own: Words, words: Words) -> Iterator[Clue]:
        if own and not _names(own, words[-1] if words else ""):
            for name in self._called_by_end(own):
                yield Clue(name, 1.3, f"Its own key is named after {' '.join(own)!r}.")
        primary = state.primary_key
        for key in state.foreign_keys if primary else ():
            if key.ref_table and state.unique_key_on(key.columns) is primary:
                parent = short_name(key.ref_table)
                for name in self._called_by_end(self.wording.table(parent, ())):
                    yield Clue(name, 1.0, f"It shares its primary key with {parent}.")

    def _called_by_end(self, words: Words) -> Collection[str]:
        endings = (text for _, end, text in phrases(words) if end == len(words))
        return next((self._called[text] for text in endings if text in self._called), ())

    def _from_comment(self, comment: str) -> Iterator[Clue]:
        """The first thing that it names, taking `customer orders` as orders."""
        words = stems(comment[:400].partition(". ")[0])[:_COMMENT_WORDS]
        found = [
            e for _, e, text in phrases(words) if text in self._called and text not in _OPENERS
        ]
        if not found:
            return
        end = found[0]
        while end + 1 in found:
            end += 1
        for name in self._called_by_end(words[:end]):
            yield Clue(name, 2.0, f"Its comment speaks of {words[end - 1]!r}.")

    def _from_shape(
        self,
        state: ObjectState,
        roles: Mapping[str, Role],
        others: list[Words],
        has_key: bool,
        is_borrowed: bool,
        is_owned: bool,
    ) -> Iterator[Clue]:
        rest = {
            column.name: roles[name].name if name in roles else None
            for name, column in state.columns.items()
            if not _is_bookkeeping(column.name) and not (name in roles and roles[name].name == KEY)
        }
        measures = sum(role == MEASURE for role in rest.values())
        wording = _DESCRIBES | {*stems(short_name(state.name))[-1:]}
        worded = {n: self.wording.column(n) for n, role in rest.items() if role != MEASURE}
        described = [name for name, words in worded.items() if not wording.isdisjoint(words)]
        is_named = any("name" in words for words in worded.values())
        is_dated = TIME in rest.values()
        shape, weight, why = None, 0.0, ""
        if len(others) > 1 and (not rest or (len(rest) <= 3 and is_borrowed and not described)):
            shape, why = "link", f"It holds little but {len(others)} keys of other things."
            weight = 2.4 if rest else 3.5 if has_key else 4.2
        elif max(2, len(rest) / 2) <= measures and not is_named and (others or is_dated):
            shape, weight, why = "fact", 1.7, f"It is mostly {measures} measures, by keys or time."
            # A row of `daily_orders` is no order.
            weight += 0 if _SUMMED.isdisjoint(stems(short_name(state.name))) else 3
        elif len(others) > 1 and len(rest) <= 3 and not described:
            shape, weight, why = "link", 1.5, f"It is mostly {len(others)} keys of other things."
        elif rest and len(rest) <= 3 and len(others) <= 1 and len(described) * 2 >= len(rest):
            shape, weight, why = "lookup", 1.6, "It holds little but a key and its wording."
        elif others and is_dated and not is_named:
            shape, weight, why = "log", 1.4, "It dates something about other things."
        elif described and len(rest) <= _FEW and measures <= 1 and not is_dated:
            shape, weight, why = "lookup", ENOUGH, "It is a short list of named things."
        if is_owned and is_dated and not is_named and "lookup" in self._shaped:
            # An `order_status` with an order and a date is a history, and no list of codes.
            yield Clue(self._shaped["lookup"], -2.0, "But its rows are dated and have an owner.")
        if shape in self._shaped:
            yield Clue(self._shaped[shape], weight, why)


def _names(stem: Words, word: str) -> bool:
    """Whether a key's name ends in the word, or is short for it."""
    return bool(stem) and (
        (len(stem[-1]) > 1 and word.startswith(stem[-1]))
        or (len(word) > 3 and stem[-1].endswith(word))
        or abbreviates(stem[-1], word)
    )


def _is_bookkeeping(column: str) -> bool:
    return not _BOOKKEEPING.isdisjoint(stems(column))
