"""From a table's matches to suggestions, and to second opinions on those of others."""

from collections.abc import Iterator

from ...display import counted
from ...model import sensitivity
from ...model.live import TableState
from ...model.suggestion import Suggestion, Tags
from ...review.rows import Row
from ...settings import TagSettings
from ..profile import TableProfile
from .classify import Match, type_of

Matches = dict[str, list[Match]]
_COLUMNS_LISTED = 8


def personal(matches: Matches) -> Matches:
    found = {key: [m for m in each if m.is_personal] for key, each in matches.items()}
    return {key: each for key, each in found.items() if each}


def suggestions(state: TableState, matches: Matches, tags: TagSettings) -> Iterator[Suggestion]:
    """Only ever more protection: finding nothing in a sample does not show a tag to be wrong."""
    found = personal(matches)
    if not found:
        return
    live = [sensitivity.type_of(c.tags, _keys(tags)) for c in state.columns.values()]
    rolled_up = sensitivity.union([*map(type_of, found.values()), *live])
    if value := _raised(state.tags, rolled_up, tags):
        surest = max(each[0].confidence for each in found.values())
        yield Suggestion("pii", state.name, None, value, surest, evidence=_summed(state, found))
    for key, each in found.items():
        column = state.columns[key]
        if value := _raised(column.tags, type_of(each), tags):
            evidence = _told(matches[key])
            yield Suggestion(
                "pii", state.name, column.name, value, each[0].confidence, evidence=evidence
            )


def _keys(tags: TagSettings) -> tuple[str, str]:
    return tags.classification, tags.type


def _raised(live: dict[str, str], type_: str, tags: TagSettings) -> Tags | None:
    """The live tags with this type added; None if they cover it, or are the site's own."""
    held = sensitivity.type_of(live, _keys(tags))
    if held not in sensitivity.TYPES or (wanted := sensitivity.union([held, type_])) == held:
        return None
    level = live.get(tags.classification)
    kept = level if level and not sensitivity.is_clean(level) else sensitivity.PROTECTED
    return sensitivity.tags_for(wanted, tags, level=kept)


def _told(matches: list[Match]) -> str:
    return " ".join(f"{match.evidence}." for match in matches)


def _summed(state: TableState, found: Matches) -> str:
    named = [f"{state.spelling(key)} ({each[0].rule.group})" for key, each in found.items()]
    more = f" and {len(named) - _COLUMNS_LISTED:,} more" if named[_COLUMNS_LISTED:] else ""
    return f"Rolled up from {', '.join(named[:_COLUMNS_LISTED])}{more}."


def second_opinion(
    row: Row, state: TableState, profile: TableProfile, matches: Matches, tags: TagSettings
) -> str | None:
    """What the scan found, set against what the row's generator said."""
    if row.column is None:
        found = personal(matches)
        ours = sensitivity.union(map(type_of, found.values()))
        grounds = _summed(state, found) if found else ""
        seen = counted(profile.sampled, "row")
    elif (key := row.column.lower()) in profile.columns:
        ours, grounds = type_of(matches[key]), _told(matches[key])
        seen = counted(profile.columns[key].written, "value")
    else:
        return None
    if ours == sensitivity.NOT_SENSITIVE:
        grounds = f"The scan found nothing personal in the name or in {seen}. {grounds}".strip()
    theirs = sensitivity.type_of(row.suggested, sensitivity.tag_keys(row.suggested, tags))
    who = "The model" if row.generator == "dbxmetagen" else "This row"
    said = "clean" if theirs == sensitivity.NOT_SENSITIVE else theirs
    agrees = ", and lakevet agrees" if ours == theirs else ""
    return f"{who} said {said}{agrees}; {grounds[0].lower()}{grounds[1:]}"
