"""An expression as pieces with their surroundings, which needs no parse and so suits broken SQL."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..sql.lexemes import Lexeme
from .definition import Place
from .expression import Reference, parsed, significant
from .scope import Column, Scope

_STOPS = frozenset({"and", "or", "then", "when", "else", "end", "escape", ",", ")"})
_OPERATOR = re.compile(r"[<>=!]+")


class Edit(NamedTuple):
    start: int
    end: int
    new: str


class Span(NamedTuple):
    """The pieces from `first` up to, and without, `last`."""

    first: int
    last: int


@dataclass
class Call:
    """Any pair of brackets, named by the word before it."""

    name: str
    at: int
    arguments: list[Span] = field(default_factory=list)


class Pieces:
    def __init__(self, text: str, place: Place, scope: Scope) -> None:
        self.text, self.place, self.scope = text, place, scope
        self.all: list[Lexeme] = []
        for piece in significant(text):
            last = self.all[-1] if self.all else None
            touches = last and last.start + len(last.text) == piece.start
            if last and touches and _OPERATOR.fullmatch(last.text + piece.text):
                self.all[-1] = last._replace(text=last.text + piece.text)
            else:
                self.all.append(piece)
        self.words = [
            each.text.lower() if each.kind in ("word", "sign") else "" for each in self.all
        ]
        self.calls: list[Call] = []
        self._closing: dict[int, int] = {}
        opened: list[tuple[Call, int]] = []
        for at, word in enumerate(self.words):
            if word == "(":
                opened.append((Call(self.word(at - 1), at), at + 1))
            elif word in (",", ")") and opened:
                call, first = opened.pop()
                call.arguments.append(Span(first, at))
                if word == ",":
                    opened.append((call, at + 1))
                else:
                    self.calls.append(call)
                    self._closing[call.at] = at

    def word(self, at: int) -> str:
        """A bare word or a sign, in lowercase; otherwise empty."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def after(self, *words: str) -> list[Span]:
        """The operand that follows each of these, as far as a keyword or a comma."""
        found = []
        for first in (at + 1 for at, word in enumerate(self.words) if word in words):
            last = first
            while last < len(self.all) and self.words[last] not in _STOPS:
                last = self._closing.get(last, last) + 1
            found.append(Span(first, last))
        return found

    def arguments(self, *names: str, part: slice = slice(None)) -> list[Span]:
        return [span for call in self.calls if call.name in names for span in call.arguments[part]]

    def edit(self, span: Span, new: str) -> Edit:
        last = self.all[span.last - 1]
        end = last.start + len(last.text)
        return Edit(self.all[span.first].start if span.last > span.first else end, end, new)

    def written(self, span: Span) -> str:
        start, end, _ = self.edit(span, "")
        return self.text[start:end]

    def string(self, span: Span) -> str | None:
        """What is between the quotes, if the span is one literal."""
        is_one = span.last - span.first == 1 and self.all[span.first].kind == "string"
        text = self.written(span)
        return text[1:-1] if is_one and text[0] in "'\"" else None

    def is_known(self, *parts: str) -> bool:
        return self.scope.resolve(Reference(0, 0, parts), self.place) is not None

    def is_of_columns(self, text: str) -> bool:
        """Whether it is an expression on columns that are certainly there."""
        references = tree.references if (tree := parsed(text)) else []
        meant = [self.scope.resolve(each, self.place) for each in references]
        return bool(meant) and all(
            isinstance(each, Column) and self.scope.columns[each.path] is not None for each in meant
        )
