"""A table's comments as one text for $EDITOR, from which any comment is read back exactly."""

import re
from collections.abc import Mapping

from ..decide.describing import COMMENT, Entry
from ..errors import LakevetError
from ..model.target import Target
from ..sheet.cells import escaped, unescaped

HEADING, NOTE = "## ", "%%"
_GUIDE = """\
%% Write each comment under its heading, then save and quit. Emptying one removes it.
%% Lines that start with %% are not read. <U+0009> and the like stand for that character.
"""
# What would read as a heading or a note, and white space that an editor or the reader would drop.
_AMBIGUOUS = re.compile(r"^#(?=#)|^%(?=%)|[^\S\n]$|\A\s|\s\Z", re.MULTILINE)


def _guarded(text: str) -> str:
    return _AMBIGUOUS.sub(lambda found: f"<U+{ord(found[0]):04X}>", escaped(text))


def _one_line(text: str) -> str:
    return _guarded(text).replace("\n", "<U+000A>")


def _heading(target: Target) -> str:
    """Backticks keep a name with a dot apart from a field, and any name from `(table)`."""
    steps = (
        step if re.fullmatch(r"\w+", step) else "`" + step.replace("`", "``") + "`"
        for step in target.path
    )
    return _one_line(".".join(steps)) or "(table)"


def to_buffer(
    entries: list[Entry],
    drafts: Mapping[Target, str] | None = None,
    evidence: Mapping[Target, str] | None = None,
) -> str:
    parts = [f"{NOTE} {_one_line(entries[0].target.name)}\n{_GUIDE}"]
    for entry in entries:
        notes = [" · ".join(filter(None, [entry.type, (evidence or {}).get(entry.target)]))]
        notes += [f"suggested: {entry.suggestion.value}"] if entry.suggestion else []
        text = _guarded((drafts or {}).get(entry.target, entry.text))
        lines = [HEADING + _heading(entry.target), *(f"{NOTE} {_one_line(n)}" for n in notes), text]
        parts.append("\n".join(lines) + "\n")
    return "\n".join(parts)


def from_buffer(buffer: str, entries: list[Entry]) -> list[tuple[Entry, str]]:
    """Each entry that has a heading, with its text. A mistake anywhere refuses all of it."""
    known = {_heading(entry.target).lower(): entry for entry in entries}
    sections: dict[str, tuple[int, list[str]]] = {}
    lines: list[str] | None = None
    is_past_notes = False
    for number, line in enumerate(buffer.removeprefix("\ufeff").split("\n"), 1):
        line = line.removesuffix("\r")
        if re.search("[\ud800-\udfff]", line):
            raise _mistake(number, "it is not UTF-8")
        if line.startswith(HEADING.strip()):
            name = line.removeprefix(HEADING.strip()).strip().lower()
            if name not in known:
                raise _mistake(number, f"{name[:60]!r} is not a column. Text goes below a heading")
            if name in sections:
                raise _mistake(number, f"{name} has a heading on line {sections[name][0]} too")
            lines, is_past_notes = [], False
            sections[name] = number, lines
        elif line.startswith(NOTE):
            if is_past_notes:  # or the next column's text would be taken for this one's
                raise _mistake(number, f"a {NOTE} line belongs right below a heading")
        elif lines is not None:
            lines.append(line)
            is_past_notes = True
        elif line.strip():
            raise _mistake(number, "there is text above the first heading")
    found = []
    for name, (number, own) in sections.items():
        try:
            found.append((known[name], COMMENT.normalise(unescaped("\n".join(own).strip()))))
        except LakevetError as error:
            raise _mistake(number, str(error).rstrip(".")) from error
    return found


def _mistake(number: int, why: str) -> LakevetError:
    return LakevetError(f"Line {number}: {why}.")
