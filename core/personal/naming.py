"""What a column's name, and its table's, say about a rule."""

import re
from enum import IntEnum
from typing import NamedTuple

from ..prose.words import words_of
from .context import Context
from .phrases import Phrases
from .reading import Owned, Reader, Reading


class Said(IntEnum):
    RULED_OUT = -1
    NOTHING = 0
    MENTIONED = 1
    """Counts if the values agree."""
    NAMED = 2


class Naming(NamedTuple):
    reader: Reader
    head_first: bool
    pattern: re.Pattern[str] | None
    names: Phrases
    hints: Phrases
    not_names: Phrases
    not_tables: Phrases
    tables: Phrases
    names_in_tables: Phrases

    @property
    def mentions(self) -> list[str]:
        return sorted(self.names.joined | self.hints.joined)

    def is_mentioned(self, column: str) -> bool:
        return self._by_name(self.reader.read(column)) >= Said.MENTIONED

    def says(self, column: str, context: Context) -> Said:
        reading = self.reader.read(column)
        said = self._by_name(reading)
        if said is Said.NOTHING and (head := self.reader.without_suffix(column, context)):
            said = self._by_name(head)
        is_somebodys = context.refers_to_person or reading.mentions_person
        if said is Said.RULED_OUT or (self.not_tables.meet(context.subjects) and not is_somebodys):
            return Said.RULED_OUT
        if self.head_first and context.refers_to_person and self.names.meet(reading.leading):
            return Said.NAMED
        unmarked = self.reader.unmarked(column, context)
        if self.names.meet(unmarked.sure) or (
            context.is_about(self.tables) and self.names_in_tables.meet(unmarked.possible)
        ):
            return Said.NAMED
        return Said.NAMED if self.fits(column, context) else said

    def fits(self, column: str, context: Context) -> bool:
        """Whether the pattern is in the name, less the prefix that its table gives to all."""
        if not (self.pattern and context.is_about(self.tables)):
            return False
        name = " ".join(words_of(column)).removeprefix(f"{context.prefix or ''} ")
        return bool(self.pattern.search(name))

    def _by_name(self, reading: Reading) -> Said:
        if self.not_names.meet(reading.runs):
            return Said.RULED_OUT
        if not reading.phrases:
            return Said.NOTHING
        if self.names.meet(reading.whole):
            return Said.NAMED
        if self.names.meet(reading.ends) or self._is_owned(reading.owned):
            return Said.MENTIONED if reading.is_only_about else Said.NAMED
        mentioned = self.names.meet(reading.runs) or self.hints.meet(reading.hinted)
        return Said.MENTIONED if mentioned or self._is_owned(reading.owned_early) else Said.NOTHING

    def _is_owned(self, owned: tuple[Owned, ...]) -> bool:
        """An owner in the name says as much as a table: `patient_age` is `age` in `patients`."""
        return any(rest in self.names_in_tables and self.tables.meet(by) for by, rest in owned)
