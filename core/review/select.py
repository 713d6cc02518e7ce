"""Running a query: the ids that match, in order, and how many there are."""

import os
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple, TypeVar, get_args

import msgspec

from ..model.flags import APPROVED, BLOCKING, HELD, UNDECIDED, Flag, Status
from ..model.suggestion import KINDS, Kind
from .file import Review, to_json
from .patterns import searching
from .query import EVERYTHING, Query
from .rows import KIND_CODES, VALUE, Row, rows_by_id

Order = Literal["table", "risk", "confidence", "name"]
ORDERS: tuple[Order, ...] = get_args(Order)
T = TypeVar("T")

IS_UNDECIDED = f"st.status IN ({', '.join(f'{status:d}' for status in UNDECIDED)})"
IS_WORK = f"{IS_UNDECIDED} AND st.flags & {Flag.SAME.value} = 0"
_IN_PLACE = "st.table_id, st.position, st.kind, st.id"
_RISKS = (Flag.LOWERS, Flag.LEAK, Flag.OVERWRITES, HELD, BLOCKING, Flag.WEAK)
_SORTS: dict[Order, str] = {
    "risk": ", ".join(f"st.flags & {flags.value} = 0" for flags in _RISKS),
    "confidence": "s.confidence NULLS LAST",
    "name": "s.column COLLATE NOCASE, st.kind",
}
_ROWS_PER_SLICE = 40_000


def select_ids(review: Review, query: Query, order: Order = "table") -> Iterator[array]:
    """The matching ids in pieces, so that the first can be shown while the rest are found."""
    if order != "table":
        source, parameters = query.sql(joined=order != "risk")
        sql = f"SELECT st.id {source} ORDER BY {_SORTS[order]}, {_IN_PLACE}"
        # All at once: a statement left open would keep later decisions out of the review file.
        with searching():
            found = review.scalar(f"SELECT json_group_array(id) FROM ({sql})", *parameters)
        yield array("I", msgspec.json.decode(found))
        return

    @searching()
    def ids(piece: Query) -> array:
        source, parameters = piece.sql()
        sql = f"SELECT json_group_array(id) FROM (SELECT st.id {source} ORDER BY {_IN_PLACE})"
        return array("I", msgspec.json.decode(review.scalar(sql, *parameters)))

    yield from _by_slices(review, query, "table_id", ids)


def _by_slices(review: Review, query: Query, key: str, run: Callable[[Query], T]) -> Iterator[T]:
    """SQLite gives one statement one core, so a large review is searched in ranges of `key`."""
    slices = (review.scalar("SELECT max(id) FROM states") or 0) // _ROWS_PER_SLICE
    if slices < 2 or query.is_narrow:
        yield run(query)
        return
    last = review.scalar(f"SELECT max({key}) FROM states")
    step = last // slices + 1
    pieces = [
        query.where(f"st.{key} BETWEEN ? AND ?", first, first + step - 1)
        for first in range(1, last + 1, step)
    ]
    if review.db.in_transaction:  # other threads would see another moment
        yield from map(run, pieces)
        return
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        yield from pool.map(run, pieces)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def select_rows(review: Review, query: Query = EVERYTHING, order: Order = "table") -> Iterator[Row]:
    for ids in select_ids(review, query, order):
        yield from rows_by_id(review, ids)


@searching()
def first_id(review: Review, query: Query) -> int | None:
    source, parameters = query.sql()
    return review.scalar(f"SELECT st.id {source} ORDER BY {_IN_PLACE} LIMIT 1", *parameters)


@searching()
def table_names(review: Review, query: Query = EVERYTHING) -> list[str]:
    """The tables that have a matching row, in list order."""
    source, parameters = query.sql()
    sql = f"SELECT name FROM tables WHERE id IN (SELECT st.table_id {source}) ORDER BY id"
    return [name for (name,) in review.db.execute(sql, parameters)]


class Sort(NamedTuple):
    """Rows that are alike for counting."""

    kind: Kind
    status: Status
    flags: Flag


def tally(review: Review, query: Query = EVERYTHING) -> Counter[Sort]:
    """The matching rows, counted by kind, status and flags."""

    @searching()
    def packed_sorts(piece: Query) -> list[int]:
        source, parameters = piece.sql()
        sql = f"SELECT json_group_array(st.flags * 256 + st.status * 16 + st.kind) {source}"
        return msgspec.json.decode(review.scalar(sql, *parameters))

    # Counting packed numbers in Python is several times faster than SQLite's sorting GROUP BY.
    packed: Counter[int] = Counter()
    for codes in _by_slices(review, query, "id", packed_sorts):
        packed.update(codes)
    return Counter(
        {
            Sort(KINDS[code & 15], Status(code >> 4 & 15), Flag(code >> 8)): count
            for code, count in packed.items()
        }
    )


class TableProgress(NamedTuple):
    id: int
    name: str
    done: int
    total: int


def table_progress(review: Review, since: int = -1) -> list[TableProgress]:
    """For each table with a row that changed after the clock read `since`.

    An undecided row that the catalog already has is no work, and counts on neither side.
    """
    since = -1 if (review.recall("all tables") or 0) > since else since
    done = ", ".join(f"{status:d}" for status in (*APPROVED, Status.REJECTED))
    sql = f"""
        SELECT st.table_id, (SELECT name FROM tables WHERE id = st.table_id),
            sum(st.status IN ({done})), sum(st.status IN ({done}) OR {IS_WORK})
        FROM states st
        WHERE st.table_id IN (SELECT id FROM tables WHERE stamp > ?)
        GROUP BY st.table_id
    """
    return [TableProgress(*record) for record in review.db.execute(sql, (since,))]


def domains_in_use(review: Review) -> dict[str, list[str]]:
    """The domains that the review's rows name, each with its subdomains."""
    source, parameters = EVERYTHING.where("st.kind = ?", KIND_CODES["domain"]).sql(joined=True)
    domains: dict[str, list[str]] = {}
    for (stored,) in review.db.execute(f"SELECT DISTINCT {VALUE} {source} ORDER BY 1", parameters):
        domain, *subdomains = msgspec.json.decode(stored).values()
        if domain:
            domains.setdefault(domain, []).extend(filter(None, subdomains))
    return domains


def first_among(
    review: Review, ids: Sequence[int], condition: str, *parameters: object
) -> int | None:
    """The place in `ids` of the first row that meets a condition on `st`."""
    start, size = 0, 256
    while start < len(ids):
        sql = f"""SELECT j.key FROM json_each(?) j CROSS JOIN states st ON st.id = j.value
            WHERE {condition} LIMIT 1"""
        found = review.scalar(sql, to_json(list(ids[start : start + size])), *parameters)
        if found is not None:
            return start + found
        start, size = start + size, min(size * 4, _ROWS_PER_SLICE)
    return None
