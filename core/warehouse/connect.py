"""From an address to a warehouse. Cheap to import: the drivers load when they are used."""

from ..errors import LakevetError
from ..progress import Progress, silent
from .address import Address, Description, WarehouseInfo, local_catalog
from .base import Refused, Uncertain, Warehouse
from .locate import locate

__all__ = ["Description", "WarehouseInfo", "connect", "describe", "list_warehouses", "locate"]

UNKNOWN_IDENTITY = "(unknown)"


def connect(address: Address, progress: Progress = silent) -> Warehouse:
    """A warehouse that has answered; a stopped one is started first.

    `progress` is also told of the connection's later waits, from whichever thread.
    """
    if address.local:
        from .local import LocalWarehouse

        warehouse = LocalWarehouse(address.local)
        warehouse.query("SELECT 1")
        return warehouse
    from .databricks.warehouse import DatabricksWarehouse

    return DatabricksWarehouse(address, progress)


def list_warehouses(address: Address) -> list[WarehouseInfo]:
    if address.local:
        return [WarehouseInfo("local", local_catalog(address.local), "running")]
    from .databricks.workspace import Workspace

    return Workspace(address).warehouses()


def identity_of(warehouse: Warehouse) -> str:
    """Whom the warehouse runs statements as. Not being told is no reason to stop."""
    try:
        rows = warehouse.query("SELECT current_user()").rows
    except (Refused, Uncertain):
        return UNKNOWN_IDENTITY
    return rows[0][0] if rows and rows[0][0] else UNKNOWN_IDENTITY


def signed_in(address: Address) -> str | None:
    """By REST, which starts no warehouse. None if the workspace cannot be asked."""
    from .databricks.workspace import Workspace

    try:
        return Workspace(address).identity()
    except LakevetError:
        return None


def describe(address: Address, warehouse: Warehouse) -> Description:
    return Description(address.label, identity_of(warehouse), warehouse.name, "running")


def peek(address: Address) -> Description:
    """Like `describe`, but by REST alone, which neither starts a warehouse nor keeps it awake."""
    from .databricks.workspace import Workspace

    workspace = Workspace(address)
    warehouse = workspace.choose(address.warehouse)
    return Description(address.label, workspace.identity(), warehouse.name, warehouse.state)
