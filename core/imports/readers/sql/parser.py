"""sqlglot's parser for each dialect, extended for the scripts that people hold.

As it comes, it gives up a statement for one clause that it does not know, and dumps are full of
them. Here it keeps the clauses that carry metadata and steps over the others. It also learns
Databricks' tags, lists of changes, and names that hold variables.
"""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any, NoReturn

import sqlglot.parser
from sqlglot import exp
from sqlglot.expressions.core import Expression
from sqlglot.parser import Parser
from sqlglot.tokenizer_core import Token, TokenType

from ....sql.tokens import QUOTED, STRINGS, BrokenStatement, joined, unexpected
from ..files import Unreadable
from .dialects import MYSQL, Dialect
from .tokenizing import whole_characters

if not str(sqlglot.parser.__file__).endswith((".py", ".pyc")):
    raise Unreadable(
        "SQL files cannot be read while sqlglot's compiled build is installed, as its parser "
        "cannot be extended. Run `pip uninstall sqlglotc`, or give lakevet its own environment."
    )

CONTAINERS = ("CATALOG", "SCHEMA", "DATABASE", "VOLUME")
_MAX_DEPTH = 100
_KEYS = ("PRIMARY KEY", "FOREIGN KEY")
_INDEXES = ("KEY", "INDEX", "FULLTEXT", "SPATIAL")
_METADATA_WORDS = {"COMMENT", "PRIMARY", "PRIMARY KEY", "REFERENCES"}
_NEXT_STATEMENT = ("COMMENT ON", "CREATE TABLE", "CREATE OR", "CREATE VIEW", "ALTER TABLE")
_NOT_READ = ("RENAME", "DROP CONSTRAINT", "UNSET TBLPROPERTIES")
_VARIABLE = r"\$?\{\{?[^{}\n]*\}\}?"
_BARE = re.compile(rf"(?:{_VARIABLE}|[\w$&]|-(?!-))+|:\w+")
_PART = re.compile(rf"(?:{_VARIABLE}|[^.])+")

Tree = Any
"""A node, a list of nodes or None, as sqlglot's own methods give."""


class Name(Expression):
    """A dotted name. A variable in a part is kept in braces, for the user to map."""

    arg_types = {"parts": True}


class Tags(Expression):
    """Tags to set, or keys to unset. `this` is the object after `SET TAG ON`."""

    arg_types = {"pairs": True, "unset": False, "this": False, "kind": False}


def word(token: Token) -> str:
    """In uppercase; empty for anything quoted."""
    return "" if token.token_type in QUOTED else token.text.upper()


@lru_cache(maxsize=4096)
def _starting(phrases: tuple[str, ...], first: str) -> list[list[str]]:
    return [words for words in map(str.split, phrases) if words[0] == first]


