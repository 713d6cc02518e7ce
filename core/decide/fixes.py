"""Mending a row where there is one obvious way to."""

from typing import NamedTuple

from ..changes.tags import DOUBTFUL_IN_KEY, FORBIDDEN_IN_KEY, tag_caution, tag_problem
from ..checks.leak import without_leaks
from ..checks.weak import CUT_OFF, weakness, whole_sentences
from ..errors import LakevetError
from ..model.flags import BLOCKING, Flag, Status
from ..model.suggestion import Proposal, Tags, Value
from ..review.assess import judge_edit
from ..review.file import Review
from ..review.log import Action
from ..review.revise import revise
from ..review.rows import Row
from .verdicts import APPLIED, CHANGED

REFERENCE_TAG = "fk_references"


class Fix(NamedTuple):
    label: str
    value: Value


def obvious_fix(row: Row) -> Fix | None:
    if row.status is Status.APPLIED or Flag.MISSING in row.flags:
        return None
    if Flag.LEAK in row.flags and (text := without_leaks(row.value, row.column)):
        return Fix("remove the value", text)
    if Flag.MISMATCH in row.flags:
        return Fix("take the ddl's value", row.ddl_value)
    cut_off = row.kind == "comment" and weakness(row.table, row.column, row.value) == CUT_OFF
    if cut_off and (text := whole_sentences(row.value)):
        return Fix("keep the whole sentences", text)
    if Flag.INVALID in row.flags and row.kind in ("pii", "domain", "tag"):
        tags = _allowed_spelling(row.value)
        if tags != row.value and len(tags) == len(row.value):
            return Fix("respell the tag", tags)
    return None


def _allowed_spelling(tags: Tags) -> Tags:
    """Tags that are refused for their spelling get one that every workspace takes."""
    if not any(value is not None and tag_problem(key, value) for key, value in tags.items()):
        return tags
    underscores = str.maketrans(dict.fromkeys(FORBIDDEN_IN_KEY + DOUBTFUL_IN_KEY, "_"))
    respelled: Tags = {}
    for key, value in tags.items():
        if value is not None and (tag_problem(key, "") or tag_caution(key)):
            key = key.strip().translate(underscores)
        respelled[key] = value and value.strip()
    return respelled


def record_as_tag(review: Review, key: Row, who: str) -> int:
    """Reject a foreign key and accept `fk_references` tags that say the same, as one action.

    Returns how many of the tags wait as pending instead, because they would replace something.
    """
    if key.kind != "fk":
        raise LakevetError("Only a foreign key can be turned into a tag.")
    waiting = 0
    action = Action(review, who, "edit", f"recorded as the tag {REFERENCE_TAG}")
    with revise(action) as revision, revision.table(key.table_id) as table:
        current = table.by_id[key.id]
        if current.stamp > key.stamp or current.status is Status.APPLIED:
            raise LakevetError(f"Row {key.id} {CHANGED if current.stamp > key.stamp else APPLIED}.")
        for column, target in zip(key.value["columns"], key.value["ref_columns"], strict=False):
            tags = {REFERENCE_TAG: f"{key.value['ref_table']}.{target}"}
            row = table.derive(Proposal("tag", key.table, column, tags), "lakevet key as tag")
            flags, reason = judge_edit(table, row, row.value)
            if flags & BLOCKING:
                raise LakevetError(f"It cannot be a tag either: {reason}")
            if flags & (Flag.OVERWRITES | Flag.REVISIT):
                table.move(row, Status.PENDING)
                waiting += 1
            elif row.status is not Status.APPLIED:
                table.decide(row, Status.ACCEPTED)
        table.decide(current, Status.REJECTED)
    return waiting
