"""Who stands behind an accepted row, and how many different people that is."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple


class Identity(NamedTuple):
    """Whom a workspace says is signed in."""

    name: str
    workspace: str


class Approval(NamedTuple):
    """An accept or an approval. `who` is only a label, and never counts."""

    who: str
    at: str
    reason: str | None
    account: str | None
    uid: int | None
    identity: str | None
    workspace: str | None

    @property
    def person(self) -> str:
        return self.identity or self.account or "an unknown account"

    def as_json(self) -> dict[str, Any]:
        return {"person": self.person, **self._asdict()}


def count_people(
    approvals: Iterable[Approval], workspace: str | None, used: Mapping[int, set[str]]
) -> int:
    """Where two approvals could be one person's, they are.

    Only `workspace` is believed about who is signed in, since anybody can set up another.
    `used` gives the identities that each uid has ever had in this review.
    """
    names: set[str] = set()
    uids: set[int] = set()
    for each in approvals:
        if each.identity and workspace in (None, each.workspace):
            names.add(each.identity.casefold())
        elif each.uid is not None:
            uids.add(each.uid)
    people = len(names)
    for uid in sorted(uids):
        aliases = used.get(uid, set())
        people += names.isdisjoint(aliases)
        names |= aliases
    return people
