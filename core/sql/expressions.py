"""A person's SQL expression over one table's columns: read, renamed, and written out again."""

from collections.abc import Callable

import sqlglot
from msgspec.structs import replace
from sqlglot import exp
from sqlglot.errors import SqlglotError

from ..errors import LakevetError
from ..model.derivation import IN_BASE, Candidate, Derivation
from .text import identifier

_LONGEST = 100_000


def parse_expression(text: str) -> exp.Expr:
    try:
        found = sqlglot.parse(text, "databricks") if len(text) <= _LONGEST else []
    except (SqlglotError, RecursionError):
        found = []
    tree = found[0] if len(found) == 1 else None
    if not isinstance(tree, exp.Condition) or tree.find(exp.Query, exp.Parameter, exp.Placeholder):
        raise LakevetError(f"{text[:80]!r} is not one SQL expression over a table's columns.")
    return tree


def column_names(tree: exp.Expr, table: str) -> list[exp.Identifier]:
    """Of `a.b`, the column is `b` if `a` is the table's own name, and else the struct `a`."""
    own, found = table.rpartition(".")[2].lower(), []
    for column in tree.find_all(exp.Column):
        first, *rest = column.parts
        found.append(rest[0] if rest and first.name.lower() == own else first)
    return [each for each in found if isinstance(each, exp.Identifier)]


def with_columns(derivation: Derivation, rename: Callable[[str, str], str]) -> Derivation:
    """`rename` takes a table and a column. The base is "" if the derivation does not name it."""

    def renamed(each: Candidate) -> Candidate:
        def own(column: str) -> str:
            table = derivation.base_table if each.table == IN_BASE else each.table
            return column and rename(table, column)

        via = each.join_via
        return replace(
            each,
            column=own(each.column),
            expression=_renamed(each.expression, each.table, own),
            join_filter=_renamed(each.join_filter, each.table, own),
            row_filter=_renamed(each.row_filter, each.table, own),
            order_by=list(map(own, each.order_by)),
            select_columns=list(map(own, each.select_columns)),
            join_via=via
            and replace(
                via,
                source_key=rename(derivation.base_table, via.source_key),
                lookup_key=rename(via.lookup_table, via.lookup_key),
                target_key=rename(via.lookup_table, via.target_key),
            ),
        )

    return replace(derivation, candidates=list(map(renamed, derivation.candidates)))


def _renamed(text: str, table: str, rename: Callable[[str], str]) -> str:
    """All else stays as it was typed."""
    try:
        names = column_names(parse_expression(text), table) if text else []
    except LakevetError:
        return text
    places = {(each.meta["start"], each.meta["end"] + 1): each.name for each in names if each.meta}
    for (start, end), name in sorted(places.items(), reverse=True):
        if (new := rename(name)).lower() != name.lower():
            spelled = new if new.isascii() and new.isidentifier() else identifier(new)
            text = text[:start] + spelled + text[end:]
    return text
