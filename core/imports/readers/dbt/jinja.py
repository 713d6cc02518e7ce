"""The value of Jinja that is constant, read off its syntax tree.

No template is compiled, no loop is followed, and nothing is called or looked up on a Python object.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import nodes

from ....errors import LakevetError
from ..limits import MAX_CELL_CHARACTERS
from ..options import ReadOptions
from ..targets import ShortName

HAS_JINJA = re.compile(r"\{[{%#]")
_PARSER = jinja2.Environment(
    keep_trailing_newline=True, extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"]
)
_TEXT_STEPS = {"trim": str.strip, "strip": str.strip, "lower": str.lower, "upper": str.upper}
_MOST_NESTED_VARS = 10
_MOST_STEPS = 100_000

Names = dict[str, Any]
"""A value that is not known is the error that says why, which is raised only if it is used."""


class Unresolved(LakevetError):
    """Only dbt can tell the value."""


class _Returned(Exception):
    """A macro's `return(…)`."""


def parse(text: str) -> nodes.Template:
    try:
        return _PARSER.parse(text)
    except (jinja2.TemplateError, RecursionError, ValueError) as error:
        raise Unresolved("its Jinja does not parse") from error


_parse_short = lru_cache(maxsize=256)(parse)


def known(value: Any) -> Any:
    if isinstance(value, LakevetError):
        raise value.with_traceback(None)
    return value


