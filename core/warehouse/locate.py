"""Which warehouse is meant, decided without the network: this runs before the first paint."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from ..errors import LakevetError
from .address import Address, WarehouseOptions, local_catalog
from .profiles import default_profile, read_profile, read_profiles


def locate(
    options: WarehouseOptions, remembered: Address | None, near: Path = Path()
) -> Address | None:
    """Flags first, then what the review remembers, then the environment or the default profile.

    `near` is the review's folder, where a remembered file that has gone is looked for.
    """
    if options.local and (options.profile or options.warehouse):
        raise LakevetError("Give --local or a Databricks --profile or --warehouse, not both.")
    if options.local:
        address = _local(options.local)
    elif remembered and remembered.local and not (options.profile or options.warehouse):
        return _found_again(Path(remembered.local), near)
    else:
        address = _workspace(options, remembered if remembered and remembered.host else None)
    if remembered and address and not _same_place(remembered, address):
        ours, theirs = (place.local or place.label for place in (remembered, address))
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


def _local(file: str) -> Address:
    path = Path(os.path.abspath(os.path.expanduser(file)))
    if not path.is_file():
        raise LakevetError(f"There is no DuckDB file at {path}. Check the path after --local.")
    if re.search(r"[\s.]|\$\{", path.stem):
        raise LakevetError(
            f"{path.name} names the catalog {path.stem!r}, but a catalog's name has no dot or "
            "space. Rename the file."
        )
    return Address(local=str(path))


def _found_again(file: Path, near: Path) -> Address:
    """A folder can move with both its review and its catalog."""
    tails = (near.joinpath(*file.parts[depth:]) for depth in range(1, len(file.parts)))
    found = next((path for path in (file, *tails) if path.is_file()), file)
    return Address(local=os.path.abspath(found))


def _same_place(remembered: Address, address: Address) -> bool:
    if not (remembered.local and address.local):
        return remembered.host == address.host
    if Path(remembered.local).exists():
        return os.path.samefile(remembered.local, address.local)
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
    return Address(host=workspace_url(host), profile=profile, warehouse=warehouse or None)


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
    hosts = {name: values.get("host", "") for name, values in read_profiles().items()}
    return next((name for name, host in hosts.items() if is_host_of(host, remembered)), None)


def is_host_of(host: str, address: Address) -> bool:
    try:
        return workspace_url(host) == address.host
    except LakevetError:
        return False
