"""What the signed-in identity may do, as far as `information_schema` shows it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from ..model.live import TableState
from ..model.names import catalog_of, schema_of
from ..sql.text import literal
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.information_schema import TABLE_NAME, select
from .privileges import OWNERSHIP

_NAMES_PER_QUERY = 500


class Grants:
    """Grants to the identity or its groups, on a table or inherited from above it.

    Only `table_privileges` must be readable; the rest makes the answer more complete.
    """

    def __init__(
        self, warehouse: Warehouse, identity: str, tables: Mapping[str, TableState]
    ) -> None:
        found = [(name, state.owner, OWNERSHIP) for name, state in tables.items()]
        for names in _chunks(tables):
            found += select(
                warehouse, "table_privileges", TABLE_NAME, names, "grantee", "privilege_type"
            )
        self.above_unread: str | None = None
        """Why grants on catalogs and schemas are not known."""
        self.groups_unread: str | None = None
        """Why the identity's groups are not."""
        try:
            found += list(_above(warehouse, {catalog_of(name) for name in tables}))
        except (Refused, Uncertain) as error:
            self.above_unread = str(error)
        principals = {who for _, who, _ in found if who}
        ours = {name for name in principals if name.lower() == identity.lower()}
        try:
            ours |= set(_groups_among(warehouse, principals - ours))
        except (Refused, Uncertain) as error:
            self.groups_unread = str(error)
        self._held: dict[str, set[str]] = defaultdict(set)
        for name, who, privilege in found:
            if who in ours:
                self._held[name].add(privilege.replace("_", " "))

    def allow(self, privilege: str, name: str) -> bool:
        """`name` is a catalog, a schema or a table. Ownership is not inherited."""
        if OWNERSHIP in self._held[name]:
            return True
        levels = {name, schema_of(name), catalog_of(name)}
        return privilege != OWNERSHIP and any(
            self._held[level] & {privilege, "ALL PRIVILEGES"} for level in levels
        )


def _chunks(names: Collection[str]) -> Iterator[list[str]]:
    remaining = iter(sorted(names))
    while chunk := list(islice(remaining, _NAMES_PER_QUERY)):
        yield chunk


def _above(warehouse: Warehouse, catalogs: set[str]) -> Iterator[tuple[str, str, str]]:
    """Owners of, and grants on, these catalogs and their schemas."""
    schema, owned = "concat_ws('.', catalog_name, schema_name)", literal(OWNERSHIP)
    views = {
        "catalogs": f"catalog_name, catalog_owner, {owned}",
        "catalog_privileges": "catalog_name, grantee, privilege_type",
        "schemata": f"{schema}, schema_owner, {owned}",
        "schema_privileges": f"{schema}, grantee, privilege_type",
    }
    among = ", ".join(map(literal, sorted(catalogs)))
    for view, columns in views.items():
        sql = f"SELECT {columns} FROM system.information_schema.{view}"
        yield from warehouse.query(f"{sql} WHERE catalog_name IN ({among})").rows


def _groups_among(warehouse: Warehouse, principals: set[str]) -> Iterator[str]:
    """Those that the signed-in identity is a member of."""
    for groups in _chunks(principals):
        tests = (
            f"is_account_group_member({name}) OR is_member({name}) AS member_{number}"
            for number, name in enumerate(map(literal, groups))
        )
        [answers] = warehouse.query(f"SELECT {', '.join(tests)}").rows
        for name, member in zip(groups, answers, strict=True):
            if str(member).lower() == "true":
                yield name
