"""What a workspace offers beside SQL: files in volumes, governed tags, and its sign-in."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from ..errors import LakevetError
from ..progress import Progress, silent
from .address import Address
from .base import NOT_FOUND, Refused
from .policies import Lister

if TYPE_CHECKING:
    from databricks.sdk.config import Config
    from databricks.sdk.service.files import FilesAPI

    from .databricks.workspace import Workspace

_CHUNK_BYTES = 1 << 20


@lru_cache(maxsize=1)
def _workspace(address: Address) -> "Workspace":
    """Kept, so that a folder of files costs one sign-in."""
    from .databricks.workspace import Workspace

    return Workspace(address)


def _files(workspace: "Workspace") -> "FilesAPI":
    from databricks.sdk.service.files import FilesAPI

    return FilesAPI(workspace.api)


def workspace_config(address: Address) -> "Config":
    """The SDK's configuration, signed in: it has the `host`, and `authenticate()` for headers."""
    return _workspace(address).config


def list_volume(address: Address, path: str) -> list[str]:
    """The file at a `/Volumes` path, or all the files under that folder; sorted."""
    workspace, path = _workspace(address), path.rstrip("/")
    files = _files(workspace)
    if not path.startswith("/Volumes/") or path.count("/") < 4:
        raise LakevetError(f"{path} is not a path under /Volumes/catalog/schema/volume.")
    try:
        with workspace.calling(f"list {path}"):
            return sorted(_walk(files, path))
    except Refused as not_a_folder:
        try:
            with workspace.calling(f"read {path}"):
                files.get_metadata(path)
        except Refused:
            raise not_a_folder from None
    return [path]


def _walk(files: "FilesAPI", folder: str) -> Iterator[str]:
    for entry in files.list_directory_contents(folder):
        if entry.path and entry.is_directory:
            yield from _walk(files, entry.path.rstrip("/"))
        elif entry.path:
            yield entry.path


def download(address: Address, path: str, to: Path, progress: Progress = silent) -> None:
    """Leaves nothing at `to` unless the whole file came."""
    workspace = _workspace(address)
    try:
        with to.open("wb") as target:
            for chunk, size in _chunks(workspace, path):
                target.write(chunk)
                progress(f"Downloading {path.rpartition('/')[2]}", target.tell(), size)
    except BaseException:
        to.unlink(missing_ok=True)
        raise


def _chunks(workspace: "Workspace", path: str) -> Iterator[tuple[bytes, int | None]]:
    with workspace.calling(f"download {path}"):
        reply = _files(workspace).download(path)
        size = int(reply.content_length) if reply.content_length else None
        assert reply.contents is not None
        with reply.contents as source:
            while chunk := source.read(_CHUNK_BYTES):
                yield chunk, size


def policy_lister(address: Address) -> Lister:
    from .databricks.workspace import Workspace

    return Workspace(address).policies


def allowed_tag_values(address: Address, key: str) -> list[str] | None:
    """None if the tag is not governed. With an empty list, only the bare key is allowed."""
    if address.local:
        return None

    workspace = _workspace(address)
    from databricks.sdk.service.tags import TagPoliciesAPI

    try:
        with workspace.calling(f"read the policy of the tag {key!r}"):
            policy = TagPoliciesAPI(workspace.api).get_tag_policy(quote(key, safe=""))
    except Refused as error:
        if error.error_class == NOT_FOUND:
            return None
        raise
    return [value.name for value in policy.values or []]


def read_remote(address: Address, path: str, most: int) -> bytes:
    """The first bytes of a file in a volume or in the workspace."""
    workspace = _workspace(address)
    with workspace.calling(f"read {path}"):
        if path.startswith("/Volumes/"):
            source = _files(workspace).download(path).contents
        else:
            from databricks.sdk.mixins.workspace import WorkspaceExt
            from databricks.sdk.service.workspace import ExportFormat

            source = WorkspaceExt(workspace.api).download(path, format=ExportFormat.AUTO)
        assert source is not None
        with source:
            data = bytearray()
            while len(data) < most and (chunk := source.read(_CHUNK_BYTES)):
                data += chunk
            return bytes(data[:most])
