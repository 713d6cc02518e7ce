"""What a table's rows are, or the role that a column plays, as tags with dbxmetagen's keys."""

from ..errors import LakevetError
from ..model.suggestion import Value
from ..model.target import TABLE
from ..settings import Settings
from .tag import TagKind

TYPE_TAG = "ontology_entity_type"
ROLE_TAG = "ontology_property_role"
LINK_TAG = "ontology_linked_entity"
ROLES = KEY, MEASURE, DIMENSION, TIME = "key", "measure", "dimension", "time"


def _is_one_word(value: Value) -> bool:
    return len(value) == 1 and bool(value.get(TYPE_TAG) or value.get(ROLE_TAG))


class EntityKind(TagKind):
    name, code, noun = "entity", 7, "entity tag"
    objects = frozenset({TABLE})

    def summary(self, value: Value) -> str:
        return next(iter(value.values())) if _is_one_word(value) else super().summary(value)

    def to_words(self, value: Value, settings: Settings) -> str:
        words = self.summary(value)
        return (
            words if _is_one_word(value) and _is_bare(words) else super().to_words(value, settings)
        )

    def from_words(self, words: str, like: Value, settings: Settings) -> Value:
        """A type or a role by itself, or any tags as for `tag`."""
        if not _is_bare(word := words.strip()):
            return super().from_words(words, like, settings)
        if ROLE_TAG not in like:
            return {TYPE_TAG: word}
        if word.lower() not in ROLES and word != like[ROLE_TAG]:
            raise LakevetError(f"{word[:40]!r} is not a role. Choose from {', '.join(ROLES)}.")
        return {ROLE_TAG: word.lower() if word.lower() in ROLES else word}


def _is_bare(words: str) -> bool:
    return bool(words) and not ("=" in words or "\n" in words or words.startswith("remove "))
