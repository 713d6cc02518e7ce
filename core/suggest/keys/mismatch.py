"""Names that speak against a parent, however well the values fit."""

from .lexicon import CLASSIFIERS, QUALIFIERS, STATUSES
from .names import is_akin
from .plurals import plain
from .table import Column, Table

_ENGLISH = ("type", "kind", "status", "category")
_ANYTHING = ("content", "object", "entity")


def names_another(child: Table, column: Column, parent: Table) -> bool:
    """Whether the column is called the id of something that the parent does not hold."""
    stem, key = column.key_name.stem, parent.key[0]
    if not child.refers_by(column) or key.key_name.stem == stem:
        return False
    if stem in child.selected and parent.topic not in column.key_name.joined:
        return True
    sort = next((word for word in (stem[-1], stem[0]) if word in CLASSIFIERS), None)
    if column.family != "integer" or not sort:
        return False
    ours = [word for word in stem if word not in CLASSIFIERS and word not in QUALIFIERS]
    if not (sorts := CLASSIFIERS.intersection((*parent.subject, *key.key_name.stem))):
        # English puts the sort last, so the `type_owner_id` is an owner.
        return parent.topic == "".join(ours) and (sort == stem[-1] or sort not in _ENGLISH)
    if all((each in STATUSES) != (sort in STATUSES) for each in sorts):
        return True
    theirs = [word for word in parent.subject if word not in CLASSIFIERS]
    is_shared = any(is_akin(a, b) for a in (*ours, *child.subject) for b in theirs)
    if is_shared or not theirs or theirs[-1] in _ANYTHING:
        return False
    # A bare `status_id` may mean any statuses but those of another table.
    return bool(ours) or plain("".join(theirs)) in child.peers.called
