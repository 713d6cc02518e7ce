"""From a table's matches to suggestions, and to second opinions on those of others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...display import counted, some
from ...model import sensitivity
from ...model.flags import APPROVED, STANDING, UNDECIDED, Status
from ...model.live import ColumnState, ObjectState
from ...model.row import Row
from ...model.sensitivity import TYPES
from ...model.suggestion import Suggestion, Tags
from ...model.target import Target
from ...personal.classify import type_of
from ...personal.match import Match, Matches
from ...profile import TableProfile
from ...settings import TagSettings

_COLUMNS_LISTED = 8


def personal(matches: Matches) -> Matches:
    found = {key: [m for m in each if m.is_personal] for key, each in matches.items()}
    return {key: each for key, each in found.items() if each}


def suggestions(
    state: ObjectState, matches: Matches, rows: Sequence[Row], tags: TagSettings
) -> Iterator[Suggestion]:
    """Only ever more protection: finding nothing in a sample does not show a tag to be wrong.

    `rows` are the table's `pii` rows in the review.
    """
    found = personal(matches)
    if not found:
        return
    by_column = defaultdict(list)
    for row in rows:
        by_column[row.target.column and row.target.column.lower()].append(row)
    rolled_up = sensitivity.union(
        _column_type(column, type_of(found.get(key, ())), by_column[key], tags)
        for key, column in state.columns.items()
    )
    surest = max(each[0].confidence for each in found.values())
    wanted = [(None, rolled_up, surest, _summed(state, found))]
    wanted += [(key, type_of(each), each[0].confidence, _told(each)) for key, each in found.items()]
    for key, type_, confidence, evidence in wanted:
        target = state if key is None else state.columns[key]
        waiting = [_type(row.value, tags) for row in by_column[key] if row.status in STANDING]
        outdone = any(TYPES.get(each, frozenset()) > TYPES[type_] for each in waiting)
        if (value := _raised(target.tags, type_, tags)) and not outdone:
            column = key and target.name
            yield Suggestion(
                "pii", Target(state.name, column), value, confidence, evidence=evidence
            )


def _column_type(column: ColumnState, found: str, rows: list[Row], tags: TagSettings) -> str:
    """What people have accepted; else all that is tagged, waiting, or found and not rejected."""

    def types(*statuses: Status) -> list[str]:
        return [_type(row.value, tags) for row in rows if row.status in statuses]

    ours = [] if found in types(Status.REJECTED) else [found]
    live = sensitivity.type_of(column.tags, _keys(tags))
    return sensitivity.union(types(*APPROVED) or [live, *types(*UNDECIDED), *ours])


def _type(value: Tags, tags: TagSettings) -> str:
    return sensitivity.type_of(value, sensitivity.tag_keys(value, tags))


def _keys(tags: TagSettings) -> tuple[str, str]:
    return tags.classification, tags.type


def is_tagged(column: ColumnState, matches: list[Match], tags: TagSettings) -> bool:
    return _raised(column.tags, type_of(matches), tags) is None


def _raised(live: dict[str, str], type_: str, tags: TagSettings) -> Tags | None:
    """The live tags with this type added; None if they cover it, or are the site's own."""
    held = sensitivity.type_of(live, _keys(tags))
    if held not in TYPES or (wanted := sensitivity.union([held, type_])) == held:
        return None
    level = live.get(tags.classification)
    kept = level if level and not sensitivity.denies(level) else sensitivity.PROTECTED
    return sensitivity.tags_for(wanted, tags, level=kept)


def _told(matches: list[Match]) -> str:
    """The personal classes if there are any, else what the values plainly are."""
    told = [m for m in matches if m.is_personal] or [m for m in matches if not m.rule.private]
    return " ".join(f"{match.evidence}." for match in told)


def _summed(state: ObjectState, found: Matches) -> str:
    named = [f"{state.spelling(key)} ({each[0].rule.group})" for key, each in found.items()]
    return f"Rolled up from {some(named, _COLUMNS_LISTED)}."


def second_opinion(
    row: Row, state: ObjectState, profile: TableProfile, matches: Matches, tags: TagSettings
) -> str | None:
    """What the scan found, set against what the row's generator said."""
    if row.target.column is None:
        found = personal(matches)
        ours = sensitivity.union(map(type_of, found.values()))
        grounds = _summed(state, found) if found else ""
        seen = counted(profile.sampled, "row")
    elif (key := row.target.column.lower()) in profile.columns:
        ours, grounds = type_of(matches[key]), _told(matches[key])
        seen = counted(profile.columns[key].written, "value")
    else:
        return None
    if ours == sensitivity.NOT_SENSITIVE:
        if why := profile.restriction.hides(
            [row.target.column] if row.target.column else state.columns
        ):
            return f"The scan is inconclusive: {state.name} {why}."
        grounds = f"The scan found nothing personal in the name or in {seen}. {grounds}".strip()
    theirs = _type(row.suggested, tags)
    who = "The model" if row.generator == "dbxmetagen" else "This row"
    said = "clean" if theirs == sensitivity.NOT_SENSITIVE else theirs
    agrees = ", and lakevet agrees" if ours == theirs else ""
    return f"{who} said {said}{agrees}; {grounds[0].lower()}{grounds[1:]}"
