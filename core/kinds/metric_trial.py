"""Running a metric view's definition on real rows, as plain SQL that only reads."""

from collections.abc import Callable, Mapping
from functools import partial

import msgspec

from ..display import counted
from ..metric.definition import Definition, Place, from_yaml, table_in
from ..metric.expression import Fault
from ..metric.faults import findings
from ..metric.lowering import Lowered, NotARead, guarded
from ..metric.scope import Column
from ..model.flags import NO_FLAGS, Flag
from ..sql.text import identifier
from ..targets.metric_view import TABLE_TYPE
from ..warehouse.base import Refused, Result, Uncertain
from ..warehouse.describe import Described
from ..warehouse.reasons import reason_for
from ..warehouse.restrictions import Restriction
from .base import Evidence
from .privileges import is_denied

Query = Callable[[str], Result]


def lowered(definition: Definition, query: Query) -> Lowered:
    """Against the columns that its sources have now."""
    return Lowered(definition, partial(_describe, query))


def _describe(query: Query, table: str | None, sql: str) -> list[str] | Definition:
    if table is None:
        return query(guarded(f"SELECT * FROM {sql} AS source LIMIT 0")).columns
    rows = query(f"DESCRIBE TABLE EXTENDED {sql} AS JSON").rows
    try:
        found = msgspec.json.decode(rows[0][0], type=Described)
    except (IndexError, TypeError, msgspec.DecodeError) as error:
        raise Uncertain(f"The description of {table} could not be read.") from error
    if found.type == TABLE_TYPE:
        return from_yaml(found.view_text or "")
    return [column.name for column in found.columns]


def trial(
    definition: Definition, query: Query, restrictions: Mapping[str, Restriction]
) -> Evidence:
    def read(sql: str) -> Result:
        return query(guarded(sql))

    try:
        view = lowered(definition, query)
        if faults := [each.sentence for each in findings(view.scope) if each.is_fatal]:
            return _failed(faults)
        rows, faults = _run(view, read)
        if faults:
            return _failed(faults)
        added = (
            view.multiplying(lambda sql: int(read(sql).rows[0][0]))[1]
            if view.joins.keys() - {()}
            else {}
        )
    except NotARead as why:
        text = f"Inconclusive: it was not run, since only a read may be, and {why}."
        return Evidence(text, Flag.INCONCLUSIVE, False, {"inconclusive": str(why)})
    except Fault as fault:
        return _failed([str(fault)])
    if added:
        return _failed(
            [
                f"The join {'.'.join(path)!r} multiplies rows: it adds {counted(n, 'row')}, "
                "because its key is not unique."
                for path, n in added.items()
            ]
        )
    counts = {"measures": len(view.measures), "dimensions": len(view.dimensions), "rows": rows}
    text = (
        f"{counted(len(view.measures), 'measure')} and "
        f"{counted(len(view.dimensions), 'dimension')} ran on {counted(rows, 'row')}"
    )
    text += ", and no join multiplies rows." if len(view.joins) > 1 and not view.fans_out else "."
    if why := _hidden(view, restrictions):
        text = f"Inconclusive: {why}. In what can be seen: {text}"
        return Evidence(text, Flag.INCONCLUSIVE, False, counts | {"inconclusive": why})
    return Evidence(f"In the data: {text}", NO_FLAGS, True, counts)


def _failed(faults: list[str]) -> Evidence:
    return Evidence(" ".join(faults), Flag.CONTRADICTED, False, {"faults": faults})


def _run(view: Lowered, read: Query) -> tuple[int, list[str]]:
    """Everything in one scan. If that fails, in halves, to tell which."""

    def attempt(places: list[Place]) -> int | str:
        grouped = [each for each in places if each.role == "dimension"]
        terms = [f"approx_count_distinct({identifier(each.name)})" for each in grouped]
        terms += (view.aggregate(each) for each in places if each.role == "measure")
        listed = ", ".join(f"{term} AS n{n}" for n, term in enumerate(["count(*)", *terms]))
        try:
            return int(read(f"SELECT {listed} FROM ({view.rows(grouped)}) AS v").rows[0][0])
        except Refused as error:
            if is_denied(error):
                raise
            return reason_for(error)

    def blame(places: list[Place]) -> list[str]:
        if isinstance(why := attempt(places), int):
            return []
        if len(places) == 1:
            return [f"{places[0].label} fails on real rows: {why}"]
        return blame(places[: len(places) // 2]) + blame(places[len(places) // 2 :])

    everything = [*view.dimensions, *view.measures]
    if isinstance(found := attempt(everything), int):
        return found, []
    if isinstance(why := attempt([]), str):
        return 0, [f"Its source, joins or filter fail on real rows: {why}"]
    return 0, blame(everything) or [f"It fails on real rows: {found}"]


def _hidden(view: Lowered, restrictions: Mapping[str, Restriction]) -> str | None:
    """A filter on a joined table, or a mask on a join's key, can hide a repeated key."""
    conditions = [each for each in view.scope.places if each.role == "join"]
    keys = [used for each in conditions for used in view.uses(each) if isinstance(used, Column)]
    for path, join in view.joins.items():
        keys += (
            Column(at, (name,)) for name in join.get("using") or () for at in (path, path[:-1])
        )
    for path, holder in view.joins.items():
        table = table_in(holder["source"]) or ""
        if (restriction := restrictions.get(table)) and not restriction.unknown:
            restriction = restriction._replace(filtered=restriction.filtered and bool(path))
            if why := restriction.hides({key.parts[0] for key in keys if key.path == path}):
                return f"{table} {why}"
    return None
