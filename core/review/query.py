"""The query language of the filter bar and the CLI, compiled to SQL over the review file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ..errors import LakevetError
from ..model.flags import FLAGS_BY_NAME, HELD, STATUSES_BY_NAME, Status
from .file import to_json
from .patterns import compiled
from .rows import KIND_CODES, VALUE

MAX_QUERY_LENGTH = 20_000
MAX_TERMS = 200
T = TypeVar("T")
Clause = tuple[str, tuple[Any, ...]]

_QUOTED = r'"(?:[^"]|"")*"'
_CHOICE = rf'{_QUOTED}|[^\s,"]+'
_TERM = re.compile(
    rf"""(?P<negated>-)?(?:
        /(?P<regex>(?:[^/\\]|\\.)+)/
      | (?:(?P<field>[A-Za-z]+)(?P<operator>:|[<>]=?|=))?
        (?P<choices>(?:{_CHOICE})(?:,(?:{_CHOICE}))*)
    )(?:\s+|$)""",
    re.VERBOSE,
)
_NAME = "(SELECT name FROM tables WHERE id = st.table_id) || coalesce('.' || s.column, '')"

STATES = {
    **{name: f"st.flags & {flag.value} != 0" for name, flag in FLAGS_BY_NAME.items()},
    "edited": "st.edit IS NOT NULL",
    "held": f"st.flags & {HELD.value} != 0",
}
FIELDS = ("id", "kind", "status", "is", "table", "column", "conf", "source")


@dataclass(frozen=True)
class Query:
    text: str = "all"
    clauses: tuple[Clause, ...] = ()
    statuses: frozenset[Status] = frozenset()
    """Those that it asks for by name."""
    single_id: int | None = None
    """Set if the query is just `id:N`."""

    @property
    def is_narrow(self) -> bool:
        """Whether it lists its rows by id, so that nothing has to be searched."""
        return any(sql.startswith("st.id IN") for sql, _ in self.clauses)

    @property
    def reads_suggestions(self) -> bool:
        return any(re.search(r"\bs\.", sql) for sql, _ in self.clauses)

    def where(self, sql: str, *parameters: Any) -> "Query":
        """Narrowed by a condition on `st` (states) or `s` (suggestions)."""
        return replace(self, clauses=(*self.clauses, (sql, parameters)), single_id=None)

    def only(self, ids: Iterable[int]) -> "Query":
        return self.where("st.id IN (SELECT value FROM json_each(?))", to_json(list(ids)))

    def keeping(self, id_: int) -> "Query":
        """With one more row, whether it matches or not."""
        condition, parameters = self.condition()
        clause = (f"({condition}) OR st.id = {id_:d}", parameters)
        return Query(self.text, (clause,), frozenset(Status))

    def with_superseded(self) -> "Query":
        """Also the superseded rows, which a query otherwise has to ask for by name."""
        return Query(self.text, self.clauses, frozenset(Status))

    def having_status(self, *statuses: Status) -> "Query":
        return self.where(f"st.status IN ({', '.join(str(int(each)) for each in statuses)})")

    def sql(self, *, joined: bool = False) -> Clause:
        """`FROM … WHERE …` and its parameters. The wide table is joined only if it is needed."""
        condition, parameters = self.condition()
        joined = joined or self.reads_suggestions
        tables = "states st CROSS JOIN suggestions s ON s.id = st.id" if joined else "states st"
        return f"FROM {tables} WHERE {condition}", parameters

    def condition(self) -> Clause:
        conditions = [f"({sql})" for sql, _ in self.clauses]
        if Status.SUPERSEDED not in self.statuses:
            conditions.insert(0, f"st.status != {Status.SUPERSEDED:d}")
        parameters = tuple(value for _, values in self.clauses for value in values)
        return " AND ".join(conditions) or "1", parameters


EVERYTHING = Query()


def quote(text: str) -> str:
    """Text as one choice of a term."""
    plain = re.fullmatch(r"[\w.*]+", text) and text.lower() != "all"
    return text if plain else '"' + text.replace('"', '""') + '"'


def parse_query(text: str) -> Query:
    text = text.strip()
    if not text:
        raise LakevetError("The query is empty. Write `all` to mean every row.")
    if len(text) > MAX_QUERY_LENGTH or re.search("[\0\ud800-\udfff]", text):
        raise LakevetError(f"A query is text of at most {MAX_QUERY_LENGTH:,} characters.")
    clauses: list[Clause] = []
    statuses: set[Status] = set()
    at = 0
    while at < len(text):
        term = _TERM.match(text, at)
        if term is None or len(clauses) == MAX_TERMS:
            raise LakevetError(f"Cannot read the query from {text[at : at + 40]!r} on.")
        sql, parameters = _clause(term)
        clauses.append((f"NOT coalesce({sql}, 0)" if term["negated"] else sql, parameters))
        if (term["field"] or "").lower() == "status" and not term["negated"]:
            statuses |= {STATUSES_BY_NAME[name.lower()] for name in _choices(term)}
        at = term.end()
    single = re.fullmatch(r"id:(\d+)", text, re.IGNORECASE)
    return Query(text, tuple(clauses), frozenset(statuses), single and int(single[1]))


def _choices(term: re.Match[str]) -> list[str]:
    found = re.findall(_CHOICE, term["choices"])
    return [each[1:-1].replace('""', '"') if each[0] == '"' else each for each in found]


def _clause(term: re.Match[str]) -> Clause:
    if term["regex"]:
        return _regex(term["regex"])
    field, operator, choices = (term["field"] or "").lower(), term["operator"], _choices(term)
    if not field:
        return _words(term["choices"], choices)
    if field in ("conf", "confidence"):
        return _any(_confidence(operator, choice) for choice in choices)
    if field not in _FIELD_CLAUSES or operator != ":":
        raise LakevetError(
            f"{field}{operator} is not a field. Use {', '.join(FIELDS)}, "
            "or put the text in double quotes."
        )
    return _FIELD_CLAUSES[field](choices)


def _any(clauses: Iterable[Clause]) -> Clause:
    found = list(clauses)
    if len(found) > MAX_TERMS:
        raise LakevetError(f"A term has at most {MAX_TERMS} choices.")
    return " OR ".join(sql for sql, _ in found), tuple(v for _, values in found for v in values)


def _words(written: str, words: list[str]) -> Clause:
    if written.lower() == "all":
        return "1", ()
    unfinished = re.fullmatch(r"-|/.*|[A-Za-z]+(?::|[<>]=?|=)", written)
    if unfinished or not all(words):
        raise LakevetError(f"{written} is unfinished. To search for it, put it in double quotes.")
    return _any(map(_word, words))


def _word(word: str) -> Clause:
    operator, pattern = _matcher(word, contains=True)
    if "." in word:
        return f"{VALUE} {operator} OR {_NAME} {operator}", (pattern,) * 2
    tables = f"+st.table_id IN (SELECT id FROM tables WHERE name {operator})"
    return f"{VALUE} {operator} OR s.column {operator} OR {tables}", (pattern,) * 3


def _matcher(text: str, *, contains: bool = False) -> tuple[str, str]:
    """A native match in any case. LIKE is the faster, but folds ASCII only."""
    wildcard = "" if contains else "*"
    if text.isascii():
        escaped = re.sub(r"[\\%_]", r"\\\g<0>", text)
        return r"LIKE ? ESCAPE '\'", f"%{escaped}%" if contains else escaped.replace("*", "%")
    pattern = "".join(char if char in (wildcard, "]") else _any_case(char) for char in text)
    return "GLOB ?", f"*{pattern}*" if contains else pattern


def _any_case(char: str) -> str:
    forms = {form for form in (char, char.lower(), char.upper()) if len(form) == 1}
    return f"[{''.join(sorted(forms))}]" if len(forms) > 1 or char in "*?[" else char


def _regex(pattern: str) -> Clause:
    any_case = f"(?i){pattern}"
    compiled(any_case)
    return f"{VALUE} REGEXP ? OR s.column REGEXP ? OR {_NAME} REGEXP ?", (any_case,) * 3


def _confidence(operator: str, text: str) -> Clause:
    if not re.fullmatch(r"[01]|0?\.\d+|1\.0*", text):
        raise LakevetError(f"A confidence is a number from 0 to 1, not {text!r}.")
    return f"s.confidence {operator.replace(':', '=')} ?", (float(text),)


def _named(field: str, known: dict[str, T], names: list[str]) -> list[T]:
    for name in names:
        if name.lower() not in known:
            raise LakevetError(f"{field}:{name} is not known. Choose from {', '.join(known)}.")
    return [known[name.lower()] for name in names]


def _among(column: str, numbers: Iterable[int]) -> Clause:
    return f"{column} IN ({', '.join(str(int(number)) for number in numbers)})", ()


def _ids(choices: list[str]) -> Clause:
    if wrong := [text for text in choices if not re.fullmatch(r"[0-9]{1,18}", text)]:
        raise LakevetError(f"An id is a whole number, not {wrong[0]!r}.")
    return _among("st.id", map(int, choices))


def _globs(template: str, patterns: Iterable[str]) -> Clause:
    matchers = map(_matcher, patterns)
    return _any((template.format(operator), (pattern,)) for operator, pattern in matchers)


def _table_pattern(pattern: str) -> str:
    """`orders` and `sales.orders` leave the parts before them open."""
    open_ended = pattern.endswith(".*") and pattern.count(".") == 1
    return pattern if pattern.count(".") >= 2 or open_ended else f"*.{pattern}"


def _tables(patterns: list[str]) -> Clause:
    # `sales.*` can mean a catalog or a schema, so it matches either.
    either = [f"*.{each}" for each in patterns if each.count(".") == 1 and each.endswith(".*")]
    sql, parameters = _globs("name {}", [*map(_table_pattern, patterns), *either])
    return f"+st.table_id IN (SELECT id FROM tables WHERE {sql})", parameters


_FIELD_CLAUSES: dict[str, Callable[[list[str]], Clause]] = {
    "id": _ids,
    "kind": lambda names: _among("st.kind", _named("kind", dict(KIND_CODES.items()), names)),
    "status": lambda names: _among("st.status", _named("status", STATUSES_BY_NAME, names)),
    "is": lambda names: _any((sql, ()) for sql in _named("is", STATES, names)),
    "table": _tables,
    "column": lambda patterns: _globs("s.column {}", patterns),
    "source": lambda patterns: _globs(
        "s.source IN (SELECT id FROM sources WHERE name {})", patterns
    ),
}
