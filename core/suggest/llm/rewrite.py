"""One comment, reworded as the reviewer asks."""

import re
from typing import Any

from ...errors import LakevetError
from ...model.live import ColumnState, ObjectState
from ...model.row import Row
from ...model.target import Target
from ...progress import Progress, silent
from ...review.snapshots import known_state
from ...workbench import Workbench
from .asker import Asker
from .endpoint import find_endpoint, writing_model
from .facts import screen_for
from .question import TEXT, Question, plain_text
from .site import site_knowledge
from .values import hide_values

MAX_INSTRUCTION_LENGTH = 1_000
MAX_TEXT_LENGTH = 8_000
_PLACEHOLDER = re.compile(r"\[value \d+\]")
_TASK = """\
You edit comments in a data catalog. Rewrite "comment" as the reviewer asks, and keep its facts \
unless asked to change them. A placeholder such as [value 1] stands for hidden text: copy it \
exactly, or leave it out.
The reviewer asks: """


def rewrite(
    bench: Workbench,
    row: Row,
    instruction: str,
    model: str | None = None,
    progress: Progress = silent,
) -> str:
    """The new text, for the reviewer to confirm; nothing is stored. `progress` can cancel."""
    instruction = " ".join(instruction.split())
    if row.kind != "comment":
        raise LakevetError("Only a comment can be rewritten.")
    if not 0 < len(instruction) <= MAX_INSTRUCTION_LENGTH:
        raise LakevetError(
            f'Say how to rewrite it, such as "shorter", in up to {MAX_INSTRUCTION_LENGTH:,} '
            "characters."
        )
    if len(row.value) > MAX_TEXT_LENGTH:
        raise LakevetError(f"A comment of over {MAX_TEXT_LENGTH:,} characters is not rewritten.")
    endpoint = find_endpoint(bench, writing_model(bench, model))
    question = _question(bench, row, instruction)
    with Asker(endpoint, bench.settings.model) as asker:
        [outcome] = asker.ask_all([question], "Rewriting", progress)
    if outcome.problem:
        raise LakevetError(outcome.problem)
    return outcome.answers[question.names[0]].value


def _question(bench: Workbench, row: Row, instruction: str) -> Question:
    """What may be a value or a person stays here, and is put back into the reply."""
    hidden: dict[str, str] = {}

    def placeholder(value: str) -> str:
        key = f"[value {len(hidden) + 1}]"
        hidden[key] = value
        return key

    def read(answer: dict[str, Any]) -> str | None:
        text = plain_text(answer.get("comment"), 2 * MAX_TEXT_LENGTH)
        if not text or not hidden.keys() >= set(_PLACEHOLDER.findall(text)):
            return None
        return _PLACEHOLDER.sub(lambda found: hidden[found[0]], text)

    state = known_state(bench.review, Target(row.target.name))
    if not isinstance(state, ObjectState):
        state = ObjectState(row.target.name, columns={"": ColumnState(row.target.column or "", "")})
    facts: dict[str, Any] = {"table": row.target.name}
    if row.target.column is not None:
        facts["column"] = row.target.column
    screen = screen_for(state, bench.settings)
    facts["comment"] = hide_values(row.value, row.target.column, state.columns, placeholder, screen)
    if hidden and not any(map(str.isalpha, _PLACEHOLDER.sub("", facts["comment"]))):
        raise LakevetError(
            "This comment may name a person or give a value, so it is not sent to a model. "
            "Edit it by hand."
        )
    facts |= site_knowledge(bench.settings.model, row.target.name, [row.target.column or ""])
    name = row.target.column or row.target.name
    return Question(_TASK + instruction, [name], lambda _: facts, {"comment": TEXT}, read)
