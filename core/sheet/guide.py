"""What the workbook tells its owner."""

from collections.abc import Collection

from ..kinds import KINDS

DECISION_PROMPT = (
    "Choose accept or reject, or leave it empty if you cannot say. To correct a suggestion, "
    "change its value: a changed value counts as accepted unless you reject it."
)

_GUIDE = [
    (
        "What this is",
        "Suggested descriptions, labels and keys for your tables. Fill in the yellow cells of the "
        "sheet Review, save, and send the file back. You may sort, filter, and delete rows.",
    ),
    (
        "table, column",
        "What the row is about. A catalog, schema or volume has that word before its name. A "
        "field inside a column follows it after a dot.",
    ),
    ("decision", DECISION_PROMPT),
    ("value", "What will be written to the catalog if it is accepted. Correct it here."),
    (
        "reason",
        "Why, if you wish. It is kept with your name and decision. With no decision, it goes "
        "to the reviewer as a note.",
    ),
    ("current, suggested", "What the catalog holds now, and what was proposed for it."),
    (
        "flags",
        "What deserves a second look before you accept, and any question. Answer that in reason.",
    ),
    ("status", "Pending rows wait for a decision. Others have one, which yours would replace."),
    (
        "status: blank",
        "Nobody has described this. Write its description in value, and it goes to the reviewer "
        "as your suggestion. Leave it empty if you cannot say.",
    ),
    ("id", "Ties the row to the review. Leave it as it is."),
]


def guide_to(kinds: Collection[str]) -> list[tuple[str, str]]:
    """The guide of a workbook that holds rows of these kinds."""
    held = (kind for name, kind in KINDS.items() if name in kinds)
    plain = "A {}. Its value is data, which you may correct in place."
    return [*_GUIDE, *((f"kind: {k.name}", k.guide or plain.format(k.noun)) for k in held)]
