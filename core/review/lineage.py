"""Lineage and read counts as they were last read, so that a key press needs no warehouse."""

from collections.abc import Callable, Collection, Iterable, Mapping

from ..clock import now
from ..model.flags import Status
from ..model.lineage import Column, Edge, How
from .file import Review, among, to_json
from .log import Action

BY_READS = """(SELECT CAST(m.value AS INTEGER) FROM objects o CROSS JOIN measurements m
    ON m.topic = 'reads' AND m.name = o.name WHERE o.id = st.object_id) DESC"""
"""Sorts `st` (states) with the most read table first."""
_COUNTED = "reads counted at"


def _edge(table: str, column: str, target: str, target_column: str, how: str) -> Edge:
    return Edge(Column(table, column), Column(target, target_column), How(how))


def keep_edges(
    review: Review,
    edges: Iterable[Edge],
    into: Collection[str],
    out_of: Collection[str],
    is_whole: Callable[[Column], bool],
) -> None:
    """Replace the edges `into` and `out_of` tables. Those to a column not read whole stay."""
    with review.transaction() as db:
        names = "(SELECT value FROM json_each(?))"
        sql = f"SELECT * FROM edges WHERE target_table IN {names} OR source_table IN {names}"
        old = db.execute(sql, (to_json(list(into)), to_json(list(out_of)))).fetchall()
        sql = """DELETE FROM edges WHERE source_table = ? AND source_column = ?
            AND target_table = ? AND target_column = ?"""
        db.executemany(sql, (each[:4] for each in old if is_whole(Column(*each[2:4]))))
        records = ((*source, *target, how.value) for source, target, how in edges)
        db.executemany("INSERT OR REPLACE INTO edges VALUES (?, ?, ?, ?, ?)", records)


def stored_edges(review: Review) -> list[Edge]:
    """Every edge that the review knows."""
    return [_edge(*record) for record in review.db.execute("SELECT * FROM edges")]


def edges_below(review: Review, columns: Iterable[Column]) -> list[Edge]:
    return _reached(review, columns, "source", "target")


def edges_above(review: Review, columns: Iterable[Column]) -> list[Edge]:
    return _reached(review, columns, "target", "source")


def _reached(review: Review, columns: Iterable[Column], near: str, far: str) -> list[Edge]:
    step = f"reached CROSS JOIN edges e ON e.{near}_table = name AND e.{near}_column = part"
    sql = f"""WITH RECURSIVE reached (name, part) AS (
            SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
            UNION SELECT e.{far}_table, e.{far}_column FROM {step}
        ) SELECT e.* FROM {step}"""
    return [_edge(*record) for record in review.db.execute(sql, (to_json(list(columns)),))]


def accepted_sources(action: Action, kinds: Iterable[int]) -> list[int]:
    """The rows of these kinds that the action accepted, on tables that feed others."""
    review = action.review
    if not action.is_written or not review.scalar("SELECT 1 FROM edges"):
        return []
    sql = f"""SELECT t.id FROM transitions t CROSS JOIN states st ON st.id = t.id
        WHERE t.action = ? AND t.status = {Status.ACCEPTED:d} AND st.kind IN {among(kinds)}
        AND st.object_id IN (
            SELECT id FROM objects WHERE EXISTS (SELECT 1 FROM edges WHERE source_table = name))"""
    return [id_ for (id_,) in review.db.execute(sql, (action.id,))]


def keep_reads(review: Review, counts: Mapping[str, int]) -> None:
    with review.transaction() as db:
        db.execute("DELETE FROM measurements WHERE topic = 'reads'")
        db.executemany("INSERT INTO measurements VALUES ('reads', ?, '', ?)", counts.items())
        review.remember(_COUNTED, now())


def reads_counted_at(review: Review) -> str | None:
    return review.recall(_COUNTED)
