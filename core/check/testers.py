"""Which function tests which sort of claim. Each is called once a table, with all of its claims."""

from ..kinds.pii import NotSensitive
from ..model.claim import Claim
from ..prose.claims.sorts import Describes, Stated
from ..prose.quoted import Quoted
from .claims.swaps import check_described
from .exact import check_with_rules
from .quoted import look_up_quoted
from .sensitivity import check_not_sensitive
from .site import Tester

TESTERS: dict[type[Claim], Tester] = {
    Stated: check_with_rules,
    Describes: check_described,
    Quoted: look_up_quoted,
    NotSensitive: check_not_sensitive,
}
