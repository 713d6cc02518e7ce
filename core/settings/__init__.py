"""`lakevet.yaml`: what a site or a person sets once."""

from typing import Annotated, Literal

import msgspec

from .model import ModelSettings
from .owners import is_owner_name
from .pii import PiiSettings
from .policy import Requirement

EXPORTED_TAG_KEYS = "lakevet_tags"
"""The key of dbt's `meta` under which an export lists those that are tags."""


class TagSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    classification: str = "data_classification"
    type: str = "data_subclassification"
    domain: str = "domain"
    subdomain: str = "subdomain"
    write_none: bool = False
    """Tag clean columns with the text `None`, as dbxmetagen does."""
    from_meta: tuple[str, ...] = ()
    """The keys of dbt's `meta` that are tags, besides the four above."""

    @property
    def in_meta(self) -> tuple[str, ...]:
        return self.classification, self.type, self.domain, self.subdomain, *self.from_meta

    def __post_init__(self) -> None:
        if len({self.classification, self.type, self.domain, self.subdomain} - {""}) < 4:
            raise ValueError("The four tag keys need four different names")


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    query: str
    decision: Literal["accept", "reject"]
    reason: str
    allow: list[str] = []


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    tags: TagSettings = TagSettings()
    rules: list[Rule] = []
    policy: list[Requirement] = []
    masks: dict[str, str | list[str]] = {}
    """By class or type, the functions that `suggest masks` offers: the first that fits."""
    owners: dict[str, str] = {}
    """Patterns of names, each with its owner. Later entries win."""
    ontologies: list[str] = []
    """For `suggest entities`: `general`, `health` or paths."""
    filters: dict[str, str] = {}
    keymap: str = "default"
    """`default`, `emacs`, or the path of a file that overrides one of them."""
    theme: Literal["dark", "light"] = "dark"
    check_ahead: bool = True
    """Whether the screen checks the rows ahead of the cursor while the warehouse is running."""
    statement_timeout_seconds: Annotated[float, msgspec.Meta(gt=0, le=86_400)] = 300
    """After which an apply or a rollback cancels a statement."""
    receipts: Annotated[str, msgspec.Meta(pattern=r"^(/[^/]+)+$")] | None = "/Shared/.lakevet"
    """The workspace folder for the receipts of applies from YAML. With none, no receipt is kept."""
    model: ModelSettings = msgspec.field(default_factory=ModelSettings)
    pii: PiiSettings = msgspec.field(default_factory=PiiSettings)
    folder: str = "."
    """What relative paths in the settings start from: by default the file's own folder."""

    def __post_init__(self) -> None:
        for pattern, name in self.owners.items():
            if not is_owner_name(name):
                raise ValueError(f"The owner of {pattern!r} needs a name, on one line")
