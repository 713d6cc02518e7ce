"""A dotted name, which is a column of that very name or a path to a field inside one."""

import re
from collections.abc import Sequence

from ...warehouse.describe import Field, fields_of

_STEP = r"`(?:[^`]|``)+`|[^.`\s](?:[^.`]*[^.`\s])?"
_PATH = re.compile(rf"(?:{_STEP})(?:\.(?:{_STEP}))+")
_UNSPOKEN = {"array": "element", "map": "value"}
"""The steps that dbt and people leave out."""


def written_steps(name: str) -> list[str]:
    """Empty for a name that cannot be a path, such as `No. of items`."""
    steps = re.findall(_STEP, name) if _PATH.fullmatch(name) else []
    return [step[1:-1].replace("``", "`") if step[0] == "`" else step for step in steps]


def live_path(steps: Sequence[str], fields: list[Field], holder: str = "") -> list[str] | None:
    """Every step to the field, if it is there. A name on the way can hold dots itself."""
    if not steps:
        return []
    by_name = {field.name.lower(): field for field in fields}
    ways = [
        (field, steps[count:])
        for count in range(1, len(steps) + 1)
        if (field := by_name.get(".".join(steps[:count]).lower()))
    ]
    if holder in _UNSPOKEN:
        # First, since `prices.value` more likely means a field called so than the map's own part.
        ways.insert(0, (by_name[_UNSPOKEN[holder]], steps))
    for field, rest in ways:
        below = live_path(rest, fields_of(field.type), field.type.get("name", ""))
        if below is not None:
            return [field.name, *below]
    return None
