"""A plan, and how it is told: in sentences, as a script and as JSON."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..display import counted, visible
from ..errors import LakevetError
from ..kinds import KINDS
from ..model.flags import HELD, Flag
from ..model.target import TABLE
from ..model.write import Request
from ..review.file import Review
from ..review.query import Query
from .outline import Outline, evidence_in
from .spool import Statements
from .summary import markdown, summary

_COUNTED = {
    Flag.OVERWRITES: "Overwrites a value in the catalog",
    Flag.LOWERS: "Lowers sensitivity",
    Flag.NOT_NULL: "Needs SET NOT NULL, which is enforced on future writes",
    Flag.UNREAD: "Not compared with the catalog yet",
}
CALLED_OUT = tuple(dict.fromkeys([*_COUNTED, *HELD]))
"""The flags whose rows a plan keeps track of. A held one makes a change risky."""
# In Spark a backslash carries a comment over the line's end, and ${x} is substituted even there.
# Tools that cut scripts at semicolons do not all know comments.
_INERT = str.maketrans({"\\": "∖", "$": "＄", ";": ","})
_ids = partial(array, "I")


def remark(text: str) -> str:
    """One `--` line, which no text can break out of."""
    return f"-- {visible(text).translate(_INERT)}"


def script_lines(remarks: Iterable[str], requests: Iterable[Request]) -> Iterator[str]:
    yield from map(remark, remarks)
    for each in requests:
        yield (
            f"{each};" if isinstance(each, str) else remark(f"Not SQL, so only apply does: {each}")
        )


class Waiting(NamedTuple):
    """An accepted row that cannot be written yet."""

    id: int
    name: str
    why: str
    object_id: int

    def sentence(self) -> str:
        return f"Row {self.id}, {self.name}, waits: {self.why}"


@dataclass
class Plan:
    query: Query
    review: Path
    """The review whose rows these are."""
    statements: Statements = field(default_factory=Statements)
    kinds: Counter[str] = field(default_factory=Counter)
    """The rows that need a statement."""
    untested: Counter[str] = field(default_factory=Counter)
    """Those among them that have a test against the data, which `check` has not run."""
    same: int = 0
    """Rows whose value the catalog holds already; a run only confirms them."""
    stale: int = 0
    """Rows that match the query but must be decided again."""
    unconfirmed: int = 0
    """Objects where an earlier run left a write unconfirmed, which any apply looks into."""
    waiting: list[Waiting] = field(default_factory=list)
    flagged: dict[Flag, array] = field(default_factory=lambda: {f: _ids() for f in CALLED_OUT})
    """The ids of the rows with each flag that is called out."""
    cautions: dict[str, None] = field(default_factory=dict)
    objects: dict[int, str] = field(default_factory=dict)
    """By id, the type of each object that has statements."""
    members: array = field(default_factory=_ids)
    """Object id, row id and decision, three numbers for each row that a run would take on."""

    @property
    def digest(self) -> str:
        return self.statements.digest

    @property
    def has_work(self) -> bool:
        return bool(self.members or self.unconfirmed)

    @property
    def is_whole(self) -> bool:
        """Whether it leaves out no accepted row that its query matches."""
        return not (self.waiting or self.stale)

    @property
    def exit_code(self) -> int:
        """3 with something to write; else 1 if a row waits or is stale; else 0."""
        return 3 if self.statements else 0 if self.is_whole else 1

    def headline(self) -> str:
        same = f" Already in the catalog: {counted(self.same, 'row')}." if self.same else ""
        if not self.statements:
            return f"Nothing to write.{same}"
        kinds = ", ".join(f"{self.kinds[kind]:,} {kind}" for kind in KINDS if self.kinds[kind])
        types = Counter(self.objects.values())
        *others, last = (
            counted(count, type_.replace("_", " ")) for type_, count in sorted(types.items())
        )
        objects = f"{', '.join(others)} and {last}" if others else last
        return (
            f"{counted(len(self.statements), 'statement')} on {objects}, "
            f"for {counted(self.kinds.total(), 'row')}: {kinds}.{same}"
        )

    def callouts(self) -> list[str]:
        """What a person should know before saying yes."""
        counts = {label: len(self.flagged[flag]) for flag, label in _COUNTED.items()}
        counts["Waiting, so left out"] = len(self.waiting)
        counts["Stale, so left out until decided again"] = self.stale
        lines = [f"{label}: {counted(count, 'row')}." for label, count in counts.items() if count]
        lines += [*self.untested_callout(), *self.cautions]
        if self.unconfirmed:
            lines.append(f"An earlier run left {counted(self.unconfirmed, 'table')} to read back.")
        return lines

    def untested_callout(self) -> list[str]:
        rows = ", ".join(counted(n, KINDS[kind].noun) for kind, n in sorted(self.untested.items()))
        return [f"Untested against the data: {rows}. An apply tests each first."] if rows else []

    def require_checked(self) -> None:
        """A script cannot compare with the catalog as it runs, so that must have been done."""
        if unread := self.flagged[Flag.UNREAD]:
            raise LakevetError(
                f"The live state of {counted(len(unread), 'accepted row')} has not been "
                "read, so a script could overwrite values unseen. Run `lakevet refresh`, or add "
                "--unchecked."
            )

    def script(self, *, unchecked: bool = False) -> Iterator[str]:
        if not unchecked:
            self.require_checked()
        waits = (each.sentence() for each in self.waiting)
        remarks = [f"lakevet plan, digest {self.digest}", self.headline(), *self.callouts(), *waits]
        return script_lines(remarks, (each.request for each in self.statements))

    def rollback_script(self, *, unchecked: bool = False) -> Iterator[str]:
        if not unchecked:
            self.require_checked()
        remarks = [f"Takes back the lakevet plan with digest {self.digest}"]
        if self.flagged[Flag.UNREAD]:
            remarks.append("Where live state was not read, it is taken to have been empty.")
        inverses = (request for each in reversed(self.statements) for request in each.inverse)
        return script_lines(remarks, inverses)

    def outline(self, review: Review) -> Outline:
        """`review` supplies the evidence, and must stay open while the outline is read."""
        risky = {flag: ids for flag, ids in self.flagged.items() if flag & HELD}
        told = self.headline(), self.callouts(), self.waiting
        return Outline(self.statements, *told, risky, evidence_in(review))

    def summary(self, width: int = 120) -> list[str]:
        """The lines that `apply` shows before it asks."""
        with closing(Review(self.review)) as review:
            return summary(self.outline(review), width, "`lakevet plan` prints all of it.")

    def markdown(self, *, unchecked: bool = False) -> str:
        """A summary for a pull request."""
        if not unchecked:
            self.require_checked()
        with closing(Review(self.review)) as review:
            return markdown(self.outline(review), self.digest, self.query.text)

    def as_json(self) -> dict[str, Any]:
        return {
            "digest": self.digest,
            "statements": len(self.statements),
            "tables": sum(type_ == TABLE for type_ in self.objects.values()),
            "objects": len(self.objects),
            "kinds": dict(self.kinds),
            "same": self.same,
            "stale": self.stale,
            **{(flag.name or "").lower(): len(self.flagged[flag]) for flag in _COUNTED},
            "untested": dict(self.untested),
            "waiting": [{"id": w.id, "name": w.name, "why": w.why} for w in self.waiting],
        }
