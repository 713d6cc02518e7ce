"""What an owner meant by a line: telling their changes from those of their spreadsheet."""

import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from ...errors import LakevetError
from ...model.flags import Status
from ...model.row import Row
from ...model.suggestion import Value
from ...model.target import Target
from ...settings import Settings
from ...sheet import cells
from ...sheet.lines import target_cells
from ...sheet.values import read_value, value_text
from ..readers.cells import Retyped, is_formula_error
from ..readers.layouts.base import comment_text
from .returned import Answer

_DECISIONS = {
    **dict.fromkeys(
        ("accept", "accepted", "approve", "approved", "yes", "y", "ok"), Status.ACCEPTED
    ),
    **dict.fromkeys(("reject", "rejected", "no", "n"), Status.REJECTED),
    **dict.fromkeys(("", "pending"), None),
}
_LOST_IN_SAVING = re.compile(r"[^\x00-\x7f]|\?")
_LIBREOFFICE_ERROR = re.compile(r"Err:\d{3}")


class Blank(NamedTuple):
    """What a line is about that was sent with no suggestion."""

    target: Target
    kind: str = "comment"
    suggested: str = ""


class Reading:
    """One line's answer, read against `shown`: the value that it held when it was sent."""

    def __init__(
        self, answer: Answer, row: Row | Blank, shown: Value, settings: Settings, *, guarded: bool
    ) -> None:
        self._answer, self._row, self._shown = answer, row, shown
        self._settings, self._guarded = settings, guarded

    def meaning(self) -> tuple[Status | None, Value, str | None]:
        """The decision, the edit and the reason. An edit accepts; a filled blank suggests."""
        word = (self._answer.decision or "").strip().lower().rstrip(".")
        if word not in _DECISIONS:
            raise LakevetError(
                f"The decision is {word[:40]!r}, where accept or reject is expected."
            )
        status = _DECISIONS[word]
        emptied = not (self._answer.value or "").strip()
        edit = None if emptied and status is Status.REJECTED else self._edit()
        reason = (self._answer.reason or "").strip() or None
        if edit is not None and status is None and not word:
            status = Status.PENDING if isinstance(self._row, Blank) else Status.ACCEPTED
        if status is None and edit is not None:
            raise LakevetError("It has an edit, but is neither accepted nor rejected.")
        if status is not None or reason:
            self._check_target()
        if status is not Status.REJECTED and edit is None:
            self._check_suggested()
        return status, edit, reason and str(reason)

    def _cell(self, cell: str, written: str) -> str:
        return cells.unguarded(cell, written) if self._guarded and "'" in cell else cell

    def _written(self, value: Value) -> str:
        return cells.escaped(value_text(self._row.kind, value, self._settings))

    def _check_target(self) -> None:
        named = self._answer.table, self._answer.column
        for cell, name in zip(named, target_cells(self._row.target), strict=True):
            written = cells.escaped(name)
            cell = self._cell((cell or "").strip(), written)
            same = _is_intact(cell.lower(), written.lower()) or _is_retyped(cell, written)
            if cell and not same:
                raise LakevetError(
                    f"The line names {cell[:100]!r}, which its id is not about. "
                    "If only some columns were sorted, sort the whole sheet."
                )

    def _check_suggested(self) -> None:
        cell, written = self._answer.suggested, self._written(self._row.suggested)
        cell = cell and self._cell(cell, written)
        if cell and cell.strip() and not (_is_intact(cell, written) or _is_retyped(cell, written)):
            raise LakevetError("Its suggested cell was changed. A correction belongs in value.")

    def _edit(self) -> Value:
        if self._answer.value is None:
            return None
        written = self._written(self._shown)
        cell = self._cell(self._answer.value, written)
        if _is_intact(cell, written) or self._was_only_retyped(cell, written):
            return None
        if not cell.strip():
            raise LakevetError("Its value is empty. Put the value back, or reject the row.")
        if cells.CUT_MARK.strip() in cell or (not cells.fits(written) and _fills_a_cell(cell)):
            raise LakevetError("Its value is too long to edit in a cell. Use `lakevet edit`.")
        if _lost_letters(self._answer.suggested or "", self._written(self._row.suggested)):
            raise LakevetError(
                "Some of its letters became ? when the file was saved. Save it as xlsx or UTF-8."
            )
        text = cells.unescaped(comment_text(cell))
        value = read_value(self._row.kind, text, self._shown, self._settings)
        return None if value == self._shown else value

    def _was_only_retyped(self, cell: str, written: str) -> bool:
        """`suggested` went through the same program, so it shows what that does to the text."""
        if not _is_retyped(cell, written):
            return False
        control = self._cell(self._answer.suggested or "", written)
        if control == cell and self._shown == self._row.suggested:
            return True
        if _is_intact(control, written) and not (isinstance(cell, Retyped) or _is_error(cell)):
            return False
        with suppress(ValueError):
            if float(cell) == float(written):
                return True
        if cell.lower() == written.strip().lower():
            return True
        raise LakevetError(
            f"A spreadsheet may have turned its value into {cell[:40]}. Type it again as text."
        )


def _is_intact(cell: str, written: str) -> bool:
    """Whether a cell is as written, but for what saving does and for spaces at its ends."""
    if cell == written or _loose(cell) in (_loose(written), _loose(cells.cut(written))):
        return True
    if cells.is_formula(written) and cell.strip() == f"={written.strip()}":
        return True
    truncated = not cells.fits(written) and _fills_a_cell(cell) and written.startswith(cell)
    return truncated or _lost_letters(cell, written)


def _is_retyped(cell: str, written: str) -> bool:
    could_be = cells.is_formula(written) or cells.is_retypable(written)
    return could_be and (isinstance(cell, Retyped) or cells.is_retypable(cell) or _is_error(cell))


def _is_error(cell: str) -> bool:
    return is_formula_error(cell) or _LIBREOFFICE_ERROR.fullmatch(cell) is not None


def _fills_a_cell(cell: str) -> bool:
    return cells.MAX_CELL - 1_000 < cells.cell_length(cell) <= cells.MAX_CELL


def _loose(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip()


def _lost_letters(cell: str, written: str) -> bool:
    """A file saved in a narrow encoding has ? for each letter that it lacks."""
    return (
        cell.count("?") > written.count("?")
        and sum(not c.isascii() for c in cell) < sum(not c.isascii() for c in written)
        and _LOST_IN_SAVING.sub("", cell).strip() == _LOST_IN_SAVING.sub("", written).strip()
    )
