"""The profiles in `~/.databrickscfg`, read without the SDK, which is slow to import."""

import configparser
import os
from pathlib import Path

from ..errors import LakevetError

Profile = dict[str, str]
_SETTINGS = "__settings__"


def read_profiles() -> dict[str, Profile]:
    return {name: values for name, values in _sections().items() if name != _SETTINGS}


def read_profile(name: str) -> Profile:
    profiles = read_profiles()
    if name not in profiles:
        known = f"Choose from {', '.join(profiles)}." if profiles else "Run databricks auth login."
        raise LakevetError(f"There is no profile {name!r} in {_file()}. {known}")
    return profiles[name]


def default_profile() -> str | None:
    sections = _sections()
    chosen = sections.get(_SETTINGS, {}).get("default_profile")
    return chosen or ("DEFAULT" if "host" in sections.get("DEFAULT", {}) else None)


def _file() -> Path:
    return Path(os.environ.get("DATABRICKS_CONFIG_FILE") or "~/.databrickscfg").expanduser()


def _sections() -> dict[str, Profile]:
    # As in the SDK, DEFAULT is a profile like any other, and lends nothing to the rest.
    parser = configparser.ConfigParser(default_section="", interpolation=None)
    try:
        parser.read(_file(), encoding="utf-8")
    except (configparser.Error, UnicodeDecodeError):
        # The parser's message would quote the line, which may hold a token.
        raise LakevetError(f"{_file()} is not a valid profiles file. Correct it.") from None
    return {name: dict(parser[name]) for name in parser.sections() if parser[name]}
