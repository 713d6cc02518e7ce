"""A metric view as plain SQL: a query for its rows, and an aggregate for each measure."""

from collections.abc import Callable, Iterable
from typing import Any

from ..sql.read_only import why_not_read_only
from ..sql.text import identifier, qualified
from .definition import Definition, Path, Place, relations, shape_problem, table_in
from .expression import Fault, parsed, query_in, spliced, uncommented
from .scope import Column, Scope

Describe = Callable[[str | None, str], list[str] | Definition]
"""Takes a table's name, or None for a query, and its SQL. Gives its columns, or its definition."""
MAX_DEPTH = 16
MAX_SQL = 5_000_000


class NotARead(Fault):
    """It was not run, because it might do more than read."""


def guarded(sql: str) -> str:
    if why := why_not_read_only(sql):
        raise NotARead(why)
    return sql


class Lowered:
    def __init__(self, definition: Definition, describe: Describe, depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise Fault(f"Its sources are metric views more than {MAX_DEPTH} deep, or in a circle.")
        if problem := shape_problem(definition):
            raise Fault(problem)
        self.joins = dict(relations(definition))
        self.base: Lowered | None = None
        """Its source, if that is a metric view."""
        self._depth, self._sources = depth, {}
        self._aliases = {p: f"lakevet_{n}" if p else "source" for n, p in enumerate(self.joins)}
        self._inputs: dict[str, str] = {}
        self._written: dict[tuple[str, bool], str] = {}
        columns = {path: self._open(path, describe) for path in self.joins}
        self.scope = Scope(definition, columns)
        self.dimensions = [each for each in self.scope.places if each.role == "dimension"]
        self.measures = [each for each in self.scope.places if each.role == "measure"]

    def _open(self, path: Path, describe: Describe) -> set[str]:
        source = self.joins[path]["source"]
        table = table_in(source)
        sql = qualified(table) if table else f"({query_in(source)})"
        if not table:
            guarded(f"SELECT * FROM {sql}")
        found = describe(table, sql)
        if isinstance(found, dict):
            if path:
                raise Fault(f"The join {'.'.join(path)!r} is to a metric view, which has no rows.")
            base = self.base = Lowered(found, describe, self._depth + 1)
            for each in base.measures:
                base.aggregate(each)
            sql = f"({base.rows(base.dimensions)})"
            # Brackets tell a measure from a column.
            found = [*(d.name for d in base.dimensions), *(f"({m.name})" for m in base.measures)]
        self._sources[path] = sql
        return {name.lower() for name in found}

    @property
    def fans_out(self) -> bool:
        """Whether a join says that it is one to many, which plain SQL would count wrongly."""
        declared = any(map(_is_one_to_many, self.joins.values()))
        return declared or bool(self.base and self.base.fans_out)

    def is_windowed(self, measure: Place) -> bool:
        """Whether it, or a measure that it is built on, has a window."""
        used = self.uses(measure)
        inherited = (each.parts[0] for each in used if isinstance(each, Column) and self.base)
        return (
            bool(measure.holder.get("window"))
            or any(isinstance(each, Place) and each.holder.get("window") for each in used)
            or any(self._base_is_windowed(name) for name in inherited)
        )

    def _base_is_windowed(self, name: str) -> bool:
        measure = self.base and self.base.measure(name)
        return bool(self.base and measure and self.base.is_windowed(measure))

    def measure(self, name: str) -> Place | None:
        return next((each for each in self.measures if each.name.lower() == name.lower()), None)

    def uses(self, place: Place) -> list[Column | Place]:
        """Everything that it is made of, at any remove."""
        found: dict[object, Column | Place] = {}
        waiting = [place]
        while waiting:
            each = waiting.pop()
            for reference in tree.references if (tree := parsed(each.text)) else ():
                meant = self.scope.resolve(reference, each)
                key = meant.name if isinstance(meant, Place) else meant
                if meant and key not in found:
                    found[key] = meant
                    waiting += [meant] if isinstance(meant, Place) else []
        return list(found.values())

    def aggregate(self, measure: Place) -> str:
        """Over `rows`, which has what it needs if it is asked for afterwards."""
        return self._sql(measure, over_rows=True)

    def rows(self, dimensions: Iterable[Place]) -> str:
        columns = [f"{self._sql(each)} AS {identifier(each.name)}" for each in dimensions]
        columns += (f"{sql} AS {name}" for sql, name in self._inputs.items())
        below = self.base
        while below:
            columns += (f"source.{name}" for name in below._inputs.values())
            below = below.base
        where = [f" WHERE {self._sql(each)}" for each in self.scope.places if each.role == "filter"]
        listed = ", ".join(columns) or "1 AS lakevet_one"
        return f"SELECT {listed} FROM {self.joined(self.joins)}{''.join(where)}"

    def query(self, dimensions: list[Place], measures: list[Place]) -> str:
        """What `SELECT dimensions, MEASURE(…) FROM view GROUP BY ALL` asks."""
        names = [identifier(each.name) for each in dimensions]
        totals = [f"{self.aggregate(each)} AS {identifier(each.name)}" for each in measures]
        grouping = f" GROUP BY {', '.join(names)}" if names else ""
        return f"SELECT {', '.join(names + totals)} FROM ({self.rows(dimensions)}) AS v{grouping}"

    def joined(self, paths: Iterable[Path]) -> str:
        return " LEFT JOIN ".join(
            f"{self._sources[path]} AS {self._aliases[path]}{self._condition(path)}"
            for path in paths
        )

    def multiplying(self, count: Callable[[str], int]) -> tuple[int, dict[Path, int]]:
        """The source's rows, and how many each join adds that should add none."""
        paths = list(self.joins)
        counts = [
            count(f"SELECT count(*) FROM {self.joined(paths[: n + 1])}") for n in range(len(paths))
        ]
        added = zip(paths[1:], counts, counts[1:], strict=False)
        return counts[0], {
            path: after - before
            for path, before, after in added
            if after > before and not _is_one_to_many(self.joins[path])
        }

    def _condition(self, path: Path) -> str:
        if not path:
            return ""
        if not (using := self.joins[path].get("using")):
            return f" ON {self._sql(Place('join', self.joins[path], 'on', path))}"
        sides = (path[:-1], path)
        pairs = ((self._column(Column(at, (name.strip("`"),))) for at in sides) for name in using)
        return f" ON {' AND '.join(map(' = '.join, pairs))}"

    def _column(self, column: Column) -> str:
        return ".".join([self._aliases[column.path], *map(identifier, column.parts)])

    def _input(self, sql: str) -> str:
        return self._inputs.setdefault(sql, f"lakevet_{self._depth}_{len(self._inputs)}")

    def _sql(self, place: Place, *, over_rows: bool = False) -> str:
        if (key := (place.label, over_rows)) not in self._written:
            self._written[key] = self._write(place, over_rows)
            if len(self._written[key]) > MAX_SQL:
                raise Fault(f"{place.label} comes to more than {MAX_SQL:,} characters of SQL.")
        return self._written[key]

    def _write(self, place: Place, over_rows: bool) -> str:
        if (tree := parsed(text := place.text)) is None:
            raise Fault(f"{place.label} is not one SQL expression.")
        changes = []
        for reference in tree.references:
            meant = self.scope.resolve(reference, place)
            if meant is None:
                written = text[reference.start : reference.end]
                raise Fault(f"{place.label} names {written}, which is not there.")
            if isinstance(meant, Place) and meant.role == "measure":
                sql = self.aggregate(meant)
            elif reference.is_measure and self.base:
                inherited = self.base.measure(reference.parts[0])
                sql = self.base.aggregate(inherited) if inherited else ""
            else:
                sql = self._sql(meant) if isinstance(meant, Place) else self._column(meant)
                sql = self._input(sql) if over_rows else sql
            changes.append((reference.start, reference.end, sql))
        return f"({uncommented(spliced(text, changes))})"


def _is_one_to_many(join: dict[str, Any]) -> bool:
    return str(join.get("cardinality")).lower() == "one_to_many"
