"""Statements as they go on record: with their form and their names, and none of their values."""

from sqlglot.dialects.databricks import Databricks

from ..sql.lexemes import Lexeme, lexemes
from ..sql.read_only import is_understood
from ..sql.script import split_script
from .template import VARIABLES, Template

_MASKS = {"string": "'?'", "number": "?", "comment": "/* ? */"}
_KEYWORDS = frozenset(
    word.lower() for phrase in Databricks.Tokenizer.KEYWORDS for word in phrase.split()
) | frozenset(
    """add apply by clone cluster columns compute deep dry fsck full hours lite metadata msck of
    optimize owner purge refresh reorg repair restore retain run shallow statistics sync tags
    tblproperties to unset vacuum version zorder""".split()  # noqa: SIM905
)


class Masker:
    """Where a statement does not parse, any word may be a value that lost its quotes.

    Then only SQL's own words and the table's name are kept, throughout the template.
    """

    def __init__(self, template: Template) -> None:
        self._understood = all(is_understood(sql) for _, sql in split_script(template.example))
        self.template = self._masked(template.text, frozenset(VARIABLES))

    def mask(self, sql: str, table: str) -> str:
        return self._masked(sql, frozenset(table.split(".")))

    def _masked(self, sql: str, names: frozenset[str]) -> str:
        def shown(piece: Lexeme) -> str:
            if piece.kind in _MASKS:
                return _MASKS[piece.kind]
            if self._understood or piece.kind == "space" or piece.name in names:
                return piece.text
            if piece.kind == "sign":
                return piece.text if piece.text.isascii() else "?"
            return piece.text if piece.kind == "word" and piece.name in _KEYWORDS else "?"

        return "".join(map(shown, lexemes(sql)))
