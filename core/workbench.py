"""A person, their settings, a review and its warehouse: what commands and screens work with."""

import getpass
import logging
import os
import threading
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import msgspec

from .display import visible
from .errors import Cancelled, LakevetError
from .model.approval import Identity
from .progress import Progress, silent
from .review.file import Review
from .review.policy import follow_policy
from .review.rules import follow_rules
from .settings import Settings
from .settings.load import load_settings
from .warehouse.address import Address, WarehouseOptions
from .warehouse.base import Warehouse
from .warehouse.connect import connect, locate, signed_in

DEFAULT_REVIEW = "lakevet.db"


class Workbench:
    """Whatever is not given comes from the `LAKEVET_*` variables, then the defaults."""

    def __init__(
        self,
        review: str | Path | None = None,
        *,
        local: str | Path | None = None,
        profile: str | None = None,
        warehouse: str | None = None,
        by: str | None = None,
        config: str | Path | None = None,
        create: bool = False,
        opening: Progress = silent,
    ) -> None:
        environment = os.environ.get
        self.path = Path(review or environment("LAKEVET_REVIEW") or DEFAULT_REVIEW)
        if not (local or profile or warehouse):
            local = environment("LAKEVET_LOCAL")
        self.options = WarehouseOptions(str(local) if local else None, profile, warehouse)
        self.user = by or environment("LAKEVET_USER") or _login_name()
        config = config or environment("LAKEVET_CONFIG")
        self.config = Path(config) if config else None
        self.settings: Settings = load_settings(self.config)
        self._create = create
        self._opening = opening if self.has_review else silent
        """Told how it goes, if the review has to be brought up to date as it is opened."""
        self._connected: Warehouse | None = None
        self._connecting = threading.Lock()
        self._identities: dict[Address, Identity | None] = {}
        self.address = self._locate()
        """None if nothing names a warehouse."""

    @cached_property
    def review(self) -> Review:
        opening, self._opening = self._opening, silent
        review = Review(self.path, self.settings, create=self._create, progress=opening)
        try:
            if backup := review.untold_backup():
                logging.getLogger(__name__).warning(
                    "The review was upgraded to a format that an older lakevet cannot open. "
                    "A copy from before is kept in %s",
                    visible(str(backup)),
                )
            review.identify = self.identity
            follow_policy(review, self.user)
            follow_rules(review, opening)
        except BaseException:
            review.close()
            raise
        if self._connected:
            review.remember("address", self.address)
        return review

    @property
    def operator(self) -> str:
        """Who runs the command, which `by` does not change."""
        try:
            return os.environ.get("LAKEVET_USER") or _login_name()
        except LakevetError:
            return self.user

    def identity(self) -> Identity | None:
        """Whom the workspace says is signed in; None with no workspace, or no answer."""
        if (address := self.address) is None or address.local:
            return None
        if address not in self._identities:
            name = signed_in(address)
            self._identities[address] = Identity(name, address.label) if name else None
        return self._identities[address]

    @property
    def has_review(self) -> bool:
        return self.path.exists()

    def _locate(self) -> Address | None:
        remembered = self.review.recall("address", Address) if self.has_review else None
        return locate(self.options, remembered, self.path.parent)

    def require_address(self) -> Address:
        if self.address is None:
            raise LakevetError(
                "This needs a warehouse. Give --local FILE.duckdb or --profile NAME, "
                "or set DATABRICKS_HOST, DATABRICKS_TOKEN and DATABRICKS_WAREHOUSE_ID."
            )
        return self.address

    def warehouse(self, progress: Progress = silent) -> Warehouse:
        """Connects once. The review remembers an address only when it has worked."""
        with self._connecting:
            if self._connected is None:
                self._connected = connect(self.require_address(), progress)
                if self.has_review and self.review.recall("address", Address) != self.address:
                    self.review.remember("address", self.address)
            return self._connected

    def on(self, review: Path) -> "Workbench":
        """The same person, settings and warehouse, with another review file."""
        return Workbench(review, **self.arguments(), create=True)

    def arguments(self) -> dict[str, Any]:
        """What makes the same workbench again, in another process."""
        return msgspec.structs.asdict(self.options) | {"by": self.user, "config": self.config}

    def switch_warehouse(self, warehouse: str, progress: Progress = silent) -> None:
        """Use another warehouse of the same workspace, if it can be reached."""
        before = self.options, self.address
        self.disconnect()
        self.options = WarehouseOptions(None, self.options.profile, warehouse)
        try:
            self.address = self._locate()
            self.warehouse(progress)
        except (LakevetError, Cancelled):
            self.options, self.address = before
            raise

    def cancel_reads(self) -> None:
        if self._connected:
            self._connected.cancel()

    def disconnect(self) -> None:
        warehouse, self._connected = self._connected, None
        if warehouse:
            warehouse.close()

    def close(self) -> None:
        self.disconnect()
        if review := self.__dict__.get("review"):
            review.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError) as error:  # a container's user can have no name
        raise LakevetError("This user has no login name. Give --by or LAKEVET_USER.") from error
