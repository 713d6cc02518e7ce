"""Tags: a picker for a sensitivity type or a domain, and keys and values for the rest."""

from textual import events
from textual.app import ComposeResult

from ...core.decide.classifying import retyped, type_in
from ...core.errors import LakevetError
from ...core.kinds import KINDS, full_text
from ...core.kinds.domain import domain_keys, domains_among
from ...core.kinds.tag import TagKind
from ...core.model import sensitivity
from ...core.model.row import Row
from ...core.model.suggestion import Tags, Value
from ...core.review.select import values_in_use
from ...core.settings import Settings
from ..dialogs.form import InputLine, matching
from ..dialogs.pick import digit, numbered
from ..widgets.choices import Choice, Choices
from .base import Editor, FormEditor, Spot, Subject

_TYPES = {
    sensitivity.NOT_SENSITIVE: "not sensitive",
    "pii": "identifies a person",
    "pci": "payment card data",
    "medical_information": "health, no identity",
    "phi": "health and identity",
    "all": "health and card",
}


def _tags_to_be(spot: Spot) -> Tags:
    """The target's tags once what is accepted has been applied."""
    place = spot.state.find(spot.target)
    tags: Tags = dict(place.tags) if place else {}
    for row in spot.accepted:
        if isinstance(KINDS[row.kind], TagKind):
            tags |= row.value
    return tags


class SensitivityEditor(Editor):
    CONTEXT = "choice"
    HINTS = {"submit": "save and accept", "down": "down", "up": "up", "back": "cancel"}
    EDITS, ACTION = ("pii",), "add_tag"

    @classmethod
    def offers(cls, spot: Spot) -> list[Choice]:
        tags, held = spot.settings.tags, _tags_to_be(spot)
        type_ = held.get(tags.type) or sensitivity.NOT_SENSITIVE
        level = held.get(tags.classification) or sensitivity.PROTECTED
        return [Choice("sensitivity", "", sensitivity.tags_for(type_, tags, level=level))]

    @classmethod
    def carried_over(cls, before: Value, after: Value, other: Value, settings: Settings) -> Value:
        """Only the type: each row keeps its level and its keys."""
        return retyped(other, type_in(after, settings.tags), settings.tags)

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        was = type_in(subject.proposal.value, self.bench.settings.tags)
        types = _TYPES | {was: _TYPES.get(was, "your site's own")}
        choices = [Choice(name, hint, name) for name, hint in types.items()]
        self.choices = self.active = Choices(numbered(choices))
        self.choices.cursor = list(types).index(was)
        self.choices.on_move = self.preview

    def inputs(self) -> ComposeResult:
        yield self.choices

    def value(self) -> object:
        type_ = self.choices.choices[self.choices.cursor].value
        return retyped(self.subject.proposal.value, type_, self.bench.settings.tags)

    async def start(self) -> None:
        self.preview()

    async def handle(self, event: events.Key | events.Paste) -> None:
        if (index := digit(event, self.choices.count)) is not None:
            self.choices.move_to(index)
        else:
            await super().handle(event)


class DomainEditor(FormEditor):
    EDITS, ACTION = ("domain",), "add_tag"

    @classmethod
    def offers(cls, spot: Spot) -> list[Choice]:
        tags, held = spot.settings.tags, _tags_to_be(spot)
        domain = {key: held[key] for key in (tags.domain, tags.subdomain) if key in held}
        return [Choice("domain", "", {tags.domain: ""} | domain)]

    def __init__(self, subject: Subject) -> None:
        from ...core.suggest.llm.taxonomy import domain_choices

        super().__init__(subject)
        value, settings = subject.proposal.value, self.review.settings
        known = self._known = domains_among(values_in_use(self.review, "domain"), settings.tags)
        for name, subdomains in domain_choices(settings).items():
            known[name] = list(dict.fromkeys([*known.get(name, []), *subdomains]))
        self._keys = domain_keys(value, settings.tags)
        domain, subdomain = (value.get(key) or "" for key in self._keys)
        self.lay_out(
            [
                InputLine("domain", domain, lambda typed: self._offer(list(known), typed)),
                InputLine("subdomain", subdomain, self._subdomains, "none"),
            ]
        )

    def _subdomains(self, typed: str) -> list[Choice]:
        return self._offer(self._known.get(self.texts[0].strip(), []), typed)

    @staticmethod
    def _offer(names: list[str], typed: str) -> list[Choice]:
        return [Choice(name) for name in (names if typed in names else matching(names, typed))]

    def value(self) -> object:
        domain, subdomain = (text.strip() for text in self.texts)
        if not domain:
            raise LakevetError("Give a domain.")
        value = self.subject.proposal.value | {self._keys[0]: domain}
        if subdomain or self._keys[1] in value:
            value[self._keys[1]] = subdomain or None
        return value


class TagEditor(FormEditor):
    HINTS = {"submit": "save and accept", "complete": "next field", "back": "cancel"}
    EDITS, ACTION = ("tag",), "add_tag"

    @classmethod
    def offers(cls, spot: Spot) -> list[Choice]:
        accepted = (Choice(full_text(spot.kind, value), "accepted", value) for value in spot.values)
        return [Choice("any other tag", "", {}), *accepted]

    @classmethod
    def sort_of(cls, row: Row) -> str:
        return f"{row.kind} {', '.join(sorted(row.value))}"

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        lines = []
        for key, value in (subject.proposal.value or {"": ""}).items():
            lines.append(
                InputLine("key", f"-{key}" if value is None else key, None, "-key removes it")
            )
            lines.append(InputLine("value", value or "", None, "none"))
        self.lay_out(lines)

    def value(self) -> object:
        texts = self.texts
        pairs = [(key, value) for key, value in zip(texts[::2], texts[1::2], strict=True) if key]
        if not pairs:
            raise LakevetError("Give a tag key.")
        tags: Tags = {
            key.removeprefix("-"): None if key[0] == "-" else value for key, value in pairs
        }
        return tags
