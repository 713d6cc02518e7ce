"""Words that schemas everywhere use for keys and for the roles that refer to them."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SURROGATE_MARKERS = _words("id key sk pk fk uuid guid uid ref identifier")
CODE_MARKERS = _words("code cd cod no nr nbr num number")
MARKERS = SURROGATE_MARKERS | CODE_MARKERS
LEADING_MARKERS = _words("id fk pk sk cod cd")
RUN_IN_MARKERS = ("uuid", "number", "code", "key", "num", "id", "no")

TABLE_NOISE = _words(
    "dim dimension d fact fct f tbl tb t table lkp lookup lu ref mst master header hdr stg raw"
)
"""Says what sort of table it is, and not what it is about."""

COUNTERS = _words("row rec sys auto internal surrogate unique")
"""A first column such as `row_id` numbers its own table's rows, and names nothing."""

SEQUENCES = _words("line seq sequence position version year month period start effective from")
"""Tells apart the rows of one parent, and so completes a key."""

HIERARCHY = _words(
    "parent root previous prev prior next predecessor successor original duplicate reply replace "
    "replaced superseded merged super"
)
"""A column named so points at another row of its own table."""

SUPERIORS = _words("manager mgr supervisor boss report mentor head chief")
AGENTS = SUPERIORS | _words(
    "by owner author creator editor modifier updater approver reviewer assignee assigned reporter "
    "requester sender recipient follower followee rep representative salesperson agent clerk "
    "cashier operator technician driver buyer seller lead prescriber attending referrer referring "
    "surgeon doctor physician nurse instructor teacher advisor"
)
"""Parts that people play."""

ACTORS = _words(
    "user employee emp staff person worker personnel provider doctor physician clinician "
    "practitioner instructor teacher faculty professor"
)
"""Tables of the people who play them."""
