"""A person's ID number in the other tables of its schema, where it stands as their key.

`nro_documento` is personal in `personas`, and so it is in `internaciones` beside that table.
"""

from collections.abc import Iterable

from ..model.live import ColumnState, ObjectState
from ..model.names import short_name
from ..profile import family_of
from .classify import classify_column, table_context
from .match import Match, Matches
from .rulebook import Rulebook


class Repeats:
    def __init__(self, book: Rulebook, states: Iterable[ObjectState]) -> None:
        self._book = book
        self._known: dict[tuple[str, str, str], Match] = {}
        for state in states:
            self._learn(state)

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
    return state.name.rpartition(".")[0], column.name.lower(), family_of(column.type)
