"""Which warehouse is meant. A review stores this, so it never holds a secret."""

from pathlib import Path

import msgspec


class WarehouseOptions(msgspec.Struct, frozen=True):
    """What the user named this time: `--local`, `--profile`, `--warehouse`."""

    local: str | None = None
    profile: str | None = None
    warehouse: str | None = None


class Address(msgspec.Struct, frozen=True, omit_defaults=True):
    """Either `local`, an absolute path, or `host` with how to reach a warehouse there."""

    local: str | None = None
    host: str | None = None
    profile: str | None = None
    warehouse: str | None = None
    """A name or an id."""
    workspace_id: str | None = None
    """Which of the host's workspaces; an account's host serves them all."""
    relative: str | None = None
    """The way to `local` from the review's folder, by which a copy finds its own catalog."""

    @property
    def query(self) -> str:
        """What names the workspace in a URL."""
        if not self.workspace_id:
            return ""
        return f"?{'o' if self.workspace_id.isdigit() else 'w'}={self.workspace_id}"

    @property
    def headers(self) -> dict[str, str]:
        """What names the workspace in a request."""
        return {"X-Databricks-Workspace-Id": self.workspace_id} if self.workspace_id else {}

    @property
    def label(self) -> str:
        """The workspace or local catalog, as a plan or a status line names it."""
        if self.local:
            return f"local {self.local.replace(chr(92), '/').rpartition('/')[2]}"
        return (self.host or "").removeprefix("https://") + (self.query and f"/{self.query}")


class WarehouseInfo(msgspec.Struct, frozen=True):
    id: str
    name: str
    state: str | None = None
    """Lowercase: `running`, `starting`, `stopped`. None where the workspace does not say."""


class Description(msgspec.Struct, frozen=True):
    """What the status chip shows."""

    workspace: str
    identity: str | None
    warehouse: str
    state: str | None


def local_catalog(path: Path | str) -> str:
    """The name of the catalog that a DuckDB file holds."""
    return Path(path).stem.lower()
