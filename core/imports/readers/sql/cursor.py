"""A statement's tokens in any dialect. sqlglot undoes each dialect's own escapes."""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import sqlglot
from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import TokenType
from sqlglot.tokens import Tokenizer

from ....errors import LakevetError
from ....sql.tokens import BrokenStatement, Tokens
from .dialects import DATABRICKS, OLD_POSTGRES, Dialect

T = TypeVar("T")

NOT_CLOSED = "A quote or a comment in the statement is not closed."

_OTHER_STRINGS = (TokenType.BYTE_STRING, TokenType.HEREDOC_STRING, TokenType.NATIONAL_STRING)
_VARIABLE = r"\$?\{\{?[^{}\n]*\}\}?"
_BARE = re.compile(rf"(?:{_VARIABLE}|[\w$&]|-(?!-))+|:\w+")
_PART = re.compile(rf"(?:{_VARIABLE}|[^.])+")
_UNICODE_ESCAPE = re.compile(r"\\(?:\\|([0-9a-fA-F]{4})|\+(0[0-9a-fA-F]{5}|10[0-9a-fA-F]{4}))")


@cache
def _tokenizer_class(dialect: Dialect) -> type[Tokenizer]:
    # Any word can name a column, so which are keywords is for the grammar to say.
    settings = {"KEYWORDS": {}, "COMMANDS": set(), "HEX_STRINGS": [], "BIT_STRINGS": []}
    if dialect is OLD_POSTGRES:
        settings["STRING_ESCAPES"] = ["'", "\\"]
    return type("Words", (sqlglot.Dialect.get_or_raise(dialect.name).tokenizer_class,), settings)


def tokenizer(dialect: Dialect) -> Tokenizer:
    return _tokenizer_class(dialect)(dialect.name)


class Cursor(Tokens):
    def __init__(self, sql: str, dialect: Dialect, words: Tokenizer) -> None:
        self.dialect, self._sql, self._position = dialect, sql, 0
        try:
            self._tokens = words.tokenize(sql)
        except TokenError as error:
            raise BrokenStatement(NOT_CLOSED) from error
        self._words = []
        for token in self._tokens:
            if token.token_type is TokenType.UNICODE_STRING:
                token.text = _UNICODE_ESCAPE.sub(_character, token.text)
                token.token_type = TokenType.RAW_STRING
            elif token.token_type in _OTHER_STRINGS:
                token.token_type = TokenType.RAW_STRING
            quoted = token.token_type in (TokenType.STRING, TokenType.RAW_STRING)
            quoted = quoted or token.token_type is TokenType.IDENTIFIER
            self._words.append("" if quoted else token.text.upper())

    def word(self, offset: int = 0) -> str:
        """The coming word or sign in uppercase; empty for anything quoted, and at the end."""
        index = self._position + offset
        return self._words[index] if index < len(self._words) else ""

    def at(self, phrase: str) -> bool:
        words = phrase.split()
        return self._words[self._position : self._position + len(words)] == words

    def take(self, *phrases: str) -> str | None:
        word = self.word()
        for phrase in phrases if word else ():
            if phrase.startswith(word) and self.at(phrase):
                self._position += phrase.count(" ") + 1
                return phrase
        return None

    def holds(self, word: str) -> bool:
        return word in self._words[self._position :]

    def string_at(self, offset: int) -> bool:
        token = self._peek(offset)
        return token is not None and token.token_type in (TokenType.STRING, TokenType.RAW_STRING)

    def follows_closely(self) -> bool:
        """Whether the coming token touches the last."""
        return self._tokens[self._position].start == self._tokens[self._position - 1].end + 1

    def has_remarks(self) -> bool:
        """Whether SQL comments stood among the tokens passed so far."""
        return any(token.comments for token in self._tokens[: self._position])

    def skip(self) -> list[str]:
        """Pass one token, or a whole bracket. Gives the words that were passed."""
        depth, start = 0, self._position
        while True:
            if self.exhausted:
                raise self.unexpected("a closing bracket" if depth else "more")
            word = self.word()
            self._position += 1
            depth += (word in ("(", "[")) - (word in (")", "]"))
            if depth <= 0:
                return self._words[start : self._position]

    def string(self) -> str:
        text = super().string()
        if text.isascii():
            return text
        try:  # an escape can spell a character as two halves
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError as error:
            raise BrokenStatement("An escape in the text stands for no character.") from error

    def name(self) -> list[str]:
        """A variable in a name is kept in braces, for the user to map."""
        if self.take("IDENTIFIER ("):
            return self._computed_name()
        parts = []
        while True:
            token = self._peek()
            if token and token.token_type is TokenType.IDENTIFIER:
                parts.append(self._next().text)
            elif token and not self.at_string and _BARE.match(self._sql, token.start):
                parts += self._bare_parts(token.start)
                if self._sql[self._tokens[self._position - 1].end] == ".":
                    continue  # `qa-1.` was read as a number
            else:
                raise self.unexpected("a name")
            if not self.take("."):
                return parts

    def _bare_parts(self, position: int) -> list[str]:
        parts = []
        while found := _BARE.match(self._sql, position):
            part, position = found[0].replace(".", "_"), found.end()
            parts.append(f"{{{part[1:]}}}" if part[0] in ":&$" and "{" not in part else part)
            if not (self._sql.startswith(".", position) and _BARE.match(self._sql, position + 1)):
                break
            position += 1
        while (token := self._peek()) and token.start < position:
            self._position += 1
        return parts

    def _computed_name(self) -> list[str]:
        text = ""
        while not self.take(")"):
            if self.at_string:
                text += self.string()
            elif not self.take("|", "||"):
                variable = "_".join(self.name())
                text += variable if "{" in variable else f"{{{variable}}}"
        parts = [part.strip('`"').replace(".", "_") for part in _PART.findall(text)]
        if not parts:
            raise self.unexpected("a name")
        return parts

    def single_name(self) -> str:
        name, *more = self.name()
        if more:
            raise BrokenStatement(f"A name with a dot needs backticks, as after {name[:300]!r}.")
        return name

    def field_name(self) -> str:
        """In `struct<a:int>` the colon is no variable."""
        name = self.single_name()
        self.take(":")
        return name

    def text_or_name(self) -> str:
        return self.string() if self.at_string else ".".join(self.name())

    def pair(self, read: Callable[[], str]) -> tuple[str, str]:
        return read(), read() if self.take("=") else ""

    def several(self, read: Callable[[], T]) -> list[T]:
        items = [read()]
        while self.take(","):
            items.append(read())
        return items

    def bracketed(self, read: Callable[[], T]) -> list[T]:
        self.expect("(")
        items = self.several(read)
        self.expect(")")
        return items

    @property
    def is_databricks(self) -> bool:
        return self.dialect is DATABRICKS


def _character(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    return chr(int(digits, 16)) if digits else "\\"


def written(parts: list[str]) -> str:
    """A dotted name, which may still be short."""
    if any("." in part for part in parts):
        raise LakevetError(f"{'.'.join(parts)[:300]!r} has a dot inside a part of its name.")
    return ".".join(map(str.lower, parts))
