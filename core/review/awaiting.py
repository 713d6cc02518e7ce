"""Which accepted rows fall short of a policy, worked out from the log and not from the flag."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from ..display import counted
from ..errors import LakevetError
from ..kinds import KINDS
from ..model.approval import Approval, count_people
from ..model.flags import Flag
from ..settings.policy import Requirement
from ..warehouse.address import Address
from .approvals import APPROVERS, approvals_by, identities_used, policy_in_force
from .file import Review, among
from .patterns import searching
from .query import EVERYTHING, STATES, Query, parse_query
from .team import ASSIGNED

_DECIDED = "FROM transitions WHERE action = st.decision AND id = st.id"
_ROW_REASON = f"(SELECT trim(reason) != '' {_DECIDED})"


class Shortfall(NamedTuple):
    """What a row still needs."""

    people: int
    reason: bool
    approvals: tuple[Approval, ...]

    def sentence(self) -> str:
        more = counted(self.people, "more approval" if self.approvals else "approval")
        needs = [more] * bool(self.people) + ["a reason"] * self.reason
        return f"The policy asks for {' and '.join(needs)}."


@cache
def rows_named(requirement: Requirement) -> Query:
    """A flag counts if the row has it, had it when accepted, or may get it once it is read."""
    try:
        query = parse_query(requirement.query)
    except LakevetError as error:
        raise LakevetError(f"The policy's query {requirement.query!r}: {error}") from error
    for sql, _ in query.clauses:
        if ASSIGNED in sql or STATES["question"] in sql:
            raise LakevetError(
                f"The policy's query {requirement.query!r} cannot use owner: or is:question, "
                "which one person can change. Name the tables."
            )
        if re.search(r"\bst\.status\b", sql) or STATES["awaiting"] in sql:
            raise LakevetError(
                f"The policy's query {requirement.query!r} cannot use status:, is:new or "
                "is:awaiting, which accepting changes. A policy is about accepted rows already."
            )
    sql, parameters = query.with_superseded().condition()
    if "st.flags" not in sql:
        return query
    views = ("st.flags", f"coalesce((SELECT flags {_DECIDED}), st.flags)", _flags_once_read())
    either = " OR ".join(f"({sql.replace('st.flags', view)})" for view in views)
    return EVERYTHING.where(either, *parameters * len(views))


def _flags_once_read() -> str:
    texts = among(kind.code for kind in KINDS.values() if kind.is_text)
    keys = among(kind.code for kind in KINDS.values() if kind.is_tested and not kind.on_columns)
    return f"""(st.flags | iif(st.flags & {Flag.UNREAD:d}, {Flag.OVERWRITES:d} | CASE
        WHEN st.kind IN {texts} THEN 0 WHEN st.kind IN {keys} THEN {Flag.NOT_NULL:d}
        ELSE {Flag.LOWERS:d} END, 0))"""


class Headcount:
    """Counts people as this review knows them."""

    def __init__(self, review: Review, also: Approval | None = None) -> None:
        self._workspace, self._used = workspace_of(review), identities_used(review)
        if also and also.identity and also.uid is not None:
            self._used.setdefault(also.uid, set()).add(also.identity.casefold())

    def __call__(self, *approvals: Approval) -> int:
        return count_people(approvals, self._workspace, self._used)


def workspace_of(review: Review) -> str | None:
    address = review.recall("address", Address)
    return address and address.label


def shortfalls(review: Review, policy: list[Requirement], rows: Query) -> dict[int, Shortfall]:
    """By id, those of `rows` that the policy would not let through."""
    if not policy:
        return {}
    headcount = Headcount(review)

    @cache
    def judge(
        asked: int, decision: int, approvers: str | None, explained: bool
    ) -> Shortfall | None:
        applying = [each for bit, each in enumerate(policy) if asked >> bit & 1]
        approvals = approvals_by(review, decision, approvers)
        given = review.scalar("SELECT reason FROM actions WHERE id = ?", decision)
        reasons = (given, *(each.reason for each in approvals))
        explained = explained or any(text and text.strip() for text in reasons)
        wanted = max(each.approvals for each in applying)
        people = max(0, wanted - headcount(*approvals))
        reason = not explained and any(each.reason == "required" for each in applying)
        return Shortfall(people, reason, tuple(approvals)) if people or reason else None

    asked, facts = defaultdict(int), {}
    for bit, requirement in enumerate(policy):
        for id_, *fact in _matching(review, requirement, rows):
            asked[id_] |= 1 << bit
            facts[id_] = fact
    return {id_: found for id_, bits in asked.items() if (found := judge(bits, *facts[id_]))}


def _matching(
    review: Review, requirement: Requirement, rows: Query
) -> Iterator[tuple[int, int, str | None, bool]]:
    sql, parameters = rows_named(requirement).condition()
    source, parameters = rows.where(sql, *parameters).sql()
    with searching():
        sql = f"SELECT st.id, st.decision, {APPROVERS}, {_ROW_REASON} {source}"
        return iter(review.db.execute(sql, parameters).fetchall())


def unmet(review: Review, ids: Collection[int]) -> dict[int, Shortfall]:
    """Those of these rows that fall short of the policy in force."""
    policy = policy_in_force(review) if ids else None
    return shortfalls(review, policy, EVERYTHING.only(ids)) if policy else {}
