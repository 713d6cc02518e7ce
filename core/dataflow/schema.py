"""A source's schema: Spark's DDL, and the StructType JSON that a dataflowspec row holds."""

import re
from typing import Any

from ..errors import LakevetError
from ..sql.text import identifier, literal
from .nodes import MAX_DEPTH, Broken, Fault, Node

Field = dict[str, Any]
_TOKEN = re.compile(
    r"""--.*|/\*[\s\S]*?\*/"""
    r"""|(`(?:[^`]++|``)*+`|(?:'(?:[^'\\]++|\\[\s\S])*+'|"(?:[^"\\]++|\\[\s\S])*+")++|\w+|\S)"""
)
_SQL_NAMES = {"integer": "int", "long": "bigint", "short": "smallint", "byte": "tinyint"}
_SIMPLE = "string boolean binary date timestamp timestamp_ntz float double variant void"
_TYPES = {name: name for name in (*_SIMPLE.split(), *_SQL_NAMES)}
_TYPES |= {sql: name for name, sql in _SQL_NAMES.items()}
_TYPES |= {"real": "float", "timestamp_ltz": "timestamp"}


def read_ddl(node: Node) -> list[tuple[int, Field]]:
    """Each column, with its line. Both `a INT` and `a: int` are Spark's."""
    parser = _Parser(node)
    is_wrapped = parser.ahead(2) == ["struct", "<"]
    parser.at += 2 * is_wrapped
    fields = parser.fields(0)
    if is_wrapped:
        parser.expect(">")
    if parser.ahead():
        raise parser.broken("a comma")
    return fields


def ddl_of(field: Field, separator: str = " ") -> str:
    name, comment = field["name"], field["metadata"].get("comment")
    return (
        f"{name if re.fullmatch(r'[A-Za-z_][A-Za-z0-9_]*', name) else identifier(name)}"
        f"{separator}{_type_text(field['type'])}{'' if field['nullable'] else ' NOT NULL'}"
        f"{'' if comment is None else f' COMMENT {literal(comment)}'}"
    )


def struct_of(columns: list[str]) -> dict[str, Any]:
    fields = [field for column in columns for _, field in read_ddl(Node(column))]
    return {"fields": fields, "type": "struct"}


def columns_of(struct: Any) -> Any:
    """A line of DDL for each column, unless that would lose something."""
    try:
        columns = list(map(ddl_of, struct["fields"]))
        return columns if columns and struct_of(columns) == struct else struct
    except (AttributeError, Broken, KeyError, LakevetError, TypeError):
        return struct


def _type_text(type_: Any) -> str:
    if isinstance(type_, str):
        return _SQL_NAMES.get(type_, type_).upper()
    if type_["type"] == "struct":
        return f"STRUCT<{', '.join(ddl_of(field, ': ') for field in type_['fields'])}>"
    parts = ["elementType"] if type_["type"] == "array" else ["keyType", "valueType"]
    return f"{type_['type'].upper()}<{', '.join(_type_text(type_[part]) for part in parts)}>"


class _Parser:
    def __init__(self, node: Node) -> None:
        self.file, self.at = node.file, 0
        self.tokens: list[tuple[str, int]] = []
        line, counted = node.line, 0
        for found in _TOKEN.finditer(node.text):
            line, counted = line + node.text.count("\n", counted, found.start()), found.start()
            if found[1]:
                self.tokens.append((found[1], line))
        self.last_line = line

    @property
    def line(self) -> int:
        return self.tokens[self.at][1] if self.ahead() else self.last_line

    def ahead(self, count: int = 1) -> list[str]:
        return [text.lower() for text, _ in self.tokens[self.at : self.at + count]]

    def take(self, *words: str) -> bool:
        is_there = self.ahead(len(words)) == list(words)
        self.at += len(words) * is_there
        return is_there

    def broken(self, wanted: str) -> Broken:
        found = repr(self.tokens[self.at][0][:40]) if self.ahead() else "its end"
        message = f"The schema needs {wanted}, and has {found}."
        return Broken(Fault(self.file, self.line, "syntax", message))

    def expect(self, word: str) -> None:
        if not self.take(word):
            raise self.broken(word)

    def match(self, pattern: str, wanted: str) -> str:
        if not (self.ahead() and re.fullmatch(pattern, self.tokens[self.at][0], re.I | re.S)):
            raise self.broken(wanted)
        self.at += 1
        return self.tokens[self.at - 1][0]

    def fields(self, depth: int) -> list[tuple[int, Field]]:
        found = [(self.line, self.field(depth))]
        while self.take(","):
            found.append((self.line, self.field(depth)))
        return found

    def field(self, depth: int) -> Field:
        from ..sql.tokens import Tokens

        name = self.match(r"\w+|`.+`", "a column's name")
        name = name[1:-1].replace("``", "`") if name[0] == "`" else name
        self.take(":")
        type_, nullable, metadata = self.type(depth), not self.take("not", "null"), {}
        if self.take("comment"):
            metadata["comment"] = Tokens(self.match("['\"].+", "a comment in quotes")).string()
        return {"metadata": metadata, "name": name, "nullable": nullable, "type": type_}

    def type(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self.broken(f"at most {MAX_DEPTH} levels")
        if self.take("struct", "<"):
            type_ = {"fields": [field for _, field in self.fields(depth + 1)], "type": "struct"}
        elif self.take("array", "<"):
            type_ = {"containsNull": True, "elementType": self.type(depth + 1), "type": "array"}
        elif self.take("map", "<"):
            type_ = {"keyType": self.type(depth + 1), "type": "map", "valueContainsNull": True}
            self.expect(",")
            type_["valueType"] = self.type(depth + 1)
        else:
            return self.simple_type()
        self.expect(">")
        return type_

    def simple_type(self) -> str:
        name = self.match("|".join([*_TYPES, "dec|decimal|numeric|char|varchar"]), "a type").lower()
        if name in _TYPES:
            return _TYPES[name]
        sizes = ["10", "0"]
        if name.endswith("char") or self.ahead() == ["("]:
            self.expect("(")
            sizes[0] = self.match("[0-9]{1,9}", "a number")
            if not name.endswith("char") and self.take(","):
                sizes[1] = self.match("[0-9]{1,9}", "a number")
            self.expect(")")
        return f"{name}({sizes[0]})" if name.endswith("char") else f"decimal({','.join(sizes)})"
