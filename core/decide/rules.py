"""The decisions that a site makes the same way every time, from its settings."""

from collections.abc import Sequence
from contextlib import suppress

from ..errors import LakevetError
from ..model.flags import Status, allowed_flags
from ..progress import Progress, silent
from ..review.file import Review
from ..review.intake import await_imports
from ..review.query import parse_query
from ..settings import Rule
from .bulk import count_now
from .outcome import Outcome


def run_rules(
    review: Review,
    rules: Sequence[Rule],
    who: str,
    *,
    dry_run: bool = False,
    progress: Progress = silent,
) -> list[Outcome]:
    """Run the rules in order, each as an action of its own; none if one is not valid."""
    parsed = []
    for number, rule in enumerate(rules, 1):
        try:
            parsed.append((parse_query(rule.query), allowed_flags(rule.allow)))
        except LakevetError as error:
            raise LakevetError(f"Rule {number}: {error}") from error
    await_imports(review, progress)
    outcomes = []
    # A dry run is the real one rolled back, so that each rule sees what those before it took.
    with suppress(_Rehearsed), review.transaction():
        for rule, (query, allow) in zip(rules, parsed, strict=True):
            status = Status.ACCEPTED if rule.decision == "accept" else Status.REJECTED
            batch = count_now(review, query, status)
            outcomes.append(batch.carry_out(review, who, allow, rule.reason, progress))
        if dry_run:
            raise _Rehearsed
    return outcomes


class _Rehearsed(Exception):
    pass
