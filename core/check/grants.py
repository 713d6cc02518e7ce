"""What the signed-in identity may do, as far as `information_schema` shows it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from ..kinds.base import OWNERSHIP
from ..kinds.privileges import usage
from ..model.live import ObjectState
from ..model.names import catalog_of
from ..model.target import Target
from ..sql.text import literal
from ..targets import OBJECT_TYPES
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.information_schema import select

_NAMES_PER_QUERY = 500
_Grant = tuple[Target, str | None, str]


class Grants:
    """Grants to the identity or its groups, on an object or inherited from above it.

    Only the objects' own view of privileges must be readable; the rest completes the answer.
    """

    def __init__(self, warehouse: Warehouse, identity: str, states: list[ObjectState]) -> None:
        found: list[_Grant] = [(state.target, state.owner, OWNERSHIP) for state in states]
        for type_ in OBJECT_TYPES.values():
            inside = {each.name for each in states if each.object == type_.name}
            for names in _chunks(inside if len(type_.name_columns) == 3 else ()):
                view, wanted = f"{type_.name}_privileges", ("grantee", "privilege_type")
                rows = select(warehouse, view, type_.name_columns, names, *wanted)
                found += ((Target(name, object=type_.name), *rest) for name, *rest in rows)
        self.above_unread: str | None = None
        """Why grants on catalogs and schemas are not known."""
        self.groups_unread: str | None = None
        """Why the identity's groups are not."""
        try:
            found += list(_above(warehouse, {catalog_of(each.name) for each in states}))
        except (Refused, Uncertain) as error:
            self.above_unread = str(error)
        principals = {who for _, who, _ in found if who}
        ours = {name for name in principals if name.lower() == identity.lower()}
        try:
            ours |= set(_groups_among(warehouse, principals - ours))
        except (Refused, Uncertain) as error:
            self.groups_unread = str(error)
        self._held: dict[Target, set[str]] = defaultdict(set)
        for name, who, privilege in found:
            if who in ours:
                self._held[name].add(privilege.replace("_", " "))

    def allow(self, privilege: str, target: Target) -> bool:
        """Ownership is not inherited, and ALL PRIVILEGES does not include MANAGE."""
        if OWNERSHIP in self._held[target]:
            return True
        levels = {target, *usage(target).values()}
        enough = {privilege} if privilege == "MANAGE" else {privilege, "ALL PRIVILEGES"}
        return privilege != OWNERSHIP and any(self._held[level] & enough for level in levels)


def _chunks(names: Collection[str]) -> Iterator[list[str]]:
    remaining = iter(sorted(names))
    while chunk := list(islice(remaining, _NAMES_PER_QUERY)):
        yield chunk


def _above(warehouse: Warehouse, catalogs: set[str]) -> Iterator[_Grant]:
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
        for name, who, privilege in warehouse.query(f"{sql} WHERE catalog_name IN ({among})").rows:
            yield Target(name, object="schema" if "." in name else "catalog"), who, privilege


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
