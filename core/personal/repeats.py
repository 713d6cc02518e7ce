"""What the other tables of its schema say of a key.

`nro_documento` is personal in `personas`, and so it is in `internaciones` beside that table.
The key of `diseases` is not, but beside a patient's key it is a diagnosis.
"""

from collections import defaultdict
from collections.abc import Iterable

from ..model.live import ColumnState, ObjectState
from ..model.names import short_name
from ..profile import family_of
from .classify import classify_column, table_context
from .match import Match, Matches
from .phrases import runs, shortened, singulars
from .rulebook import Rulebook


class Repeats:
    def __init__(self, book: Rulebook, states: Iterable[ObjectState]) -> None:
        self._book = book
        self._known: dict[tuple[str, str, str], Match] = {}
        self._ailments: dict[str, dict[str, str]] = defaultdict(dict)
        """By schema: the spelling of a dictionary's key, to that table."""
        self._detail = next((rule for rule in book.rules if rule.name == "health_detail"), None)
        for state in states:
            self._learn(state)
            self._learn_ailments(state)

    def _learn_ailments(self, state: ObjectState) -> None:
        lists, table = self._book.vocabulary, short_name(state.name)
        named = shortened(singulars(table), lists.table_noise, lists.dictionary)
        for words in filter(lists.ailment.end, named):
            if state.columns and not table_context(self._book, state).concerns_care:
                key = singulars(next(iter(state.columns.values())).name)
                key = (words[-1], *key) if key in (("id",), ("code",)) else key
                # `row_id` could be any table's.
                if key and words[-1][:3] in "".join(key):
                    self._ailments[_schema(state)]["".join(key)] = table

    def _add_ailments(self, state: ObjectState, matches: Matches) -> None:
        known = self._ailments.get(_schema(state), {})
        found = {
            key: known[min(spelled)]
            for key, column in state.columns.items()
            if (spelled := known.keys() & runs(singulars(column.name)))
        }
        if found and self._detail and "patientfile" in table_context(self._book, state).likely:
            for key, table in found.items():
                if not any(match.is_personal for match in matches[key]):
                    evidence = f"It names an entry of {table}, beside a patient"
                    matches[key].insert(0, Match(self._detail, 0.7, evidence, False))

    def _learn(self, state: ObjectState) -> None:
        book, context = self._book, None
        for column in state.columns.values():
            rules = [r for r in book.bearing_on(column.name, None, ()) if r.group == "national_id"]
            if not rules:
                continue
            context = context or table_context(book, state)
            if context.is_about(book.vocabulary.person):
                for match in classify_column(book, column, None, context, rules):
                    where = f"{short_name(state.name)}.{column.name}"
                    evidence = f"It repeats {where}, whose name suggests {match.rule.label}"
                    self._known.setdefault(_key(state, column), match._replace(evidence=evidence))

    def add_to(self, state: ObjectState, matches: Matches) -> None:
        """But an invoice or a supplier has a number of its own."""
        self._add_ailments(state, matches)
        found = {
            key: self._known[_key(state, column)]
            for key, column in state.columns.items()
            if _key(state, column) in self._known and not any(m.is_personal for m in matches[key])
        }
        if not found:
            return
        context, lists = table_context(self._book, state), self._book.vocabulary
        others = lists.trade, lists.impersonal, lists.establishment
        if not any(map(context.is_about, others)):
            for key, match in found.items():
                matches[key].insert(0, match)


def _key(state: ObjectState, column: ColumnState) -> tuple[str, str, str]:
    return _schema(state), column.name.lower(), family_of(column.type)


def _schema(state: ObjectState) -> str:
    return state.name.rpartition(".")[0]
