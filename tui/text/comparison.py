"""What the catalog holds and what is proposed, and what there is to know about the difference."""

from rich.text import Text

from ...core import changes
from ...core.changes.keys import key_value
from ...core.checks.leak import find_leaks
from ...core.checks.weak import weakness
from ...core.model.flags import BLOCKING, MEANINGS, Flag, flag_names
from ...core.model.live import Absent, ColumnState, Live, TableState, Unread
from ...core.model.suggestion import Kind, Proposal, Value
from .diff import word_diff
from .rows import flag_style
from .safe import lines, safe


def value_text(kind: Kind, value: Value) -> str:
    """A value in full, on as many lines as it takes."""
    if value is None:
        return ""
    if kind == "comment":
        return value
    if kind == "pk":
        return f"primary key ({', '.join(value['columns'])})"
    if kind == "fk":
        parent = f"{value['ref_table']} ({', '.join(value['ref_columns'])})"
        return f"foreign key ({', '.join(value['columns'])})\nreferences {parent}"
    return "\n".join(tag_text(key, tag) for key, tag in value.items())


def tag_text(key: str, value: str | None) -> str:
    return f"{key}: no tag" if value is None else f"{key} = {value}" if value else key


def facts(target: TableState | ColumnState, *, but: tuple[str, ...] = ()) -> str:
    """`STRING · nullable · team=crm`."""
    tags = [
        f"{key}={value}" if value else key for key, value in target.tags.items() if key not in but
    ]
    if isinstance(target, ColumnState):
        return " · ".join(
            [target.type.upper(), "nullable" if target.nullable else "not null", *tags]
        )
    return " · ".join(filter(None, [target.type.replace("_", " "), target.owner, *tags]))


def sides(proposal: Proposal, live: Live) -> tuple[Text, Text]:
    """The two panes, with the words that differ marked."""
    kind, value = proposal.kind, proposal.value
    held = changes.live_value(proposal, lambda _: live)
    old, new = word_diff(value_text(kind, held), value_text(kind, value))
    if kind == "comment" and not value:
        new = safe("(no comment)", "faint")
    if kind == "pii" and not any(value.values()):
        new = lines([safe("not sensitive"), new if held else None])
    if isinstance(live, Unread):
        return safe(f"Could not be read: {live.error}" if live.error else "Not read.", "faint"), new
    target = None if isinstance(live, Absent) else live.target(proposal.column)
    if target is None or isinstance(live, Absent):
        return safe("Not in the catalog.", "bad"), new
    if kind in ("pk", "fk"):
        return lines([old or safe("(no such key)", "faint"), *_key_context(proposal, live)]), new
    if kind == "comment":
        return lines([old or safe("(no comment)", "faint"), safe(facts(target), "faint")]), new
    about = safe(facts(target, but=tuple(value)), "faint")
    context = safe(target.comment, "faint") if target.comment else None
    return lines([old or safe("(no such tag)", "faint"), about, context]), new


def _key_context(proposal: Proposal, state: TableState) -> list[Text]:
    columns = filter(None, map(state.column, proposal.value["columns"]))
    context = [f"{column.name}: {facts(column)}" for column in columns]
    if state.primary_key and proposal.kind == "fk":
        context.append(value_text("pk", key_value(state.primary_key)))
    return [safe(line, "faint") for line in context]


def flag_notes(proposal: Proposal, flags: Flag, reason: str | None) -> list[Text]:
    """One line for each flag, saying what it means here."""
    notes = []
    for flag in flags & ~Flag.UNREAD:
        meaning = reason if reason and flag & BLOCKING else _meaning(proposal, flag)
        style = flag_style(flag)
        sign = "·" if style == "faint" else "!"
        notes.append(Text.assemble((f"{sign} {flag_names(flag)[0]}: ", style), safe(meaning)))
    return notes


def _meaning(proposal: Proposal, flag: Flag) -> str:
    if flag is Flag.LEAK:
        found = dict.fromkeys(leak.what for leak in find_leaks(proposal.value, proposal.column))
        return f"holds what looks like {' and '.join(found)}"
    if flag is Flag.WEAK:
        return weakness(proposal.table, proposal.column, proposal.value) or MEANINGS[flag]
    return MEANINGS[flag]
