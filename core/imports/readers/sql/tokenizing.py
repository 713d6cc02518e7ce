"""A statement's tokens. sqlglot undoes each dialect's own escapes."""

import re
from functools import cache

import sqlglot
from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import Token, TokenType
from sqlglot.tokens import Tokenizer

from ....sql.tokens import NOT_CLOSED, BrokenStatement
from .dialects import OLD_POSTGRES, Dialect

_OTHER_STRINGS = (TokenType.BYTE_STRING, TokenType.HEREDOC_STRING, TokenType.NATIONAL_STRING)
_UNICODE_ESCAPE = re.compile(r"\\(?:\\|([0-9a-fA-F]{4})|\+(0[0-9a-fA-F]{5}|10[0-9a-fA-F]{4}))")


@cache
def tokenizer_class(dialect: Dialect) -> type[Tokenizer]:
    own = sqlglot.Dialect.get_or_raise(dialect.name).tokenizer_class
    # Other phrases and signs would join a name to what follows it, as in `start WITH TAG`.
    phrases = ("PRIMARY KEY", "FOREIGN KEY", "PARTITIONED BY", "CLUSTER BY")
    words = {word: kind for word, kind in own.KEYWORDS.items() if word.isalpha() or word in phrases}
    settings = {"KEYWORDS": words, "COMMANDS": set(), "HEX_STRINGS": [], "BIT_STRINGS": []}
    if dialect is OLD_POSTGRES:
        settings["STRING_ESCAPES"] = ["'", "\\"]
    return type("Words", (own,), settings)


def tokenize(tokenizer: Tokenizer, sql: str) -> list[Token]:
    """Every kind of literal becomes a string or a raw string."""
    try:
        tokens = tokenizer.tokenize(sql)
    except TokenError as error:
        raise BrokenStatement(NOT_CLOSED) from error
    for token in tokens:
        if token.token_type is TokenType.UNICODE_STRING:
            token.text = _UNICODE_ESCAPE.sub(_character, token.text)
            token.token_type = TokenType.RAW_STRING
        elif token.token_type in _OTHER_STRINGS:
            token.token_type = TokenType.RAW_STRING
    return tokens


def whole_characters(text: str) -> str:
    """An escape can spell a character as two halves."""
    try:
        return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError as error:
        raise BrokenStatement("An escape in the text stands for no character.") from error


def _character(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    return chr(int(digits, 16)) if digits else "\\"
