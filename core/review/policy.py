"""Keeping the policy on record, and the flag `awaiting` true to it at every commit.

Temporary triggers note each row that a transaction touches, so no way of accepting a row can
forget the flag. A review that never had a policy has no triggers.
"""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

import msgspec

from ..display import counted, visible
from ..model.flags import WRITABLE, Flag
from ..settings.policy import Requirement, not_covered
from .approvals import POLICY_KEY, policy_in_force
from .awaiting import rows_named, shortfalls, workspace_of
from .file import Review, among, to_json
from .log import SYSTEM, Action
from .query import EVERYTHING

_AWAITING = Flag.AWAITING.value
_MATTERS = f"{{0}}status IN {among(WRITABLE)} OR {{0}}flags & {_AWAITING}"
_NOTE = "BEGIN INSERT INTO touched VALUES ({}.id); END"
_WATCHING = (
    "TABLE IF NOT EXISTS touched (id INTEGER)",
    *(
        f"TRIGGER IF NOT EXISTS state_{event} AFTER {event} ON states"
        f" WHEN {_MATTERS.format('new.')} {_NOTE.format('new')}"
        for event in ("insert", "update")
    ),
    *(
        f"TRIGGER IF NOT EXISTS {table}_{event} AFTER {event} ON {table} {_NOTE.format(row)}"
        for table in ("approvals", "findings")
        for event, row in (("insert", "new"), ("update", "new"), ("delete", "old"))
    ),
)


def guard(review: Review) -> None:
    """From now on, each transaction keeps the flag, and holds to at least these settings."""
    for requirement in review.settings.policy:
        rows_named(requirement)  # refuses a query that is not valid
    review.guard = partial(_guarded, review)


def follow_policy(review: Review, who: str) -> None:
    """Put the settings' policy in force. Only this, as a review is opened, can weaken one."""
    guard(review)
    policy = review.settings.policy
    if (policy_in_force(review) or []) == policy:
        return
    review.guard = nullcontext  # it would first log a policy of the old and the new together
    try:
        with review.writable(), review.transaction(), _watching(review):
            dropped = _adopt(review, policy, who)
    finally:
        guard(review)
    if dropped:
        logging.getLogger(__name__).warning(
            "These settings weaken the review's policy, which asked for %s. That is on record.",
            visible("; ".join(map(str, dropped))),
        )


def restore_policy(review: Review) -> None:
    """Before approved rows are read: another process may have weakened the policy since."""
    if _lapsed(review) and not review.db.in_transaction:
        with review.writable(), review.transaction():
            pass


def _lapsed(review: Review) -> list[Requirement]:
    own = review.settings.policy
    return own and not_covered(own, policy_in_force(review) or [])


@contextmanager
def _guarded(review: Review) -> Iterator[None]:
    if policy_in_force(review) is None and not review.settings.policy:
        yield
        return
    with _watching(review):
        if lapsed := _lapsed(review):
            kept = not_covered(policy_in_force(review) or [], lapsed)
            _adopt(review, [*kept, *lapsed], SYSTEM)
        yield


@contextmanager
def _watching(review: Review) -> Iterator[None]:
    for definition in _WATCHING:
        review.db.execute(f"CREATE TEMP {definition}")
    before = _who_is_who(review)
    yield
    if _who_is_who(review) != before:
        _touch_all(review)
    flag_awaiting(review)


def _who_is_who(review: Review) -> tuple[str | None, int]:
    """When this changes, approvals given earlier may count differently."""
    sql = "SELECT count(*) FROM (SELECT DISTINCT uid, identity FROM actions WHERE identity NOTNULL)"
    return workspace_of(review), review.scalar(sql)


def _adopt(review: Review, policy: list[Requirement], who: str) -> list[Requirement]:
    """Gives what the policy no longer asks for."""
    if (old := policy_in_force(review) or []) == policy:
        return []
    dropped = not_covered(old, policy)
    detail = {"policy": policy, "weakened": dropped}
    _ = Action(review, who, "policy", detail=detail).id
    # Not by `remember`, which keeps a read-only review's private copy as it is.
    review.db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (POLICY_KEY, to_json(policy)))
    _touch_all(review)
    return dropped


def _touch_all(review: Review) -> None:
    review.db.execute(f"INSERT INTO touched SELECT id FROM states WHERE {_MATTERS.format('')}")


def flag_awaiting(review: Review) -> None:
    """Bring the flag up to date on the rows touched so far in this transaction."""
    db, touched = review.db, "st.id IN (SELECT id FROM touched)"
    if not review.scalar("SELECT 1 FROM touched LIMIT 1"):
        return
    rows = EVERYTHING.where(touched).having_status(*WRITABLE)
    short = shortfalls(review, policy_in_force(review) or [], rows)
    sql = f"SELECT id FROM states st WHERE {touched} AND flags & {_AWAITING}"
    if wrong := short.keys() ^ {id_ for (id_,) in db.execute(sql)}:
        listed, values = "id IN (SELECT value FROM json_each(?))", (review.clock(), to_json(wrong))
        flipped = f"(flags | {_AWAITING}) - (flags & {_AWAITING})"
        db.execute(f"UPDATE states SET flags = {flipped}, stamp = ? WHERE {listed}", values)
        objects = f"SELECT object_id FROM states WHERE {listed}"
        db.execute(f"UPDATE objects SET stamp = ? WHERE id IN ({objects})", values)
    db.execute("DELETE FROM touched")


def left_awaiting(action: Action) -> int:
    """How many of the rows that an action decided are awaiting."""
    review = action.review
    if not action.is_written or not policy_in_force(review):
        return 0
    if review.db.in_transaction:
        flag_awaiting(review)
    sql = f"""SELECT count(*) FROM transitions t CROSS JOIN states st ON st.id = t.id
        WHERE t.action = ? AND st.decision = t.action AND st.flags & {_AWAITING}"""
    return review.scalar(sql, action.id)


def weakenings(review: Review, planned: Collection[int] | None = None) -> list[str]:
    """A sentence for each thing that the review's policy once asked for, and now does not."""
    if (policy := policy_in_force(review)) is None:
        return []
    sql = """SELECT at, who, account, json_extract(detail, '$.weakened') FROM actions
        WHERE kind = 'policy' ORDER BY id"""
    lost: dict[Requirement, str] = {}
    for at, who, account, dropped in review.db.execute(sql).fetchall():
        by = who if account in (None, who) else f"{who} (account {account})"
        for each in not_covered(msgspec.json.decode(dropped, type=list[Requirement]), policy):
            lost[each] = f"The policy was weakened by {by} on {at[:10]}: it asked for {each}."
    if planned:
        for each in lost:
            short = shortfalls(review, [each], EVERYTHING.only(planned))
            lost[each] += f" It would hold back {counted(len(short), 'row')} of this plan."
    return list(lost.values())
