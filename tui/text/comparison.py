"""What the catalog holds and what is proposed, and what there is to know about the difference."""

import re
from collections.abc import Sequence

from rich.text import Text

from ...core.display import visible
from ...core.kinds import KINDS, full_text, is_covered
from ...core.model.claim import ClaimResult
from ...core.model.flags import BLOCKING, MEANINGS, Flag, flag_names
from ...core.model.live import Live, ObjectState, Unread
from ...core.model.suggestion import Proposal
from .rows import flag_style
from .safe import lines, safe

_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
MAX_TOKENS = 1_500
"""Matching is quadratic, so past this the rest of both texts is shown as changed."""


def word_diff(old: str, new: str) -> tuple[Text, Text]:
    old, new = visible(old, keep_lines=True), visible(new, keep_lines=True)
    if not old or not new or old == new:
        return Text(old), Text(new)
    from difflib import SequenceMatcher

    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    left, right = Text(), Text()
    matcher = SequenceMatcher(str.isspace, before[:MAX_TOKENS], after[:MAX_TOKENS])
    for tag, i, i_end, j, j_end in matcher.get_opcodes():
        left.append("".join(before[i:i_end]), None if tag == "equal" else "removed")
        right.append("".join(after[j:j_end]), None if tag == "equal" else "added")
    left.append("".join(before[MAX_TOKENS:]), "removed")
    right.append("".join(after[MAX_TOKENS:]), "added")
    return left, right


def line_diff(old: str, new: str, *, fold: bool) -> tuple[Text, Text]:
    """Of two documents. Folded, only the lines around a change are left."""
    from difflib import SequenceMatcher

    before, after = old.split("\n"), new.split("\n")
    matcher = SequenceMatcher(None, before, after)
    left, right = [], []
    for group in list(matcher.get_grouped_opcodes(1)) if fold else [matcher.get_opcodes()]:
        for side in (left, right) if group[0][1] else ():
            side.append(safe("…", "faint"))
        for tag, i, i_end, j, j_end in group:
            one, other = word_diff("\n".join(before[i:i_end]), "\n".join(after[j:j_end]))
            one.stylize("removed" if tag == "delete" else "")
            other.stylize("added" if tag == "insert" else "")
            left += [one] if one else []
            right += [other] if other else []
    return lines(left), lines(right)


def _mark_disproved(shown: Text, value: str, results: Sequence[ClaimResult]) -> None:
    for result in results:
        if result.holds is False and result.span:
            # A control character is shown as a sign, which can be longer.
            start, end = (len(visible(value[:at], keep_lines=True)) for at in result.span)
            shown.stylize("disproved", start, end)


def sides(
    proposal: Proposal, live: Live, results: Sequence[ClaimResult] = (), *, fold: bool = False
) -> tuple[Text, Text]:
    """The two panes, with the words that differ marked, and those that the data disproves."""
    kind, state = KINDS[proposal.kind], live if isinstance(live, ObjectState) else None
    held = state and kind.live(proposal, state)
    texts = full_text(kind.name, held), kind.text(proposal.value)
    is_replaced = kind.is_definition and held and texts[0] != texts[1]
    old, new = line_diff(*texts, fold=fold) if is_replaced else word_diff(*texts)
    _mark_disproved(new, kind.text(proposal.value), results)
    if meaning := kind.meaning(proposal.value):
        new = lines([safe(meaning, "faint" if kind.is_text else ""), new if held else None])
    if isinstance(live, Unread) and live.error:
        return safe(f"Could not be read: {live.error}", "faint"), new
    if isinstance(live, Unread) or (state and not is_covered(proposal, state)):
        return safe("Not read.", "faint"), new
    if state is None or state.find(proposal.target) is None:
        return safe("Not in the catalog.", "bad"), new
    context = (safe(line, "faint") for line in kind.context(proposal, state) if line)
    return lines([old or safe(f"(no {kind.noun})", "faint"), *context]), new


def flag_notes(proposal: Proposal, flags: Flag, reason: str | None) -> list[Text]:
    """One line for each flag, saying what it means here."""
    notes = []
    # A small screen cuts the later lines, and the earlier decision matters most.
    for flag in sorted(flags & ~Flag.UNREAD, key=lambda flag: flag is not Flag.REWORDED):
        meaning = reason if flag & BLOCKING else KINDS[proposal.kind].explain(flag, proposal)
        style = flag_style(flag)
        sign = "·" if style == "faint" else "!"
        notes.append(
            Text.assemble(
                (f"{sign} {flag_names(flag)[0]}: ", style), safe(meaning or MEANINGS[flag])
            )
        )
    return notes
