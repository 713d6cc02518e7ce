"""A cursor over one statement's words, names and literals."""

import re
from itertools import pairwise

from sqlglot.dialects.databricks import Databricks
from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import Token, TokenType

from ..errors import LakevetError

STRINGS = (TokenType.STRING, TokenType.RAW_STRING)
QUOTED = (*STRINGS, TokenType.IDENTIFIER)
NOT_CLOSED = "A quote or a comment in the statement is not closed."
_BARE_NAME = re.compile(r"[\w-]+")
_DIALECT = Databricks()


class BrokenStatement(LakevetError):
    """SQL that Databricks could not parse."""


def unexpected(wanted: str, token: Token | None, sql: str) -> BrokenStatement:
    found = repr(sql[token.start : token.start + 40]) if token else "the end"
    return BrokenStatement(f"Expected {wanted} in the statement, but found {found}.")


def joined(literals: list[Token], sql: str) -> str:
    """Adjacent literals join, and a doubled quote is one quote, as from Spark 4."""
    parts = [literals[0].text]
    for previous, token in pairwise(literals):
        quote = sql[previous.end]
        doubled = token.start == previous.end + 1 and sql[token.start] == quote
        if doubled and previous.token_type is TokenType.STRING:
            parts.append(quote)
        parts.append(token.text)
    return "".join(parts)


class _Tokenizer(Databricks.Tokenizer):
    # Any word can name a column, so which are keywords is for the parser to say.
    KEYWORDS = {}
    COMMANDS = set()


class Tokens:
    def __init__(self, sql: str) -> None:
        self._sql = sql
        self._position = 0
        try:
            self._tokens = _Tokenizer(_DIALECT).tokenize(sql)
        except TokenError as error:
            raise BrokenStatement(NOT_CLOSED) from error
        while self._tokens and self._tokens[-1].token_type is TokenType.SEMICOLON:
            self._tokens.pop()

    @property
    def exhausted(self) -> bool:
        return self._peek() is None

    @property
    def at_string(self) -> bool:
        token = self._peek()
        return token is not None and token.token_type in STRINGS

    def at(self, phrase: str) -> bool:
        """Whether these uppercase words or signs, separated by spaces, come next."""
        for offset, word in enumerate(phrase.split()):
            token = self._peek(offset)
            if token is None or token.token_type in QUOTED or token.text.upper() != word:
                return False
        return True

    def take(self, *phrases: str) -> str | None:
        """Pass the first of the phrases that comes next, and return it."""
        found = next(filter(self.at, phrases), None)
        if found:
            self._position += len(found.split())
        return found

    def expect(self, phrase: str) -> None:
        if not self.take(phrase):
            raise self.unexpected(phrase)

    def unexpected(self, wanted: str) -> BrokenStatement:
        return unexpected(wanted, self._peek(), self._sql)

    def string(self) -> str:
        if not self.at_string:
            raise self.unexpected("text in quotes")
        start = self._position
        while self.at_string:
            self._position += 1
        return joined(self._tokens[start : self._position], self._sql)

    def name(self) -> list[str]:
        """The parts of a dotted name. A bare part may hold hyphens, or start with a digit."""
        parts = []
        while True:
            token = self._peek()
            if token and token.token_type is TokenType.IDENTIFIER:
                parts.append(self._next().text)
            else:
                parts.append(self._bare_part())
            if not self.take("."):
                return parts

    def _bare_part(self) -> str:
        token = self._peek()
        word = _BARE_NAME.match(self._sql, token.start) if token and not self.at_string else None
        if not word:
            raise self.unexpected("a name")
        while (token := self._peek()) and token.start < word.end():
            if token.end >= word.end():
                # `qa-1.sales` was read as a number that runs past the name.
                self._reread_from(word.end())
            else:
                self._position += 1
        return word[0]

    def _reread_from(self, start: int) -> None:
        rest = Tokens(" " * start + self._sql[start:].replace(".", " ", 1))._tokens
        self._tokens[self._position :] = [Token(TokenType.DOT, ".", start=start, end=start), *rest]

    def _peek(self, offset: int = 0) -> Token | None:
        index = self._position + offset
        return self._tokens[index] if index < len(self._tokens) else None

    def _next(self) -> Token:
        self._position += 1
        return self._tokens[self._position - 1]