class MetadataParser(Parser):
    source: Dialect
    words: list[str]
    """The `word` of each token, and empty ones to look ahead into."""
    passed: list[str]
    """What was stepped over that could be metadata."""
    depth: int
    """How many nested types are open."""

    def statement(self, tokens: list[Token], sql: str) -> Tree:
        self.words, self.passed, self.depth = [*map(word, tokens), "", "", "", ""], [], 0
        try:
            tree, *more = self.parse(tokens, sql)
        except IndexError as error:  # sqlglot reads past the end of `... ON DELETE`
            raise unexpected("more", None, sql) from error
        if more or isinstance(tree, exp.Command):
            raise BrokenStatement("The statement could not be parsed.")
        return tree

    def raise_error(self, message: str, token: Any = None) -> NoReturn:
        wanted = re.fullmatch(r"Expect(?:ing|ed) (.*)", message)
        raise unexpected(wanted[1] if wanted else "something else", self._curr or None, self.sql)

    def _warn_unsupported(self) -> None:
        """The summary names the statement instead."""

    def _at(self, *phrases: str) -> str | None:
        for phrase in _starting(phrases, self.words[self._index]):
            if self.words[self._index : self._index + len(phrase)] == phrase:
                return " ".join(phrase)
        return None

    # Stepping over

    def _step(self, in_query: bool = False) -> exp.Var:
        """Pass one token, or a whole bracket."""
        if self._at(*_NEXT_STATEMENT):
            self.raise_error("Expected a semicolon")
        if self._at_comment() and not in_query:
            self.passed.append("comments on indexes and constraints")
        open_ = 0
        while True:
            if not self._curr:
                self.raise_error("Expected a closing bracket" if open_ else "Expected more")
            passed = self.words[self._index]
            self._advance()
            if open_ and passed in _METADATA_WORDS and not in_query:
                self.passed.append("a clause in brackets that may hold a comment or a key")
            if (open_ := open_ + (passed in ("(", "[")) - (passed in (")", "]"))) <= 0:
                return exp.Var(this=passed)

    def _step_to(self, words: Collection[str] = ()) -> exp.Var:
        """Pass what is left of an item in a list, or stop at one of the words."""
        ends = (",", ")", ">") if self.depth else (",", ")")
        while (
            self._curr and (coming := self.words[self._index]) not in ends and coming not in words
        ):
            self._step()
        return exp.Var(this="")

    def _note(self, what: str) -> exp.Var:
        self.passed.append(what)
        return exp.Var(this=what)

    def _at_comment(self) -> bool:
        return self.words[self._index] == "COMMENT" and self._next.token_type in STRINGS

    def _parse_ddl_select(self) -> Tree:
        while self._curr:
            self._step(in_query=True)
        return exp.Select()

    def _parse_nothing(self, *_: Any, **__: Any) -> Tree:
        return None

    _parse_property_before = _parse_index_params = _parse_nothing
    _parse_key_constraint_options = _is_table_query = _parse_nothing

    # Names and text

    def _parse_string(self) -> Tree:
        if self.words[self._index - 1] == "IS" and self._match(TokenType.NULL):
            return exp.Literal.string("")
        start = self._index
        while self._curr.token_type in STRINGS:
            self._advance()
        if start == self._index:
            self.raise_error("Expected text in quotes")
        text = joined(self._tokens[start : self._index], self.sql)
        return exp.Literal.string(whole_characters(text))

    def _parse_name(self, *_: Any, **__: Any) -> Tree:
        """Any word can be a name, and a bare one can hold hyphens and variables."""
        if self._match_text_seq("IDENTIFIER", "("):
            return self._parse_computed_name()
        parts = []
        while True:
            if self._match(TokenType.IDENTIFIER):
                parts.append(self._prev.text)
            elif self.words[self._index] and (found := _BARE.match(self.sql, self._curr.start)):
                while found:
                    part, end = found[0].replace(".", "_"), found.end()
                    is_variable = part[0] in ":&$" and "{" not in part
                    parts.append(f"{{{part[1:]}}}" if is_variable else part)
                    found = self.sql.startswith(".", end) and _BARE.match(self.sql, end + 1)
                    while self._curr and self._curr.start < end:
                        self._advance()
                if self.sql[self._prev.end] == ".":
                    continue  # `qa-1.` was read as a number
            else:
                self.raise_error("Expected a name")
            if not self._match(TokenType.DOT):
                return Name(parts=parts)

    _parse_table_parts = _parse_column = _parse_name

    def _parse_computed_name(self) -> Name:
        text = ""
        while not self._match(TokenType.R_PAREN):
            if self._curr.token_type in STRINGS:
                text += self._parse_string().name
            elif not self._match(TokenType.PIPE):
                variable = "_".join(self._parse_name().args["parts"])
                text += variable if "{" in variable else f"{{{variable}}}"
        if not (parts := [part.strip('`"').replace(".", "_") for part in _PART.findall(text)]):
            self.raise_error("Expected a name")
        return Name(parts=parts)

    def _parse_field(self, *_: Any, **__: Any) -> Tree:
        return None if self.words[self._index] == ")" else self._parse_name()

    def _parse_id_var(self, *_: Any, **__: Any) -> Tree:
        self._match_text_seq("IF", "NOT", "EXISTS")
        return self._parse_name()

    def _parse_table(self, *_: Any, **__: Any) -> Tree:
        is_text = self._tokens[0].token_type is TokenType.USE and self._curr.token_type in STRINGS
        return Name(parts=[self._parse_text()]) if is_text else self._parse_name()

    def _parse_text(self) -> str:
        if self._curr.token_type in STRINGS:
            return self._parse_string().name
        return ".".join(self._parse_name().args["parts"])

    # Columns and constraints

    def _parse_schema(self, this: Tree = None) -> Tree:
        schema = super()._parse_schema(this)
        if this and schema is not this and any(t.comments for t in self._tokens[: self._index]):
            self._note("-- and /* remarks among columns")
        return schema

    def _parse_types(self, *_: Any, **__: Any) -> Tree:
        """Only a nested type can hold comments."""
        start, found = self._index, exp.DataType(this=exp.DType.UNKNOWN)
        if self.words[self._index + 1] == "<" and self.words[self._index] in (
            "STRUCT",
            "ARRAY",
            "MAP",
        ):
            if self.depth == _MAX_DEPTH:
                raise BrokenStatement(f"A type is nested more than {_MAX_DEPTH} levels deep.")
            self.depth += 1
            found = Parser._parse_types(self, schema=True)
            self.depth -= 1
        self._step_to(self.CONSTRAINT_PARSERS)
        return found if self._index > start else None

    def _parse_struct_types(self, type_required: bool = False) -> Tree:
        if self.words[self._index] == ">":
            return None
        name = self._parse_name()
        self._match(TokenType.COLON)
        return self._parse_column_def(name)

    def _parse_column_constraint(self) -> Tree:
        self._step_to(self.CONSTRAINT_PARSERS)
        return super()._parse_column_constraint()

    def _parse_comment_clause(self) -> Tree:
        if self.words[self._index] == "ON":
            self._retreat(self._index - 1)
            self.raise_error("Expected a semicolon")
        if self.source.name == "postgres":
            if self._curr.token_type not in STRINGS:
                return exp.Var(this="COMMENT")
            raise BrokenStatement(
                "PostgreSQL has no COMMENT here. If the script is not its own, pass --dialect."
            )
        self._match(TokenType.EQ)
        self._match_texts(("_UTF8", "_UTF8MB4"))
        text = self._parse_string()
        if self.words[self._index].isalnum() and self._curr.start == self._prev.end + 1:
            self.raise_error("Expected the end of the comment")
        return exp.CommentColumnConstraint(this=text)

    def _parse_unnamed_constraint(self, constraints: Any = None) -> Tree:
        if kind := self._match_texts(_KEYS) and self.words[self._index - 1]:
            self._step_to(("(",))  # an index's name or method
            if not self._at("(") and self.source.name != "databricks":
                return self._note("a key with no list of columns")
            is_primary = kind == "PRIMARY KEY"
            key = Parser._parse_primary_key(self, in_props=True) if is_primary else None
            key = key or Parser._parse_foreign_key(self)
            if not (is_primary or key.args["reference"]):
                self.raise_error("Expected REFERENCES")
            self._step_to()
            return key
        if self._at("CHECK (", "UNIQUE", "EXPECT ("):
            self._note(f"{self.words[self._index]} constraints")
        elif not (self._at("LIKE", "EXCLUDE USING", "EXCLUDE (", "NOT NULL") or self._at_index()):
            return None
        return self._step_to()

    def _parse_unnamed_constraints(self) -> Tree:
        found = self._parse_unnamed_constraint()
        return [found or self.raise_error("Expected PRIMARY KEY or FOREIGN KEY")]

    def _at_index(self) -> bool:
        """Elsewhere than in MySQL, `key` is a common name for a column."""
        first, second, third, fourth = self.words[self._index : self._index + 4]
        is_listed = second == "(" or (third == "(" and not fourth.isdigit())
        return first in _INDEXES and (self.source is MYSQL or is_listed)

    def _parse_primary_key_part(self) -> Tree:
        name = self._parse_name()
        if self._at("("):  # the length of a prefix
            self._step()
        self._match_texts(("TIMESERIES", "ASC", "DESC"))
        return name

    def _parse_wrapped_id_vars(self, optional: bool = False) -> Tree:
        return self._parse_wrapped_csv(self._parse_primary_key_part)

    def _parse_references(self, match: bool = True) -> Tree:
        if match and not self._match(TokenType.REFERENCES):
            return None
        parent = self._parse_name()
        return exp.Reference(
            this=parent, expressions=self._at("(") and self._parse_wrapped_id_vars()
        )

    # Options

    def _parse_property(self) -> Tree:
        if (
            not self._curr
            or self.words[self._index] in ("AS", "SELECT")
            or self.words[self._index - 1] == "AS"
        ):
            return None
        if self._match_text_seq("STORED", "AS"):
            return self._step()
        if self._match_text_seq("WITH", "PROPERTIES"):
            return self._parse_table_properties()
        if not self._match_texts(self.PROPERTY_PARSERS):
            return self._step()
        return self.PROPERTY_PARSERS[self.words[self._index - 1]](self) or exp.Var(this="")

    def _before_columns(self, option: exp.Expr) -> Tree:
        """Snowflake lets options come before the columns."""
        return [option, *filter(None, [self._parse_schema()])]

    def _parse_clustering(self) -> Tree:
        self._match_text_seq("LINEAR")
        return self._before_columns(self._step())

    def _parse_table_properties(self) -> Tree:
        def pair() -> Tree:
            if self._at(")"):
                return None
            key = self._parse_text()
            self._match(TokenType.EQ)
            value = self._parse_string() if key == "comment" else None
            self._step_to()
            return exp.Property(this=exp.Literal.string(key), value=value)

        return exp.Properties(expressions=self._parse_wrapped_csv(pair))

    # Changes

    def _parse_alter(self) -> Tree:
        """sqlglot takes changes of one kind, and only those that it knows."""
        kind = self._step().name
        self._parse_exists()
        if self.source.name != "databricks":
            self._match_text_seq("ONLY")
        name, verb = self._parse_name(), ""

        def change() -> Tree:
            nonlocal verb
            if not self._curr:
                self.raise_error("Expected a change")
            if self._at("DROP") and (key := self.words[self._index + 1]) in _KEYS:
                self._note(f"DROP {key}")
            if what := self._at(*_NOT_READ):
                self._note(what)
            elif setting := self._parse_setting():
                return setting
            elif self._match_texts(("ADD", "ALTER", "CHANGE", "MODIFY", "DROP")):
                verb = self.words[self._index - 1]
            if what or verb in ("", "DROP"):  # an item with no verb takes that of the one before
                return self._step_to()
            if verb == "ADD":
                self._match_texts(("COLUMNS", "COLUMN"))
                self._match_text_seq("IF", "NOT", "EXISTS")
                added = self._parse_schema() or self._parse_constraint() or self._parse_field_def()
                self._step_to()
                return added
            if self._at("("):
                return exp.Schema(expressions=self._parse_wrapped_csv(lambda: self._altered(verb)))
            return self._altered(verb)

        return exp.Alter(this=name, kind=kind, actions=self._parse_csv(change))

    def _altered(self, verb: str) -> Tree:
        start = self._index
        self._match(TokenType.COLUMN)
        name = self._parse_name()
        if self._at_comment() or self._at("SET NOT NULL", "DROP NOT NULL"):
            self._retreat(start)
            return self._parse_alter_table_alter()
        if setting := self._parse_setting():
            return exp.AlterColumn(this=name, setting=setting)
        if not self._curr:
            self.raise_error("Expected a change")
        if verb == "CHANGE" and not self._at("TYPE", "SET", "DROP", "FIRST", "AFTER"):
            name.args["parts"][-1] = self._parse_name().args["parts"][-1]  # CHANGE old new type
        self._match_text_seq("SET", "DATA")
        self._match_text_seq("TYPE")
        return self._parse_column_def(name)

    def _parse_setting(self) -> Tree:
        """What ALTER sets on a table, a container or a column alike."""
        if not self._at("SET", "UNSET", "COMMENT"):
            return None
        if self._at("SET TAG", "UNSET TAG"):
            self._note("Snowflake's tags")
            return self._step_to()
        if action := self._at("SET TAGS", "UNSET TAGS"):
            self._advance(2)
            pairs = self._parse_wrapped_csv(lambda: self._parse_pair(quoted=True))
            return Tags(pairs=pairs, unset=action == "UNSET TAGS")
        if self._at("SET TBLPROPERTIES", "SET DBPROPERTIES"):
            self._advance(2)
            return self._parse_table_properties()
        if self._match_text_seq("UNSET", "COMMENT"):
            return exp.SchemaCommentProperty(this=exp.Literal.string(""))
        if self._at("SET COMMENT", "COMMENT =") or self._at_comment():
            self._match(TokenType.SET)
            self._advance()
            self._match(TokenType.EQ)
            return exp.SchemaCommentProperty(this=self._parse_string())
        return None

    def _parse_pair(self, quoted: bool = False) -> Tree:
        read = (lambda: self._parse_string().name) if quoted else self._parse_text
        return read(), read() if self._match(TokenType.EQ) else ""

    # Statements

    def _parse_statement(self) -> Tree:
        if action := self._at("SET TAG ON", "UNSET TAG ON"):
            self._advance(3)
            kind, name = self._step().name, self._parse_name()
            pairs = self._parse_csv(self._parse_pair)
            return Tags(this=name, kind=kind, pairs=pairs, unset=action == "UNSET TAG ON")
        if self._at("SET CATALOG"):
            self._curr.token_type = TokenType.USE
        elif self._at("SET", "RESET", "SELECT"):
            return self._parse_search_path()
        return super()._parse_statement()

    def _parse_search_path(self) -> Tree:
        if self._match(TokenType.SELECT):  # set_config('search_path', 'a, b', false)
            while self._curr and not self._match(TokenType.COMMA):
                self._advance()
            names = [name.strip(' "') for name in self._parse_string().name.split(",")]
            self._parse_ddl_select()
            return exp.Set(expressions=names)
        is_reset = self._step().name == "RESET"
        self._match_texts(("LOCAL", "SESSION"))
        if not (
            self._at("SEARCH_PATH") or (self._at("SCHEMA") and self._next.token_type in STRINGS)
        ):
            return self._parse_ddl_select()
        self._advance()
        self._match_texts(("TO", "="))
        is_reset = is_reset or self._match_text_seq("DEFAULT")
        return exp.Set(expressions=[] if is_reset else self._parse_csv(self._parse_text))


