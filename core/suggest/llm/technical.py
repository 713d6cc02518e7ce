"""Tables that serve a pipeline or a tool, and hold nothing a business reader looks for."""

import re

from ...model.names import short_name

_SORTS = {
    "a scratch table": r"(tmp|scratch)_.*|.*_(tmp|temp|scratch)(_?\d+)*",
    "a backup": r"(bak|bkp)_.*|.*_(bak|bkp|backup|old|copy)(_?\d+)*",
    "a staging table": r"(stg|staging)_.*|.*_stg",
    "a record of migrations": (
        r"flyway_schema_history|databasechangelog(lock)?|alembic_version|schema_version"
        r"|(schema|django|knex)_migrations"
    ),
    "a pipeline's own record": (
        r"(etl|elt|pipeline|ingestion)_(audit|control|errors?|logs?|runs?|state|watermarks?)"
        r"|.*_quarantine"
    ),
    "a tool's own table": r"_.*",
}
_PATTERNS = {sort: re.compile(pattern) for sort, pattern in _SORTS.items()}


def technical_sort(table: str) -> str | None:
    """What its name says it is, or None for an ordinary table."""
    name = short_name(table)
    return next((sort for sort, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)
