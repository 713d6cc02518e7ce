"""Which columns a query makes each of its own from. What is not certain is not answered."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.qualify_tables import qualify_tables
from sqlglot.optimizer.scope import Scope, traverse_scope
from sqlglot.schema import MappingSchema

from ..model.lineage import Column, How

# sqlglot warns about syntax it does not know, and with no handler that lands on the screen.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

_DIALECT = "databricks"
_ABOUT_THE_READER = {"is_member", "is_account_group_member", "session_user", "user"}
_NOT_FOLLOWED = (exp.Pivot, exp.QueryTransform, exp.MatchRecognize, exp.Columns)
_OPAQUE = (exp.Anonymous, exp.AnonymousAggFunc, exp.TableColumn, exp.Placeholder, exp.Parameter)
_COUNTS = (exp.Count, exp.CountIf, exp.ApproxDistinct)
_WRITTEN = "written"
"""Marks a COALESCE of the view's own, as sqlglot adds others for the columns of USING."""

Sources = Mapping[Column, How] | None
"""None where they cannot be told. Columns that only filter, join or sort are no sources."""


class ViewQuery(NamedTuple):
    tree: exp.Expr
    tables: frozenset[str]
    """All that it reads."""
    has_short_names: bool = False
    """Whether it also reads tables whose catalog is not known."""

    @property
    def depends_on_reader(self) -> bool:
        """Whether it asks who is reading, as a view does that hides rows or values itself."""
        called = {call.name.lower() for call in self.tree.find_all(exp.Anonymous)}
        return bool(called & _ABOUT_THE_READER or self.tree.find(exp.CurrentUser, exp.SessionUser))


def parse_view(text: str, namespace: str | None) -> ViewQuery | None:
    """`namespace` is the `catalog.schema` that completes short names."""
    try:
        tree = normalize_identifiers(sqlglot.parse_one(text, _DIALECT), _DIALECT)
        if not isinstance(tree, exp.Query):
            return None
        parts = exp.to_table(namespace.lower(), dialect=_DIALECT).parts if namespace else []
        if len(parts) == 2:
            catalog, schema = (exp.to_identifier(part.name) for part in parts)
            tree = qualify_tables(tree, db=schema, catalog=catalog, dialect=_DIALECT)
        sources = [each for scope in traverse_scope(tree) for each in scope.sources.values()]
        short = any(
            isinstance(each, exp.Table) and each.name and not each.catalog for each in sources
        )
        return ViewQuery(tree, frozenset(filter(None, map(_table_name, sources))), short)
    except Exception:  # on odd input sqlglot raises more than its own errors
        return None


def column_sources(
    query: ViewQuery, names: Sequence[str], columns_of: Mapping[str, Sequence[str]]
) -> dict[str, Sources]:
    """For each of a view's columns, given in order. All names are in lowercase."""
    try:
        return _Tracer(query, columns_of).of_view(names)
    except Exception:  # _Lost, or sqlglot as above
        return dict.fromkeys(names)


def _table_name(source: object) -> str | None:
    if not isinstance(source, exp.Table):
        return None
    if not (source.catalog and isinstance(source.this, exp.Identifier)):
        return None
    return f"{source.catalog}.{source.db}.{source.name}"


class _Lost(Exception):
    pass


