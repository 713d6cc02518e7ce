"""The sensitive columns that a metric view shows. Their tags do not follow them into it."""

from collections.abc import Iterator

from ..assets.common import Sql
from ..assets.reading import reads, words_in
from ..metric.definition import Definition, dimensions, is_name, measures, relations, table_in
from ..metric.expression import parsed
from ..metric.scope import Column, Scope
from .base import Sensitive


def _expressions(definition: Definition) -> list[str]:
    return [each["expr"] for each in (*dimensions(definition), *measures(definition))]


def queries(definition: Definition) -> Iterator[Sql]:
    """Its sources that are queries, and its expressions that hold one."""
    sources = (holder["source"] for _, holder in relations(definition))
    yield from (Sql("", text) for text in sources if not is_name(text))
    for text in _expressions(definition):
        if (tree := parsed(text)) and tree.has_query:
            yield Sql("", f"SELECT (\n{text}\n)")


def through_queries(definition: Definition, sensitive: Sensitive) -> Iterator[str]:
    """A query can rename a column, so each that it names counts."""
    outside = {word for text in _expressions(definition) for word in words_in(text)}
    for sql in queries(definition):
        words = outside | words_in(sql.text)
        for table in sorted(reads(sql).tables):
            yield from (f"{table}.{column}" for column in sorted(sensitive(table) & words))


def through_tables(scope: Scope, sensitive: Sensitive) -> Iterator[str]:
    """By what each name resolves to, since a product's `name` is not a customer's."""
    tables = {path: table_in(holder["source"]) for path, holder in scope.relations.items()}
    for place in scope.places:
        if place.key != "expr" or not (tree := parsed(place.text)):
            continue
        meant = (scope.resolve(reference, place) for reference in tree.references)
        used = [(tables[each.path], each.parts[0]) for each in meant if isinstance(each, Column)]
        if tree.has_star:
            used += ((t, name) for t in tables.values() if t for name in sorted(sensitive(t)))
        yield from (f"{table}.{name}" for table, name in used if table and name in sensitive(table))
