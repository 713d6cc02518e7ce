"""Where receipts are kept: small files that outlive a review, beside the catalog."""

import time
from base64 import b64decode, b64encode
from typing import Any, Protocol
from urllib.parse import urlencode

from ..model.write import Rest
from .base import NOT_FOUND, Refused, Uncertain, Warehouse
from .pipelines import WORKSPACE

MAX_BYTES = 7_400_000
"""The workspace takes 10 MB of base64."""
RETRY_SECONDS = (0.5, 2)


class Shelf(Protocol):
    place: str

    def read(self, name: str) -> bytes | None: ...

    def write(self, name: str, content: bytes) -> None: ...


def shelf_of(warehouse: Warehouse, folder: str) -> Shelf:
    if warehouse.id:
        return _WorkspaceFolder(warehouse, folder)
    from .local.receipts import SideTable

    return SideTable(warehouse)


class _WorkspaceFolder:
    def __init__(self, warehouse: Warehouse, folder: str) -> None:
        self._warehouse, self.place = warehouse, folder

    def read(self, name: str) -> bytes | None:
        query = urlencode({"path": f"{self.place}/{name}", "format": "AUTO"})
        try:
            return b64decode(self._call(Rest("GET", f"{WORKSPACE}/export?{query}"))["content"])
        except Refused as error:
            if error.error_class == NOT_FOUND:
                return None
            raise
        except (KeyError, TypeError, ValueError):
            raise Uncertain(f"The reply for {self.place}/{name} holds no file.") from None

    def write(self, name: str, content: bytes) -> None:
        file = {"path": f"{self.place}/{name}", "content": b64encode(content).decode()}
        self._call(Rest("POST", f"{WORKSPACE}/mkdirs", {"path": self.place}))
        self._call(
            Rest("POST", f"{WORKSPACE}/import", file | {"format": "AUTO", "overwrite": True})
        )

    def _call(self, request: Rest) -> Any:
        """Each of these requests can safely be sent twice."""
        for pause in RETRY_SECONDS:
            try:
                return self._warehouse.call(request)
            except Uncertain:
                time.sleep(pause)
        return self._warehouse.call(request)