class _Tracer:
    """`sqlglot.lineage` passes over what it cannot resolve, so a gap would read as no source."""

    def __init__(self, query: ViewQuery, columns_of: Mapping[str, Sequence[str]]) -> None:
        tree, schema = query.tree.copy(), {}
        starred = [select for select in tree.find_all(exp.Select) if select.is_star]
        joins = (join for select in starred for join in select.args.get("joins") or ())
        self._starred, self._columns_of = bool(starred), columns_of
        # Spark moves the shared columns of such a join to the front of `*`, and sqlglot does not.
        self._order_known = not any(join.args.get("using") or join.method for join in joins)
        renames = any(alias.columns for alias in tree.find_all(exp.TableAlias))
        if not self._order_known and (renames or tree.find(exp.SetOperation)):
            raise _Lost
        recursive = any(each.recursive for each in tree.find_all(exp.With))
        if recursive or tree.find(*_NOT_FOLLOWED) or not query.tables <= columns_of.keys():
            raise _Lost
        for table in query.tables:
            catalog, db, name = table.split(".")
            tables = schema.setdefault(catalog, {}).setdefault(db, {})
            tables[name] = dict.fromkeys(columns_of[table], "unknown")
        for call in tree.find_all(exp.Coalesce):
            call.meta[_WRITTEN] = True
        self._tree = qualify(
            tree,
            dialect=_DIALECT,
            schema=MappingSchema(schema, dialect=_DIALECT, normalize=False),
            validate_qualify_columns=False,
        )
        self._scopes = {id(scope.expression): scope for scope in traverse_scope(self._tree)}
        self._known: dict[int, list[tuple[str, Sources]]] = {}

    def of_view(self, names: Sequence[str]) -> dict[str, Sources]:
        """A view can rename by position; and `*` can have grown or moved since it was made."""
        outputs = self._outputs(self._tree)
        by_name = _by_name(outputs)
        if not self._order_known or len(outputs) != len(names):
            if not (self._starred and by_name.keys() >= set(names)):
                raise _Lost
            return {name: by_name[name] for name in names}
        return {
            name: _unsure(sources, by_name.get(name, sources)) if self._starred else sources
            for name, (_, sources) in zip(names, outputs, strict=True)
        }

    def _outputs(self, query: exp.Expr) -> list[tuple[str, Sources]]:
        query = query.unnest()
        if id(query) not in self._known:
            self._known[id(query)] = self._work_out(query)
        return self._known[id(query)]

    def _work_out(self, query: exp.Expr) -> list[tuple[str, Sources]]:
        if isinstance(query, exp.Select) and not query.is_star:
            scope = self._scopes[id(query)]
            return [(each.alias_or_name, self._of(each, scope)) for each in query.selects]
        if not isinstance(query, exp.SetOperation) or query.args.get("by_name"):
            raise _Lost
        branches, removed = [], []  # in a loop, as hundreds of unions are nested as deep
        while isinstance(query, exp.SetOperation) and not query.args.get("by_name"):
            right = self._outputs(query.right)
            (removed if isinstance(query, exp.Except) else branches).append(right)
            query = query.left
        outputs, kept = [], len(branches) + 1
        for alike in zip(self._outputs(query), *branches, *removed, strict=True):
            parts = [sources for _, sources in alike]
            outputs.append((alike[0][0], _beside(_either(*parts[:kept]), *parts[kept:])))
        return outputs

    def _of(self, expression: exp.Expr, scope: Scope | None) -> Sources:
        while isinstance(expression, exp.Alias | exp.Paren):
            expression = expression.this
        if isinstance(expression, exp.Column):
            return self._of_column(expression, scope)
        if scope and isinstance(expression, exp.Coalesce) and not expression.meta.get(_WRITTEN):
            sides = [self._of(each, scope) for each in (expression.this, *expression.expressions)]
            joins = scope.expression.args.get("joins") or ()
            is_left = all(join.side in ("", "LEFT") for join in joins)
            return _beside(*sides) if is_left else _either(*sides)
        return _made(
            How.COUNT if _is_count(expression) else How.COMPUTED, self._in(expression, scope)
        )

    def _in(self, expression: exp.Expr, scope: Scope | None) -> Sources:
        """Of all that stands in an expression."""

        def is_whole(node: exp.Expr) -> bool:
            is_inner_count = node is not expression and _is_count(node)
            return is_inner_count or isinstance(node, exp.Column | exp.Query)

        found: list[Sources] = []
        for node in expression.walk(prune=is_whole):
            if node is not expression and _is_count(node):
                found.append(self._of(node, scope))
            elif isinstance(node, exp.Column):
                found.append(self._of_column(node, scope))
            elif isinstance(node, exp.Query):
                found += [sources for _, sources in self._outputs(node)]
            elif _is_opaque(node):
                return None
        return _joined(*found)

    def _of_column(self, column: exp.Column, scope: Scope | None) -> Sources:
        while scope and column.table not in scope.sources:
            scope = scope.parent
        if not (scope and column.table) or column.is_star:
            return None
        source = scope.sources[column.table]
        if isinstance(source, exp.Table):
            table = _table_name(source)
            if table and not source.alias_column_names and column.name in self._columns_of[table]:
                return {Column(table, column.name): How.COPY}
            return None
        made = source.expression
        if isinstance(made, exp.Values):
            return _joined(*(self._of(row, None) for row in made.expressions))
        if isinstance(made, exp.Lateral):
            return _made(How.COMPUTED, self._in(made.this, scope))
        return _by_name(self._outputs(made)).get(column.name)


def _is_opaque(node: exp.Expr) -> bool:
    """A function that is not built in can read any table, and `struct(*)` names no column."""
    if isinstance(node, exp.Star):
        return not isinstance(node.parent, exp.Count)
    in_a_schema = isinstance(node.parent, exp.Dot) and node.arg_key == "expression"
    return isinstance(node, _OPAQUE) or (isinstance(node, exp.Func) and in_a_schema)


def _by_name(outputs: list[tuple[str, Sources]]) -> dict[str, Sources]:
    found: dict[str, Sources] = {}
    for name, sources in outputs:
        found[name] = _unsure(sources, found[name]) if name in found else sources
    return found


def _joined(*parts: Sources) -> Sources:
    """A source that comes by two ways counts by the one that keeps more of it."""
    found: dict[Column, How] = {}
    for part in parts:
        if part is None:
            return None
        for source, how in part.items():
            if how.then(found.setdefault(source, how)) is not how:
                found[source] = how
    return found


def _made(how: How, sources: Sources) -> Sources:
    return sources and {source: was.then(how) for source, was in sources.items()}


def _either(*parts: Sources) -> Sources:
    """Each row comes from one of them, so the column is a copy only if they all are."""
    joined = _joined(*parts)
    is_copy = all(part and How.COPY in part.values() for part in parts)
    return joined if is_copy else _made(How.COMPUTED, joined)


def _beside(giving: Sources, *matched: Sources) -> Sources:
    """The first gives the values. The others are compared with it, so they hold the like."""
    return _joined(giving, *(_made(How.COMPUTED, each) for each in matched))


def _unsure(one: Sources, other: Sources) -> Sources:
    return one if one == other else _made(How.COMPUTED, _joined(one, other))


def _is_count(node: exp.Expr) -> bool:
    while isinstance(node, exp.Window | exp.Filter):
        node = node.this
    return isinstance(node, _COUNTS)
