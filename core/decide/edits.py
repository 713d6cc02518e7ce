"""Giving many rows new values at once, which accepts them: counted first, like any bulk accept."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from ..errors import LakevetError
from ..kinds import KINDS
from ..model.flags import APPROVED, NO_FLAGS, Flag, Status, flag_names
from ..model.row import Row
from ..model.suggestion import Value
from ..progress import Progress, silent
from ..review.assess import judge_edit
from ..review.file import Review
from ..review.intake import await_imports
from ..review.log import Action, consequence
from ..review.object_rows import ObjectRows
from ..review.patterns import substitute
from ..review.query import Query
from ..review.select import Sort, select_rows
from .bulk import Batch
from .outcome import Outcome
from .verdicts import Verdict, decide_rows


@dataclass(frozen=True)
class EditBatch(Batch):
    """A batch of edits. Its counts have the flags that the rows would have after the edit."""

    values: dict[int, Value]
    flags: dict[int, Flag]
    description: str
    unchanged: int
    """How many of the rows are accepted with their new value already."""
    amends: bool = False
    """Whether it takes the applied rows that its query names."""

    def forecast(self, allow: Flag = NO_FLAGS) -> Outcome:
        outcome = super().forecast(allow)
        outcome.not_eligible += self.unchanged
        return outcome

    def held(self, flags: Flag) -> list[int]:
        return [id_ for id_, after in self.flags.items() if after & flags]

    @property
    def eligible(self) -> frozenset[Status]:
        return editable(self.query, self.amends)

    def carry_out(
        self,
        review: Review,
        who: str,
        allow: Flag = NO_FLAGS,
        reason: str | None = None,
        progress: Progress = silent,
    ) -> Outcome:
        detail = {"query": self.query.text, "change": self.description, "allow": flag_names(allow)}
        verdicts = (
            Verdict(id_, Status.ACCEPTED, value, self.as_of, amends=self.amends)
            for id_, value in self.values.items()
        )
        return decide_rows(Action(review, who, "edit", reason, detail), verdicts, allow, progress)


def editable(query: Query, amends: bool) -> frozenset[Status]:
    named = query.statuses or frozenset({Status.PENDING})
    return named if amends else named - {Status.APPLIED}


def count_edits(
    review: Review,
    query: Query,
    new_value: Callable[[Row], Value],
    description: str,
    progress: Progress = silent,
    *,
    amends: bool = False,
) -> EditBatch:
    """Work out and count the edits. `new_value` gives None for a row to be left out."""
    await_imports(review, progress)
    counts: Counter[Sort] = Counter()
    values: dict[int, Value] = {}
    flags: dict[int, Flag] = {}
    unchanged = 0
    with review.consistent():
        matching = select_rows(review, query.having_status(*editable(query, amends)))
        for object_id, group in groupby(matching, attrgetter("object_id")):
            progress("Working out the edits", len(values), None)
            edited = {row.id: value for row in group if (value := new_value(row)) is not None}
            if not edited:
                continue
            rows = ObjectRows(review, object_id, consequence(review))
            for id_, value in edited.items():
                row = rows.by_id[id_]
                values[id_] = KINDS[row.kind].normalise(value)
                flags[id_] = judge_edit(rows, row, values[id_]).flags
                if row.status in APPROVED and values[id_] == row.value:
                    unchanged += 1
                else:
                    counts[Sort(row.kind, row.status, flags[id_])] += 1
        counted = (query, Status.ACCEPTED, review.clock(), counts)
        return EditBatch(*counted, values, flags, description, unchanged, amends)


def count_replacements(
    review: Review,
    query: Query,
    find: str,
    replacement: str,
    *,
    regex: bool = False,
    progress: Progress = silent,
) -> EditBatch:
    """Find and replace in the matching comments. Case counts."""
    if not find:
        raise LakevetError("Give the text to find.")
    comments = query.of_kinds(*(name for name, kind in KINDS.items() if kind.is_text))
    try:
        if regex:
            re.sub(find, replacement, "")
    except (re.error, IndexError, RecursionError, OverflowError) as error:
        raise LakevetError(f"The expression or its replacement is not valid: {error}.") from error

    def replaced(row: Row) -> str | None:
        old = row.value
        text = substitute(find, replacement, old) if regex else old.replace(find, replacement)
        return None if text == old else text

    candidates = comments if regex else comments.containing(find)
    return count_edits(review, candidates, replaced, f"{find!r} to {replacement!r}", progress)
