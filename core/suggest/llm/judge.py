"""A model's opinion on the foreign keys that the evidence leaves open."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import msgspec

from ...errors import LakevetError
from ...progress import Progress, silent
from ...workbench import Workbench
from ..options import SuggestOptions
from .asker import Asker
from .close_call import CloseCall, Opinion
from .endpoint import classifying_model, find_endpoint, is_served
from .facts import MAX_OTHER_COLUMNS, shown_type
from .memory import digest
from .question import TEXT, Question
from .site import site_knowledge

_NAME = "foreign_key"
_VERDICTS = {"yes": True, "no": False}
_TASK = """\
You review a possible foreign key in a data catalog: do "columns" of "table" refer to \
"ref_columns" of "ref_table"? Of the "distinct" values sampled in the child, the parent has \
"found". Small integers fit any id column, so judge by what the names mean. The "verdict" is \
"yes" or "no"."""


def has_model(bench: Workbench, options: SuggestOptions) -> bool:
    """Asks nobody. A model named for this run counts even with no server, so that is reported."""
    named_now = options.model or options.fast_model
    return bool(named_now or (classifying_model(bench) and is_served(bench)))


def judge_keys(
    bench: Workbench,
    options: SuggestOptions,
    calls: Sequence[CloseCall],
    progress: Progress = silent,
) -> list[Opinion | None]:
    """In order; None where there was no usable answer. Raises if the model cannot be used.

    Verdicts are kept in the review, so a rerun asks only about new calls.
    """
    if options.dry_run or not calls:
        return [None] * len(calls)
    endpoint = find_endpoint(bench, classifying_model(bench, options.model, options.fast_model))
    review = bench.review
    keys = [f"verdict {_identity(bench, endpoint.model, call)}" for call in calls]
    verdicts = [None if options.force else review.recall(key, Opinion) for key in keys]
    if unjudged := [place for place, verdict in enumerate(verdicts) if verdict is None]:
        questions = [_question(bench, calls[place]) for place in unjudged]
        with Asker(endpoint, bench.settings.model, options.jobs) as asker:
            outcomes = asker.ask_all(questions, "Judging close calls", progress)
            for place, outcome in zip(unjudged, outcomes, strict=True):
                if outcome.fatal:
                    raise LakevetError(outcome.problem)
                if answer := outcome.answers.get(_NAME):
                    verdicts[place] = Opinion(answer.value, answer.reason or "No reason given.")
                    review.remember(keys[place], verdicts[place])
    return verdicts


def _identity(bench: Workbench, model: str, call: CloseCall) -> str:
    """Without the counts, which change with every load."""
    uncounted = msgspec.structs.replace(call, distinct=0, found=0, parent_rows=0, confidence=0)
    return digest(model, uncounted, _knowledge(bench, call))


def _question(bench: Workbench, call: CloseCall) -> Question:
    facts = msgspec.structs.asdict(call) | _knowledge(bench, call)
    del facts["confidence"]  # a second opinion should not start from the first
    for side in ("table_columns", "ref_table_columns"):
        shown = islice(facts[side].items(), MAX_OTHER_COLUMNS)
        facts[side] = {name: shown_type(type_) for name, type_ in shown}
    return Question(_TASK, [_NAME], lambda _: facts, {"verdict": TEXT}, _read)


def _knowledge(bench: Workbench, call: CloseCall) -> dict[str, Any]:
    names = [*call.columns, call.ref_table, *call.ref_columns]
    return site_knowledge(bench.settings.model, call.table, names)


def _read(answer: dict[str, Any]) -> bool | None:
    return _VERDICTS.get(str(answer.get("verdict")).strip().lower())
