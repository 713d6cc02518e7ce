"""Which warehouse is meant, decided without the network: this runs before the first paint."""

import os
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from ..errors import LakevetError
from .address import Address, WarehouseOptions, local_catalog
from .local_files import named_file, remembered_file
from .profiles import Profile, default_profile, read_profile, read_profiles


def locate(
    options: WarehouseOptions, remembered: Address | None, near: Path = Path()
) -> Address | None:
    """Flags first, then what the review remembers, then the environment or the default profile.

    `near` is the review's folder, which may have been moved or copied with its local catalog.
    """
    if options.local and (options.profile or options.warehouse):
        raise LakevetError("Give --local or a Databricks --profile or --warehouse, not both.")
    own = None
    if remembered and remembered.local:
        own = remembered_file(remembered, near)
        if not (options.local or options.profile or options.warehouse):
            return own
    if options.local:
        address = named_file(options.local, near)
    else:
        address = _workspace(options, remembered if remembered and remembered.host else None)
    if remembered and address and not _same_place(remembered, own, address):
        ours, theirs = (place.local or place.label for place in (own or remembered, address))
        raise LakevetError(
            f"This review belongs to {ours}, not {theirs}. "
            "Name that one, or start another review with --review."
        )
    return address


def workspace_url(host: str) -> str:
    """`https://host[:port]`, from a host as people paste it."""
    try:
        parts = urlsplit(host.strip() if "://" in host else f"https://{host.strip()}")
        name, port = parts.hostname, parts.port
    except ValueError:
        parts = name = port = None
    if not parts or not name or re.search(r"\s", name):
        shown = host.rpartition("@")[2][:100]
        raise LakevetError(f"{shown!r} is not a workspace address, such as https://example.com.")
    if parts.scheme != "https":
        raise LakevetError(f"A workspace is reached over HTTPS only. Use https://{name}.")
    name = f"[{name}]" if ":" in name else name
    return f"https://{name}" if port in (None, 443) else f"https://{name}:{port}"


def _same_place(remembered: Address, own: Address | None, address: Address) -> bool:
    if not (remembered.local and address.local):
        same_id = _id_of(remembered) in (None, address.workspace_id)
        return remembered.host == address.host and same_id
    if own and own.local and os.path.exists(own.local):
        return os.path.samefile(own.local, address.local)
    return local_catalog(remembered.local) == local_catalog(address.local)


def _workspace(options: WarehouseOptions, remembered: Address | None) -> Address | None:
    profile = options.profile or _unnamed_profile(remembered)
    settings = read_profile(profile) if profile else {}
    host = (
        settings.get("host")
        or os.environ.get("DATABRICKS_HOST")
        or (remembered and remembered.host)
    )
    if not host:
        if profile or options.warehouse:
            raise LakevetError("No workspace is named. Set DATABRICKS_HOST, or a profile's host.")
        return None
    warehouse = (
        options.warehouse
        or (remembered and remembered.warehouse)
        or settings.get("warehouse_id")
        or os.environ.get("DATABRICKS_WAREHOUSE_ID")
        or os.environ.get("DATABRICKS_HTTP_PATH")
    )
    url = workspace_url(host)
    ids = {_id_in(host), _id_in(warehouse), _id_of_profile(settings)} - {None}
    if not _id_of_profile(settings):
        ids |= {_checked(os.environ.get("DATABRICKS_WORKSPACE_ID"))} - {None}
    if len(ids) > 1:
        raise LakevetError(
            f"The workspaces {' and '.join(sorted(map(str, ids)))} are both named, in the host, "
            "the workspace id or the warehouse's HTTP path. Name one."
        )
    if not ids and remembered and remembered.host == url:
        ids = {_id_of(remembered)}
    return Address(
        host=url, profile=profile, warehouse=warehouse or None, workspace_id=next(iter(ids), None)
    )


def _id_in(url: str | None) -> str | None:
    query = parse_qs((url or "").strip().partition("#")[0].partition("?")[2])
    return _checked((query.get("w") or query.get("o") or [None])[0])


def _id_of(address: Address) -> str | None:
    return address.workspace_id or _id_in(address.warehouse)


def _id_of_profile(settings: Profile) -> str | None:
    return _checked(settings.get("workspace_id")) or _id_in(settings.get("host"))


def _checked(workspace_id: str | None) -> str | None:
    workspace_id = (workspace_id or "").strip()
    # The Databricks CLI writes "none" into a profile that is for the account alone.
    if workspace_id in ("", "none"):
        return None
    if not re.fullmatch(r"[\w.-]{1,100}", workspace_id, re.ASCII):
        raise LakevetError(f"{workspace_id[:100]!r} is not a workspace id, such as 1234567890.")
    return workspace_id


def _unnamed_profile(remembered: Address | None) -> str | None:
    """The profile to use when no flag names one. A colleague's review may name one of theirs."""
    if remembered and remembered.profile and remembered.profile in read_profiles():
        return remembered.profile
    if named := os.environ.get("DATABRICKS_CONFIG_PROFILE"):
        return named
    if os.environ.get("DATABRICKS_HOST"):
        return None
    if not remembered:
        return default_profile()
    ids = {
        name: _id_of_profile(settings)
        for name, settings in read_profiles().items()
        if is_host_of(settings.get("host", ""), remembered)
    }
    wanted = _id_of(remembered)
    fitting = [name for each in (wanted, None) for name in ids if ids[name] == each]
    if not (fitting or wanted) and len(set(ids.values())) > 1:
        raise LakevetError(
            f"This review does not say which workspace of {remembered.label} it belongs to. "
            f"Name it with --profile: {', '.join(ids)}."
        )
    return next(iter(fitting or ([] if wanted else ids)), None)


def is_host_of(host: str, address: Address) -> bool:
    try:
        return workspace_url(host) == address.host
    except LakevetError:
        return False
