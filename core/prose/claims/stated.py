"""The claims that a comment makes, found with no model and no warehouse."""

from ...model.live import ObjectState
from .clauses import clause_claims
from .foreign import foreign_claims
from .formats import format_claims
from .lengths import length_claims
from .mentions import mention_claims
from .presence import presence_claims
from .ranges import in_own_unit, range_claims
from .reading import Reading
from .references import reference_claims
from .relations import relation_claims
from .sorts import Describes, Holds, Names, Range, Stated
from .storage import storage_claims
from .subject import subject_claims
from .values import value_claims

_FAMILIES = (
    presence_claims,
    value_claims,
    range_claims,
    length_claims,
    format_claims,
    storage_claims,
    reference_claims,
    relation_claims,
    subject_claims,
    foreign_claims,
)


def stated_claims(text: str, state: ObjectState, column: str | None) -> list[Stated]:
    """In the order of their words. `column` is None for the table's own comment."""
    if column is not None and state.column(column) is None:
        return []
    reading = Reading(text, state, column)
    found = dict.fromkeys(claim for family in _FAMILIES for claim in family(reading))
    worded = (claim for claim in found if not isinstance(claim, Describes | Holds))
    read = {(type(claim), at) for claim in worded for at in range(*claim.span or (0, 0))}
    for claim in clause_claims(reading):
        if not any((type(claim), at) in read for at in range(*claim.span or (0, 0))):
            found[claim] = None
    found |= dict.fromkeys(mention_claims(reading, {at for sort, at in read if sort is Names}))
    found = [in_own_unit(reading, c) if isinstance(c, Range) else c for c in found]
    return sorted(found, key=lambda claim: claim.span or (0, 0))
