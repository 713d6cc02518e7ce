"""Testing a key against the data, by counts alone."""

from collections.abc import Iterable

from ..model.flags import Flag
from ..sql.text import identifier, identifiers, qualified
from .base import Ask, Evidence, Restrictions, Side


def is_blank(columns: Iterable[str]) -> str:
    """SQL for whether any of these, which are SQL too, is null."""
    return " OR ".join(f"{column} IS NULL" for column in columns)


def grouped(table: str, columns: list[str], *, with_blank: bool = True) -> str:
    """A query for each distinct value of the columns, with its number of rows."""
    terms = [f"{identifier(name)} AS lakevet_{n}" for n, name in enumerate(columns)]
    terms += [f"{is_blank(map(identifier, columns))} AS lakevet_blank"] * with_blank
    return (
        f"SELECT {', '.join(terms)}, count(*) AS lakevet_rows "
        f"FROM {qualified(table)} GROUP BY {identifiers(columns)}"
    )


def totals(query: Ask, source: str, *aggregates: str) -> list[int]:
    """No value is read."""
    named = ", ".join(f"{each} AS total_{n}" for n, each in enumerate(aggregates))
    [found] = query(f"SELECT {named} FROM {source}").rows
    return [int(total or 0) for total in found]


def weighed(
    evidence: Evidence, found: str, sides: list[Side], restrictions: Restrictions
) -> Evidence:
    """The evidence, unless a row filter or a mask on the key's table or its parent voids it."""
    for place, (table, columns) in enumerate(sides):
        restriction = restrictions[table]
        if restriction.unknown:
            doubt = f"Row filters and masks could not be read: {restriction.unknown}"
            return evidence._replace(text=f"{evidence.text} {doubt}")
        if evidence.flags and not place:  # the rows that its own filter hides cannot mend a fault
            restriction = restriction._replace(filtered=False)
        if why := restriction.hides(columns):
            text = f"Inconclusive: {table} {why}. In what can be seen: {found}"
            counts = evidence.counts | {"inconclusive": f"{table} {why}"}
            return Evidence(text, Flag.INCONCLUSIVE, False, counts)
    if any(restrictions[table].unlisted for table, _ in sides):
        return evidence._replace(text=f"{evidence.text} Policies could not be listed.")
    return evidence
