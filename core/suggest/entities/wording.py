"""Names as English words in the singular, with the word that says what a thing is last."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from pathlib import Path

from ...prose.words import singular, word_set, words_of
from ...settings.load import read_yaml
from ..keys.lexicon import LINKING
from ..keys.names import Words
from ..keys.plurals import plain, singulars

_NOISE = word_set(
    "dim dimension fact fct tbl tb tab table lkp lu ref mst stg staging raw src tmp temp bak "
    "backup old new bronze silver gold vw mv hub sat ods dw dwh clean cleaned final latest dataset"
)
"""Says where a table stands in a pipeline, and not what it is about."""
FILLERS = word_set(
    "detail info information data master header hdr history hist archive list record entry base "
    "main all current daily weekly monthly yearly annual hourly extra extended extension meta "
    "metadata name identifier copy view snapshot"
)
"""At the end of a name, these leave it to the word before to say what a row is."""
_TURNS = LINKING | word_set("by per for with in")
"""What follows one of these only qualifies: `sales_by_store`."""
_SHORTEST_PIECE = 3
_SHORTEST_END = 5
_LONGEST_RUN = 60
PHRASE_WORDS = 4


@cache
def _english() -> dict[str, tuple[str, bool]]:
    """A foreign word, to the English one and whether its language puts the head first."""
    groups = read_yaml(Path(__file__).with_name("english.yaml"), dict[str, dict[str, str]])
    return {
        spelling: (english, order == "head_first")
        for order, entries in groups.items()
        for english, words in entries.items()
        for word in words.split()
        for spelling in (word, plain(word))
    }


@lru_cache(maxsize=65_536)
def stems(text: str) -> Words:
    return tuple(singular(word) for word in words_of(text) if not word.isdigit())


def phrases(words: Words) -> Iterator[tuple[int, int, str]]:
    """Each run of a few words, joined, after where it starts and ends."""
    for end in range(1, len(words) + 1):
        for start in range(max(0, end - PHRASE_WORDS), end):
            yield start, end, "".join(words[start:end])


class Wording:
    """Reads names with the words of an ontology, which no translation or cut may spoil."""

    def __init__(self, terms: Collection[str]) -> None:
        self._terms = {"".join(stems(term)) for term in terms}
        self._known = {word for term in terms for word in stems(term)}
        self._columns: dict[str, Words] = {}

    def _translated(self, word: str) -> tuple[str, bool]:
        if singular(word) not in self._known:
            for form in (word, singular(word), *sorted(singulars(word))):
                if form in _english():
                    return _english()[form]
        return singular(word), False

    def column(self, name: str) -> Words:
        if name not in self._columns:
            words = (word for word in words_of(name) if not word.isdigit())
            self._columns[name] = tuple(self._translated(word)[0] for word in words)
        return self._columns[name]

    def table(self, name: str, around: Collection[str]) -> Words:
        """`around` holds more words that a name with no breaks may be made of."""
        cut = [piece for word in words_of(name) for piece in self._pieces(word, around)]
        telling = [w for w in cut if singular(w) not in _NOISE and w[1:] and not w.isdigit()]
        found = [self._translated(word) for word in telling or cut]
        words = [word for word, _ in found]
        if "".join(words) in self._terms:
            return tuple(words)
        if any(head_first for _, head_first in found):
            return tuple(word for word in reversed(words) if word not in _TURNS)
        turn = next((n for n, word in enumerate(words[:-1]) if n and word in _TURNS), None)
        return tuple(words if turn is None else words[turn + 1 :] + words[:turn])

    def _pieces(self, word: str, around: Collection[str]) -> list[str]:
        """The fewest known words that spell it: `salesorderdetail`. Itself if there are none."""

        def is_word(piece: str, *, whole: bool = False) -> bool:
            stem = self._translated(piece)[0]
            if stem in self._known or stem != singular(piece) or stem in _NOISE | FILLERS:
                return True
            return not whole and (piece in around or stem in around)

        if len(word) > _LONGEST_RUN or is_word(word, whole=True):
            return [word]
        best: dict[int, list[str]] = {0: []}
        for end in range(2, len(word) + 1):
            ways = [
                [*best[start], piece]
                for start in best
                if (piece := word[start:end]) != word
                and (piece == "of" or (len(piece) >= _SHORTEST_PIECE and is_word(piece)))
            ]
            if ways:
                best[end] = min(ways, key=len)
        # In `fireclaim` or `dienstwagen`, the end alone says what the thing is.
        cuts = range(_SHORTEST_PIECE, len(word) - _SHORTEST_END + 1)
        ends = ([word[:cut], word[cut:]] for cut in cuts if is_word(word[cut:], whole=True))
        return best.get(len(word)) or next(ends, [word])
