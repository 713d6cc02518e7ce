"""SQL with `{variables}` for a table. Each is quoted for the place where it stands."""

import re
from collections.abc import Callable

from ..errors import LakevetError
from ..model.live import ColumnState, ObjectState
from ..sql.lexemes import comment_end
from ..sql.script import split_script
from ..sql.text import identifier, literal, qualified

MAX_TEMPLATE_LENGTH = 100_000


class NoColumns(LakevetError):
    """The table has no column to stack, so the template does not apply to it."""


def string_columns(state: ObjectState) -> list[ColumnState]:
    return [c for c in state.columns.values() if re.match(r"(string|varchar|char)\b", c.type)]


def _stack(columns: list[ColumnState], expression: str) -> str:
    if not columns:
        raise NoColumns("It has no column to stack.")
    pairs = (f"{literal(c.name)}, {expression.format(identifier(c.name))}" for c in columns)
    return f"stack({len(columns)}, {', '.join(pairs)})"


_NAMES: dict[str, Callable[[ObjectState], str]] = {
    "full_table_name": lambda state: state.name,
    "table_catalog": lambda state: state.name.split(".")[0],
    "table_schema": lambda state: state.name.split(".")[1],
    "table_name": lambda state: state.name.split(".")[2],
}
_EXPRESSIONS: dict[str, Callable[[ObjectState], str]] = {
    "stack_string_columns": lambda state: _stack(string_columns(state), "{}"),
    "stack_all_columns_as_string": lambda state: _stack(
        list(state.columns.values()), "cast({} AS string)"
    ),
}
VARIABLES = _NAMES | _EXPRESSIONS

_ANY = "|".join(VARIABLES)
_VARIABLE = re.compile(rf"\{{(?P<spelled_out>\{{(?:{_ANY})\}})\}}|\{{(?P<name>{_ANY})\}}")
_IN_A_LITERAL = re.compile(rf"\\.|{_VARIABLE.pattern}", re.DOTALL)
_PLACE = re.compile(
    rf"""(?P<raw>[rR]'[^']*+'|[rR]"[^"]*+")
    |(?P<literal>'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+")
    |(?P<backticks>`(?:[^`]++|``)*+`)
    |(?P<line_comment>--(?:\\\n|[^\r\n])*+)
    |(?P<comment>/\*(?!\+))
    |(?P<expression>\{{(?:{"|".join(_EXPRESSIONS)})\}})
    |(?P<word>(?:\w++|\{{(?:{"|".join(_NAMES)})\}})++)
    |(?P<unknown>(?<!\$)\{{\s*\w+\s*\}})
    |(?P<unclosed>['"`])
    |.""",
    re.VERBOSE | re.DOTALL,
)
_EXAMPLE = ObjectState("a_catalog.a_schema.a_table", columns={"c": ColumnState("c", "string")})


class Template:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_TEMPLATE_LENGTH or re.search("[\0\ud800-\udfff]", text):
            raise LakevetError(f"A template is text of at most {MAX_TEMPLATE_LENGTH:,} characters.")
        self.text = text
        self._statements = [_places(statement) for _, statement in split_script(text)]
        if not self._statements:
            raise LakevetError("The template is empty. Try SELECT count(*) FROM {full_table_name}.")
        self.needs_columns = any(f"{{{name}}}" in text for name in _EXPRESSIONS)
        self.example = ";\n".join(self.render(_EXAMPLE))
        """What it gives for some table. Quoting gives every table's SQL this same form."""

    def render(self, state: ObjectState) -> list[str]:
        """The statements for one table."""
        return [
            "".join(_fill(place, text, state) for place, text in places)
            for places in self._statements
        ]


def _places(sql: str) -> list[tuple[str | None, str]]:
    """The statement in pieces, each with the sort of place it is."""
    places, at = [], 0
    while piece := _PLACE.match(sql, at):
        place = piece.lastgroup
        end = comment_end(sql, at) if place == "comment" else piece.end()
        if place == "unclosed" or end is None:
            raise LakevetError("A quote or a comment in the template is not closed.")
        if place == "unknown":
            known = ", ".join(f"{{{name}}}" for name in VARIABLES)
            raise LakevetError(f"{piece[0]} is not a variable. Choose from {known}.")
        places.append((place, sql[at:end]))
        at = end
    return places


def _fill(place: str | None, text: str, state: ObjectState) -> str:
    if place is None or not _VARIABLE.search(text):
        return text

    def substituted(
        within: str, quote: Callable[[str], str] = str, pattern: re.Pattern[str] = _VARIABLE
    ) -> str:
        def value(found: re.Match[str]) -> str:
            name = found["name"]
            return quote(VARIABLES[name](state)) if name else found["spelled_out"] or found[0]

        return pattern.sub(value, within)

    match place:
        case "expression":
            return substituted(text)
        case "word":  # as a whole, so that {table_name}_copy is one name
            return qualified(substituted(text))
        case "backticks":
            return identifier(substituted(text[1:-1].replace("``", "`")))
        case "raw":  # it can hold no quote, so it becomes an ordinary one
            return literal(substituted(text[2:-1]))
        case "literal":
            return substituted(text, lambda value: _inside(text[0], value), _IN_A_LITERAL)
        case _:  # a comment has no escapes
            return substituted(text, lambda value: re.sub(r"[^\w.-]", "_", value))


def _inside(quote: str, value: str) -> str:
    # The added letter has a last $ escaped too, whatever follows it in the template.
    escaped = literal(f"{value}x")[1:-2]
    return escaped.replace('"', '\\"') if quote == '"' else escaped
