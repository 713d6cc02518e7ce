"""Which warehouse is meant, decided without the network: this runs before the first paint."""

import configparser
import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from ..errors import LakevetError
from .address import Address, WarehouseOptions, local_catalog


def locate(options: WarehouseOptions, remembered: Address | None) -> Address | None:
    """Flags first, then what the review remembers, then the environment or the default profile."""
    if options.local and (options.profile or options.warehouse):
        raise LakevetError("Give --local or a Databricks --profile or --warehouse, not both.")
    if options.local:
        address = _local(options.local)
    elif remembered and remembered.local and not (options.profile or options.warehouse):
        return _found_again(remembered.local)
    else:
        address = _workspace(options, remembered if remembered and remembered.host else None)
    if remembered and address and not _same_place(remembered, address):
        raise LakevetError(
            f"This review belongs to {remembered.label}, not {address.label}. "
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


def _found_again(file: str) -> Address:
    """A folder can move with both its review and its catalog."""
    nearby = Path(Path(file).name).absolute()
    return Address(local=str(nearby) if not Path(file).exists() and nearby.is_file() else file)


def _same_place(remembered: Address, address: Address) -> bool:
    if not (remembered.local and address.local):
        return remembered.host == address.host
    if Path(remembered.local).exists():
        return os.path.samefile(remembered.local, address.local)
    return local_catalog(remembered.local) == local_catalog(address.local)


def _workspace(options: WarehouseOptions, remembered: Address | None) -> Address | None:
    profile = options.profile or (remembered and remembered.profile) or None
    host = None if profile else os.environ.get("DATABRICKS_HOST")
    if not options.profile and remembered and profile and profile not in _profiles():
        # The review was made under someone else's profile.
        profile, host = None, os.environ.get("DATABRICKS_HOST")
    profile = profile or os.environ.get("DATABRICKS_CONFIG_PROFILE") or None
    settings = _profile(profile) if profile else {} if host else _profiles().get("DEFAULT", {})
    if profile:
        host = settings.get("host") or os.environ.get("DATABRICKS_HOST")
    elif not host and remembered:
        host = remembered.host
    host = host or settings.get("host")
    if not host:
        if profile or options.warehouse:
            raise LakevetError("No workspace is named. Set DATABRICKS_HOST, or a profile's host.")
        return None
    warehouse = (
        options.warehouse
        or (remembered and remembered.warehouse)
        or os.environ.get("DATABRICKS_WAREHOUSE_ID")
        or os.environ.get("DATABRICKS_HTTP_PATH")
        or settings.get("warehouse_id")
    )
    return Address(host=workspace_url(host), profile=profile, warehouse=warehouse or None)


def _profile(name: str) -> Mapping[str, str]:
    profiles = _profiles()
    if name not in profiles:
        known = f"Choose from {', '.join(profiles)}." if profiles else "Run databricks auth login."
        raise LakevetError(f"There is no profile {name!r} in {_profiles_file()}. {known}")
    return profiles[name]


def _profiles_file() -> Path:
    return Path(os.environ.get("DATABRICKS_CONFIG_FILE") or "~/.databrickscfg").expanduser()


def _profiles() -> dict[str, Mapping[str, str]]:
    # As in the SDK, DEFAULT is a profile like any other, and lends nothing to the rest.
    parser = configparser.ConfigParser(default_section="", interpolation=None)
    try:
        parser.read(_profiles_file(), encoding="utf-8")
    except (configparser.Error, UnicodeDecodeError):
        # The parser's message would quote the line, which may hold a token.
        raise LakevetError(
            f"{_profiles_file()} is not a valid profiles file. Correct it."
        ) from None
    return {name: parser[name] for name in parser.sections() if parser[name]}
