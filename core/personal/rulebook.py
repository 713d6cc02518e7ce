"""The rules in force: the built-in locales, then the site's own files."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, product
from pathlib import Path

import msgspec
import yaml

from ..errors import LakevetError
from ..model.live import ColumnState
from ..profile import Probe, family_of
from ..settings import Settings
from ..settings.load import read_yaml
from ..sql.text import literal
from .births import decade_probes
from .checksums import checksum_sql
from .context import Context, Vocabulary
from .listed import LEXICONS
from .naming import Naming
from .phrases import Phrases, spellings_of
from .reading import Reader
from .rule import Rule, RuleFile

_BUILT_IN = Path(__file__).parent / "rules"
_ALWAYS = ("common", "shapes", "traits", "health", "plain", "words")
_LIST = re.compile(r"<(\w+)>")
SMALL_NUMBER = Probe(
    "under 100", "small", lambda column: family_of(column.type) == "integer", "length(value) <= 2"
)
SENTENCE = Probe(
    "sentences",
    "sentences",
    lambda column: family_of(column.type) == "text",
    "value RLIKE '( [a-z]+){4}'",
)


class Rulebook:
    def __init__(
        self, built_in: Sequence[RuleFile], own: Sequence[RuleFile], off: set[str]
    ) -> None:
        self._lists: dict[str, list[str]] = defaultdict(list)
        self._shared: dict[tuple[str, ...], Phrases] = {}
        self._open: set[str] = set()
        for file in (*built_in, *own):
            for name, words in file.words.items():
                self._lists[name] += words
        by_name = {rule.name: rule for file in (*built_in, *own) for rule in file.rules}
        if unknown := off - by_name.keys() - {rule.group for rule in by_name.values()}:
            raise LakevetError(f"pii.disable names no rule or class: {', '.join(sorted(unknown))}.")
        self.rules = [rule for rule in by_name.values() if not off & {rule.name, rule.group}]
        self.own = [rule for file in own for rule in file.rules if rule in self.rules]
        self.classes = sorted({rule.group for rule in self.rules})
        self.vocabulary = Vocabulary(*(self._phrases([f"<{name}>"]) for name in Vocabulary._fields))
        lists = {rule.name: list(map(self._phrases, _lists_of(rule))) for rule in self.rules}
        self._places = {rule.name: place for place, rule in enumerate(self.rules)}
        self._by_phrase: dict[str, list[str]] = defaultdict(list)
        for name, (names, hints, *_, local) in lists.items():
            for phrase in names.joined | hints.joined | local.joined:
                self._by_phrase[phrase].append(name)
        names = Phrases(chain.from_iterable(each[0].joined for each in lists.values()))
        self.reader = Reader(self.vocabulary, names, Phrases(self._by_phrase))
        self.namings = {
            r.name: Naming(self.reader, r.head_first, _pattern_of(r), *lists[r.name])
            for r in self.rules
        }
        self._patterned = {name: each for name, each in self.namings.items() if each.pattern}

    def bearing_on(self, column: str, context: Context | None, probes: Iterable[str]) -> list[Rule]:
        """The rules that know a phrase of the name or have one of these probes, in their order."""
        phrases = [self.reader.read(column).phrases]
        if context:
            head = self.reader.without_suffix(column, context)
            phrases += [
                self.reader.unmarked(column, context).possible,
                head.phrases if head else (),
            ]
            probes = [*probes, *(n for n, e in self._patterned.items() if e.fits(column, context))]
        names = (name for phrase in chain(*phrases) for name in self._by_phrase.get(phrase, ()))
        places = {self._places[name] for name in chain(names, probes) if name in self._places}
        return [self.rules[place] for place in sorted(places)]

    def _phrases(self, phrases: Iterable[str]) -> Phrases:
        """Many rules have the same list, and then share it."""
        if (key := tuple(phrases)) not in self._shared:
            self._shared[key] = Phrases(chain.from_iterable(map(self._spellings, key)))
        return self._shared[key]

    def _spellings(self, phrase: str) -> Iterable[str]:
        """`<list>` stands for each phrase of that list."""
        if not (found := _LIST.search(phrase)):
            return spellings_of(phrase)
        if found[1] not in self._lists:
            raise LakevetError(f"A PII rule uses {found[0]}, but no file has that word list.")
        if found[1] in self._open:
            raise LakevetError(f"The PII word list {found[0]} contains itself.")
        self._open.add(found[1])
        listed = self._phrases(self._lists[found[1]]).joined
        self._open.remove(found[1])
        parts = (
            spellings_of(phrase[: found.start()]),
            listed,
            self._spellings(phrase[found.end() :]),
        )
        return map("".join, product(*parts))

    @cached_property
    def probes(self) -> list[Probe]:
        probes = [self._probe(rule, rule.values) for rule in self.rules if rule.values]
        return [*probes, *decade_probes(), SMALL_NUMBER, SENTENCE]

    def _probe(self, rule: Rule, pattern: str) -> Probe:
        naming = self.namings[rule.name]

        under_any_name = bool(rule.enough or rule.beside)

        def applies(column: ColumnState) -> bool:
            family = family_of(column.type)
            fits = family in ("text", "integer", "nested") or (family == "number" and rule.beside)
            if not fits or family not in rule.types:
                return False
            return under_any_name or naming.is_mentioned(column.name)

        lexicons = tuple(LEXICONS[name] for name in rule.listed)
        further = [f"{lexicon.name} IS NOT NULL" for lexicon in lexicons]
        further += [checksum_sql(rule.checksum)] if rule.checksum else []
        sql = (f"value RLIKE {literal(pattern)}", " AND ".join(further) or None)
        asked = (rule.name, sql, rule.types, rule.distinct, under_any_name or naming.mentions)
        digest = hashlib.sha256(repr(asked).encode()).hexdigest()[:8]
        return Probe(rule.name, digest, applies, *sql, lexicons, rule.distinct)


def _lists_of(rule: Rule) -> tuple[list[str], ...]:
    """In the order of `Naming`."""
    local = (rule.in_tables.tables, rule.in_tables.names) if rule.in_tables else ([], [])
    return rule.names, rule.hints, rule.not_names, rule.not_tables, *local


def _pattern_of(rule: Rule) -> re.Pattern[str] | None:
    pattern = rule.in_tables and rule.in_tables.pattern
    return re.compile(pattern) if pattern else None


def locales() -> list[str]:
    return sorted(file.stem for file in _BUILT_IN.glob("*.yaml") if file.stem not in _ALWAYS)


def load_rulebook(settings: Settings) -> Rulebook:
    chosen = locales() if settings.pii.locales is None else settings.pii.locales
    if unknown := sorted(set(chosen) - {*locales(), *_ALWAYS}):
        raise LakevetError(
            f"There are no PII rules for {', '.join(unknown)}. The locales are "
            f"{', '.join(locales())}; add your own under pii.rules."
        )
    paths = [Path(settings.folder, Path(name).expanduser()) for name in settings.pii.rules]
    own = tuple((path, path.exists() and path.stat().st_mtime_ns) for path in paths)
    return _load(tuple(dict.fromkeys([*_ALWAYS, *chosen])), own, frozenset(settings.pii.disable))


@lru_cache(maxsize=4)
def _load(
    names: tuple[str, ...], own: tuple[tuple[Path, int], ...], off: frozenset[str]
) -> Rulebook:
    files = [read_yaml(path, RuleFile) for path, _ in own]
    return Rulebook([_built_in(name) for name in names], files, set(off))


@cache
def _built_in(name: str) -> RuleFile:
    """Our own files need none of the checks that make `read_yaml` slow."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return msgspec.convert(yaml.load((_BUILT_IN / f"{name}.yaml").read_bytes(), loader), RuleFile)
