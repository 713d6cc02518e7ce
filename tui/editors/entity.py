"""A picker for a table's entity type, or a column's role."""

from ...core.errors import LakevetError
from ...core.kinds.entity import ROLE_TAG, ROLES, TYPE_TAG, EntityKind
from ..dialogs.form import InputLine, matching
from ..widgets.choices import Choice
from .base import FormEditor, Spot, Subject


class EntityEditor(FormEditor):
    EDITS, ACTION = (EntityKind.name,), "add_tag"

    @classmethod
    def offers(cls, spot: Spot) -> list[Choice]:
        label, key = ("entity type", TYPE_TAG) if spot.target.column is None else ("role", ROLE_TAG)
        place = spot.state.find(spot.target)
        held = {key: place.tags.get(key, "") if place else ""}
        return [Choice(label, "", next(reversed(spot.values), held))]

    def __init__(self, subject: Subject) -> None:
        from ...core.ontology import known_types

        super().__init__(subject)
        proposal = subject.proposal
        self._known: dict[str, str]
        if proposal.target.column is None:
            types = known_types(self.review.settings)
            self._label, self._key = "type", TYPE_TAG
            self._known = {name: each.description[:200] for name, each in types.items()}
        else:
            self._label, self._key, self._known = (
                "role",
                ROLE_TAG,
                dict.fromkeys(map(str, ROLES), ""),
            )
        self.lay_out([InputLine(self._label, proposal.value.get(self._key) or "", self._offer)])

    def _offer(self, typed: str) -> list[Choice]:
        names = list(self._known)
        fitting = names if typed in names else matching(names, typed)
        return [Choice(name, self._known[name]) for name in fitting]

    def value(self) -> object:
        if not (word := self.texts[0].strip()):
            raise LakevetError(f"Give a {self._label}.")
        return self.subject.proposal.value | {self._key: word}