@cache
def parser_class(dialect: Dialect) -> type[MetadataParser]:
    own, ours = sqlglot.Dialect.get_or_raise(dialect.name).parser_class, MetadataParser

    def tags(parser: MetadataParser) -> Tree:
        return parser._note("Snowflake's tags") if parser._at("(") else exp.Var(this="TAG")

    tables = {
        "CONSTRAINT_PARSERS": {
            "COMMENT": ours._parse_comment_clause,
            "PRIMARY KEY": lambda _: exp.PrimaryKeyColumnConstraint(),
            "REFERENCES": lambda parser: parser._parse_references(match=False),
            "AFTER": ours._parse_name,  # which can be `comment`
            "UNIQUE": lambda parser: parser._note("UNIQUE constraints"),
            "CHECK": lambda parser: parser._note("CHECK constraints"),
            "TAG": tags,
        },
        "PROPERTY_PARSERS": {
            "COMMENT": lambda parser: parser._before_columns(parser._parse_comment_clause()),
            "GRANTS": lambda parser: parser._before_columns(exp.CopyGrantsProperty()),
            "CLUSTER BY": ours._parse_clustering,
            "PARTITIONED BY": ours._parse_schema,
            "TBLPROPERTIES": ours._parse_table_properties,
            "DBPROPERTIES": ours._parse_table_properties,
            "TAG": tags,
        },
        "RESERVED_CONSTRAINT_KINDS": {*_KEYS, "UNIQUE", "CHECK"},
        "ALTER_ALTER_PARSERS": {},
        "USABLES": {**own.USABLES, "NAMESPACE": ()},
    }
    return type("Parser", (ours, own), {"source": dialect, **tables})
