"""What one object's file holds, and the seal that ties each decision to what was decided."""

from hashlib import sha256
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ..errors import LakevetError
from ..kinds import KINDS
from ..model.suggestion import Proposal
from ..model.target import Target, place_of

SCHEMA_FILE = "lakevet.schema.json"
SCHEMA_TITLE = "Decisions exported by lakevet"
_sorted_json = msgspec.json.Encoder(order="sorted").encode


class Decision(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Who decided, when and why. Only an export writes this."""

    by: str
    at: Annotated[str, Meta(description="ISO 8601, in UTC.")]
    why: str | None = None
    also_by: Annotated[tuple[str, ...], Meta(description="Who gave a further approval.")] = ()
    waived: Annotated[tuple[str, ...], Meta(description="The holds that were let through.")] = ()
    replaces: Annotated[tuple[str, ...], Meta(description="Digests of what it may overwrite.")] = ()
    digests: Annotated[tuple[str, ...], Meta(description="Digests of what was rejected.")] = ()
    seal: Annotated[str, Meta(description="A digest of the target, value and decision.")] = ""


class Entry(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A value for the object, a column or a nested field. With no decision it is a suggestion."""

    kind: Annotated[str, Meta(description="Such as comment, pii, tag or fk.")]
    column: str | None = None
    field: Annotated[tuple[str, ...], Meta(description="The steps below the column.")] = ()
    value: Annotated[
        Any, Meta(description="In the shape of its kind. Rejections and pins have none.")
    ] = None
    approved: Decision | None = None
    rejected: Decision | None = None
    pinned: Decision | None = None

    @property
    def decision(self) -> Decision | None:
        return self.approved or self.rejected or self.pinned

    @property
    def place(self) -> str | None:
        return place_of(self.column, self.field)

    def target(self, whole: Target) -> Target:
        return Target(whole.name, self.column, self.field, whole.object)

    def proposal(self, whole: Target) -> Proposal:
        """`LakevetError` if it is of no known kind, or its value has the wrong shape."""
        if self.field and self.column is None:
            raise LakevetError("A field needs its column.")
        return Proposal(self.kind, self.target(whole), KINDS[self.kind].normalise(self.value))


class Document(msgspec.Struct, forbid_unknown_fields=True):
    """The decisions on one table or other object."""

    lakevet: Annotated[Literal[1], Meta(description="The version of this format.")]
    object: Annotated[str, Meta(description="Such as table, schema, catalog or volume.")]
    name: str
    entries: list[Entry]

    @property
    def target(self) -> Target:
        return Target(self.name, object=self.object)


def seal_of(whole: Target, entry: Entry, decision: Decision) -> str:
    """It shows an edit. It is no signature: anybody can work it out."""
    sealed = (
        (whole.object, whole.name, entry.column, entry.field, entry.kind, entry.value),
        (entry.approved is None, entry.rejected is None, entry.pinned is None),
        (decision.by, decision.at, decision.why),
        (decision.also_by, decision.waived, decision.replaces, decision.digests),
    )
    return sha256(_sorted_json(sealed)).hexdigest()[:16]


def is_sealed(whole: Target, entry: Entry) -> bool:
    decision = entry.decision
    return decision is not None and decision.seal == seal_of(whole, entry, decision)


def json_schema() -> str:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    schema = {"$schema": dialect, "title": SCHEMA_TITLE, **msgspec.json.schema(Document)}
    return msgspec.json.format(msgspec.json.encode(schema)).decode() + "\n"