def attempt(find: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return find(*arguments)
    except (Unresolved, ShortName) as error:
        return error


class Jinja:
    def __init__(
        self,
        options: ReadOptions,
        variables: Mapping[str, Any],
        doc: Callable[..., str] | None = None,
    ) -> None:
        self.defaulted: set[str] = set()
        """The environment variables whose defaults were used."""
        self._variables, self._doc = variables, doc
        self._depth = self._steps = 0
        schema = options.schema or ShortName("A name depends on dbt's target: pass --schema.")
        catalog = options.catalog or ShortName("A name depends on dbt's target: pass --catalog.")
        self._target = {"schema": schema, "database": catalog, "catalog": catalog}
        self._target["type"] = "databricks"  # the only place where lakevet can write
        if options.dbt_target:
            self._target["name"] = options.dbt_target

    def text(self, text: str) -> str:
        if not HAS_JINJA.search(text):
            return text
        self._steps *= bool(self._depth)
        try:
            return self._body(_parse_short(text).body, {})
        except (_Returned, RecursionError) as error:
            raise _only_dbt() from error

    def value(self, node: nodes.Node, names: Names) -> Any:
        self._steps = 0
        try:
            return self._value(node, names)
        except (_Returned, RecursionError) as error:
            raise _only_dbt() from error

    def macro(self, macro: nodes.Macro, *arguments: Any) -> str:
        names = {each.name: value for each, value in zip(macro.args, arguments, strict=False)}
        self._steps = 0
        try:
            return self._body(macro.body, names).strip()
        except _Returned as returned:
            return _joined(returned.args).strip()
        except RecursionError as error:
            raise _only_dbt() from error

    def _body(self, body: list[nodes.Node], names: Names) -> str:
        return _joined(self._statement(node, names) for node in body)

    def _statement(self, node: nodes.Node, names: Names) -> str:
        match node:
            case nodes.Output():
                return _joined(self._value(each, names) for each in node.nodes)
            case nodes.Assign(target=nodes.Name(name=name)):
                names[name] = attempt(self._value, node.node, names)
            case nodes.ExprStmt():
                self._value(node.node, names)
            case nodes.If():
                taken = (each for each in (node, *node.elif_) if self._value(each.test, names))
                return self._body(next((each.body for each in taken), node.else_), names)
            case _:
                raise _only_dbt()
        return ""

    def _value(self, node: nodes.Node, names: Names) -> Any:
        def of(part: nodes.Node) -> Any:
            return self._value(part, names)

        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _only_dbt()
        match node:
            case nodes.TemplateData(data=value) | nodes.Const(value=value):
                return value
            case nodes.Name(name=name) if name in names:
                return known(names[name])
            case nodes.Name(name="target"):
                return self._target
            case nodes.Getattr(attr=key) | nodes.Getitem(arg=nodes.Const(value=key)):
                return _member(of(node.node), key, getattr(node.node, "name", "…"))
            case nodes.Getitem(arg=nodes.Neg(node=nodes.Const(value=int(index)))):
                return _member(of(node.node), -index, "…")
            case nodes.Dict():
                return {_joined([of(p.key)]): attempt(of, p.value) for p in node.items}
            case nodes.List() | nodes.Tuple():
                return list(map(of, node.items))
            case nodes.Concat():
                return _joined(map(of, node.nodes))
            case nodes.Add() if {*map(type, sides := [of(node.left), of(node.right)])} == {str}:
                return _joined(sides)
            case nodes.CondExpr():
                return of(node.expr1) if of(node.test) else of(node.expr2) if node.expr2 else ""
            case nodes.Not():
                return not of(node.node)
            case nodes.And() | nodes.Or():
                left, settles = attempt(of, node.left), type(node) is nodes.Or
                if not isinstance(left, LakevetError):
                    return left if bool(left) is settles else of(node.right)
                # A test such as `target.name == 'prod' and x is not none` can do without its left.
                return settles if attempt(of, node.right) is settles else known(left)
            case nodes.Test(name="none"):
                return of(node.node) is None
            case nodes.Compare(ops=[operand]):
                return _compared(of(node.expr), operand.op, of(operand.expr))
            case nodes.Filter(node=nodes.Node() as subject, kwargs=[]):
                return _changed(of(subject), node.name, list(map(of, node.args)))
            case nodes.Call(node=nodes.Getattr(node=subject, attr=name), kwargs=[]):
                return _changed(of(subject), name, list(map(of, node.args)))
            case nodes.Call(
                node=nodes.Getattr(node=subject, attr="split"),
                kwargs=[nodes.Keyword(key="maxsplit", value=most)],
            ):
                return _changed(of(subject), "split", [*map(of, node.args), of(most)])
            case nodes.Call(node=nodes.Name(name=name)):
                given = [*node.args, *(each.value for each in node.kwargs)]
                return self._call(name, [attempt(of, each) for each in given])
        raise _only_dbt()

    def _call(self, function: str, arguments: list[Any]) -> Any:
        match function, arguments:
            case "var", [str(key), *_] if key in self._variables:
                return self._variable(self._variables[key])
            case "var" | "env_var", [str(key), default]:
                if function == "env_var":
                    self.defaulted.add(key)
                return known(default)
            case "var" | "env_var", [str(key)]:
                raise Unresolved(f"{function}({key[:100]!r}) has no default")
            case "doc", [str()] | [str(), str()] if self._doc:
                return self._doc(*reversed(arguments))
            case "return", [value]:
                raise _Returned(known(value))
            case "log", _:
                return ""
            case "generate_schema_name_for_env", [custom, _]:
                return _member(self._target, "name" if known(custom) else "schema", "target")
        raise Unresolved(f"only dbt can run {function[:100]}()")

    def _variable(self, value: Any) -> Any:
        if self._depth > _MOST_NESTED_VARS:
            raise Unresolved("its vars refer to each other")
        self._depth += 1
        try:
            return self.text(value) if isinstance(value, str) else value
        finally:
            self._depth -= 1


def _only_dbt() -> Unresolved:
    return Unresolved("it holds Jinja that only dbt can run")


def _too_long() -> Unresolved:
    return Unresolved(f"it grows past {MAX_CELL_CHARACTERS:,} characters")


def _joined(values: Iterable[Any]) -> str:
    pieces, length = [], 0
    for value in values:
        if isinstance(value, dict | list):
            raise _only_dbt()
        pieces.append(str(value))
        if (length := length + len(pieces[-1])) > MAX_CELL_CHARACTERS:
            raise _too_long()
    return "".join(pieces)


def _member(holder: Any, key: Any, name: str) -> Any:
    if isinstance(holder, dict) and key in holder:
        return known(holder[key])
    if isinstance(holder, list) and type(key) is int and -len(holder) <= key < len(holder):
        return holder[key]
    raise Unresolved(f"only dbt knows {name}.{key}"[:200])


def _compared(left: Any, operator: str, right: Any) -> bool:
    # YAML's numbers are read as text, so a text and a number may well be equal.
    others = right if isinstance(right, list) else [right]
    if all(isinstance(each, str | bool | None) for each in (left, *others)):
        if operator in ("eq", "ne"):
            return (left == right) is (operator == "eq")
        if operator in ("in", "notin") and (others is right or type(left) is type(right) is str):
            return (left in right) is (operator == "in")
    raise _only_dbt()


def _changed(value: Any, step: str, arguments: list[Any]) -> Any:
    """After a filter, or a method of a text."""
    match step, value, arguments:
        case "as_text" | "as_bool" | "as_native" | "as_number" | "string", _, []:
            return _joined([value])
        case _, str() | None, [] if step in _TEXT_STEPS:
            return _TEXT_STEPS[step](str(value))
        case "replace", str(), [str(old), str(new)]:
            if value.count(old) * len(new) > MAX_CELL_CHARACTERS:
                raise _too_long()
            return _joined([value.replace(old, new)])
        case "split", str(), [str(separator)] if separator:
            return value.split(separator)
        case "split", str(), [str(separator), int(most)] if separator and abs(most) < _MOST_STEPS:
            return value.split(separator, most)
        case "startswith", str(), [str(start)]:
            return value.startswith(start)
        case "get", dict(), [str(key), *_] if key in value:
            return known(value[key])
    raise Unresolved(f"only dbt can run {step[:100]}()")
