"""Tags: a picker for a sensitivity type or a domain, and keys and values for the rest."""

from textual import events
from textual.app import ComposeResult

from ...core.errors import LakevetError
from ...core.model import sensitivity
from ...core.model.suggestion import Tags, Value
from ...core.settings import Settings
from ..dialogs.form import Entry, Form, matching
from ..dialogs.pick import digit, numbered
from ..widgets.choices import Choice, Choices
from .base import Editor, Subject

_TYPES = {
    sensitivity.NOT_SENSITIVE: "not sensitive",
    "pii": "identifies a person",
    "pci": "payment card data",
    "medical_information": "health, no identity",
    "phi": "health and identity",
    "all": "health and card",
}


class FormEditor(Editor, Form[Value]):
    HINTS = {"submit": "save and accept", "down": "choose", "complete": "next", "back": "cancel"}

    def inputs(self) -> ComposeResult:
        return Form.inputs(self)

    def filled(self) -> None:
        self.preview()


class SensitivityEditor(Editor):
    CONTEXT = "choice"
    HINTS = {"submit": "save and accept", "down": "down", "up": "up", "back": "cancel"}

    def __init__(self, subject: Subject, settings: Settings) -> None:
        super().__init__(subject)
        self._tags, value = settings.tags, subject.proposal.value
        was = sensitivity.type_of(value, sensitivity.tag_keys(value, settings.tags))
        types = _TYPES | {was: _TYPES.get(was, "your site's own")}
        choices = [Choice(name, hint, name) for name, hint in types.items()]
        self.choices = self.active = Choices(numbered(choices))
        self.choices.cursor = list(types).index(was)
        self.choices.on_move = self.preview

    def inputs(self) -> ComposeResult:
        yield self.choices

    def value(self) -> object:
        return self._retyped(self.subject.proposal.value)

    def carried_over(self, before: Value, after: Value, other: Value) -> Value:
        """Only the type: each row keeps its level and its keys."""
        return self._retyped(other)

    def _retyped(self, value: Value) -> Tags:
        type_ = self.choices.choices[self.choices.cursor].value
        keys = sensitivity.tag_keys(value, self._tags)
        if type_ == sensitivity.type_of(value, keys):
            return value
        level = value.get(keys[0])
        level = sensitivity.PROTECTED if sensitivity.is_clean(level) else level
        return value | sensitivity.tags_for(type_, self._tags, keys, level)

    async def start(self) -> None:
        self.preview()

    async def handle(self, event: events.Key | events.Paste) -> None:
        if (index := digit(event, self.choices.count)) is not None:
            self.choices.move_to(index)
        else:
            await super().handle(event)


class DomainEditor(FormEditor):
    def __init__(self, subject: Subject, settings: Settings, known: dict[str, list[str]]) -> None:
        super().__init__(subject)
        value = subject.proposal.value
        # A site may have renamed the keys; they are then in the order domain, subdomain.
        usual = [settings.tags.domain, settings.tags.subdomain]
        self._keys = usual if usual[0] in value else [*value, *usual[len(value) :]][:2]
        self._known = known
        domain, subdomain = (value.get(key) or "" for key in self._keys)
        self.lay_out(
            [
                Entry("domain", domain, lambda typed: self._offer(list(known), typed)),
                Entry("subdomain", subdomain, self._subdomains, "none"),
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

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        entries = []
        for key, value in (subject.proposal.value or {"": ""}).items():
            entries.append(
                Entry("key", f"-{key}" if value is None else key, None, "-key removes it")
            )
            entries.append(Entry("value", value or "", None, "none"))
        self.lay_out(entries)

    def value(self) -> object:
        texts = self.texts
        pairs = [(key, value) for key, value in zip(texts[::2], texts[1::2], strict=True) if key]
        if not pairs:
            raise LakevetError("Give a tag key.")
        tags: Tags = {
            key.removeprefix("-"): None if key[0] == "-" else value for key, value in pairs
        }
        return tags
