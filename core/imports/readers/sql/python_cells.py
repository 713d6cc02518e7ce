"""The SQL that a notebook's Python hands to `spark.sql`, as far as its text alone tells."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator
from itertools import count

from ....errors import LakevetError
from ....sql.ddl import Ddl
from ..limits import MAX_LINE_CHARACTERS
from .said import PassedOver, Statement, Use
from .walk import LOOKS_LIKE_METADATA

Statements = Iterator[tuple[int, Statement]]

_BRANCHES = (ast.If, ast.For, ast.While, ast.Match, ast.FunctionDef, ast.Try)

_UNSURE = Use(doubt="Only running the Python would tell what USE chose.")
_MOVES = {"setCurrentCatalog": "USE CATALOG ", "setCurrentDatabase": "USE SCHEMA "}
_FORMAT_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


class PythonCells:
    def __init__(self, read_sql: Callable[[str, int], Statements]) -> None:
        self._read_sql = read_sql
        self._known: dict[str, tuple[str, set[int]]] = {}
        """A variable's text, and the lines of the literals that it is made of."""
        self._holes: set[str] = set()
        self._unused: set[int] = set()
        """The lines of literals that look like metadata, and that reached no `spark.sql`."""
        self._above = 0

    def statements(self, code: str, line: int) -> Statements:
        self._above = line - 1
        try:
            with warnings.catch_warnings(action="ignore"):
                module = ast.parse(re.sub(r"(?m)^[%!].*", "", code).lstrip(" "))
            for statement in module.body:
                yield from self._statement(statement)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self._known.clear()
            if LOOKS_LIKE_METADATA.search(code):
                yield line + 1, [PassedOver("a Python cell that does not parse")]

    def unused(self) -> Statements:
        for line in sorted(self._unused):
            yield line, [PassedOver("metadata that only running the Python would give")]

    def _statement(self, statement: ast.stmt) -> Statements:
        nodes, assigned = list(ast.walk(statement)), None
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                lines: set[int] = set()
                if (text := self._text(value, lines)) is not None:
                    assigned = {name: (text, lines)}
        calls = []
        for node in nodes:
            match node:
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    self._known.pop(name, None)
                case ast.Constant(value=str(text)) if LOOKS_LIKE_METADATA.search(text):
                    self._unused.add(self._above + node.lineno)
                case ast.keyword(arg="comment"):
                    self._unused.add(self._above + node.lineno)
                case ast.Call(func=ast.Attribute(attr="sql") | ast.Name(id="sql"), args=[sql, *_]):
                    calls.append(sql)
                case ast.Call(func=ast.Attribute(attr=method), args=[name]) if method in _MOVES:
                    use = ast.copy_location(ast.Constant(_MOVES[method]), node)
                    calls.append(ast.copy_location(ast.BinOp(use, ast.Add(), name), node))
        for sql in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            yield from self._call(sql, may_not_run=isinstance(statement, _BRANCHES))
        self._known |= assigned or {}

    def _call(self, sql: ast.expr, *, may_not_run: bool) -> Statements:
        lines: set[int] = set()
        if (text := self._text(sql, lines)) is None:
            if re.search(r"(?i)['\"]\s*USE\s", ast.unparse(sql)):
                yield self._above + sql.lineno, [_UNSURE]
            return
        self._unused -= lines
        for line, said in self._read_sql(text, min(lines, default=self._above + sql.lineno)):
            if may_not_run and any(isinstance(each, Use) for each in said):
                said = [_UNSURE]
            yield line, [self._checked(each) if isinstance(each, Ddl) else each for each in said]

    def _checked(self, ddl: Ddl) -> Ddl | LakevetError:
        """A table's name may hold a variable, for the user to map. Nothing else may."""
        values = [getattr(ddl, field, "") for field in ("text", "tags", "keys")]
        if key := getattr(ddl, "key", None):
            values += [key.columns, key.ref_columns]
        text = repr([ddl.target.path, values])
        if hole := next((hole for hole in re.findall(r"\{\w+\}", text) if hole in self._holes), ""):
            return LakevetError(f"Only running the Python would give the value of {hole}.")
        return ddl

    def _text(self, node: ast.expr, lines: set[int]) -> str | None:
        """The text of an expression, with `{name}` for each part that is not known."""
        match node:
            case ast.Constant(value=str(text)):
                lines.add(self._above + node.lineno)
                return text
            case ast.Name(id=name) if name in self._known:
                text, made_of = self._known[name]
                lines |= {line for line in made_of if line in self._unused}
                return text
            case ast.FormattedValue(value=value, conversion=-1, format_spec=None):
                return self._part(value, lines)
            case ast.JoinedStr(values=parts):
                return self._joined(parts, lines)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return self._joined([left, right], lines)
            case ast.Call(
                func=ast.Attribute(value=ast.Constant(value=str()) as form, attr="format")
            ):
                return self._formatted(self._part(form, lines), node, lines)
        return None

    def _formatted(self, form: str, call: ast.Call, lines: set[int]) -> str | None:
        given = {str(index): each for index, each in enumerate(call.args)}
        given |= {each.arg: each.value for each in call.keywords if each.arg}
        parts: list[ast.expr] = []
        position, numbers = 0, count()
        for field in _FORMAT_FIELD.finditer(form):
            if field[1] is None:
                value = ast.Constant(field[0][0])
            elif not (value := given.get(field[1] or str(next(numbers)))):
                return None
            parts += [ast.Constant(form[position : field.start()]), value]
            position = field.end()
        parts.append(ast.Constant(form[position:]))
        return self._joined([ast.copy_location(part, call) for part in parts], lines)

    def _joined(self, parts: list[ast.expr], lines: set[int]) -> str | None:
        text = "".join(self._part(part, lines) for part in parts)
        return text if len(text) <= MAX_LINE_CHARACTERS else None

    def _part(self, node: ast.expr, lines: set[int]) -> str:
        if (text := self._text(node, lines)) is not None:
            return text
        words = re.findall(r"\w+", ast.unparse(node))
        self._holes.add(hole := f"{{{'_'.join(words)[:60] or 'value'}}}")
        return hole
