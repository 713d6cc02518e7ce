"""The domains and subdomains that a table can be given."""

from pathlib import Path

import msgspec

from ...errors import LakevetError
from ...model.tag_rules import tag_problem
from ...settings import Settings
from ...settings.load import read_yaml

DEFAULT = Path(__file__).with_name("domains.yaml")
MAX_ENTRIES = 2_000
"""Domains and subdomains together; every request holds them all."""


class Domain(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    description: str = ""
    subdomains: list[str] | dict[str, str] = []
    """Names, or name to description."""


Taxonomy = dict[str, Domain]


def load_taxonomy(settings: Settings, path: str | Path | None = None) -> Taxonomy:
    """The named file, else the one in the settings, else the default."""
    if not path and settings.model.taxonomy:
        path = Path(settings.folder) / Path(settings.model.taxonomy).expanduser()
    path = Path(path or DEFAULT)
    taxonomy = {
        name: entry if isinstance(entry, Domain) else Domain(subdomains=entry or [])
        for name, entry in read_yaml(path, dict[str, Domain | list[str] | None]).items()
    }
    names = [*taxonomy, *(name for domain in taxonomy.values() for name in domain.subdomains)]
    if not 0 < len(names) <= MAX_ENTRIES:
        raise LakevetError(f"{path} must list from 1 to {MAX_ENTRIES:,} domains and subdomains.")
    for name in names:
        if problem := tag_problem(settings.tags.domain, name) if name else "It is empty.":
            raise LakevetError(f"{name[:60]!r} in {path} cannot be a tag's value. {problem}")
    return taxonomy


def domain_choices(settings: Settings) -> dict[str, list[str]]:
    """Each domain's subdomains."""
    return {name: list(domain.subdomains) for name, domain in load_taxonomy(settings).items()}
