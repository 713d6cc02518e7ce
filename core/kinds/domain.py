"""A business domain and its subdomain, as a pair of tags."""

from collections.abc import Iterable

from ..model.suggestion import Tags, Value
from ..settings import Settings, TagSettings
from .tag import TagKind, broader_first


def domain_keys(value: Tags, tags: TagSettings) -> list[str]:
    """The keys of the domain and the subdomain: the settings', unless the value has its own."""
    usual = [tags.domain, tags.subdomain]
    own = (key for key in broader_first(value) if key not in usual)
    return [key if key in value else next(own, key) for key in usual]


def domains_among(values: Iterable[Tags], tags: TagSettings) -> dict[str, list[str]]:
    """The domains that these values name, each with its subdomains."""
    domains: dict[str, list[str]] = {}
    for value in values:
        domain, subdomain = map(value.get, domain_keys(value, tags))
        if domain and subdomain not in (subdomains := domains.setdefault(domain, [])):
            subdomains += filter(None, [subdomain])
    return domains


class DomainKind(TagKind):
    name, code, noun = "domain", 2, "domain"
    guide = "The business area, as in: finance / billing"
    has_choices = True

    def normalise(self, value: object) -> Value:
        return broader_first(super().normalise(value))

    def decode(self, stored: str) -> Value:
        return broader_first(super().decode(stored))  # format 1 kept the order that was typed

    def summary(self, value: Value) -> str:
        return " · ".join(filter(None, broader_first(value).values())) or super().summary(value)

    def to_words(self, value: Value, settings: Settings) -> str:
        return " / ".join(filter(None, map(value.get, domain_keys(value, settings.tags))))

    def from_words(self, words: str, like: Value, settings: Settings) -> Value:
        names = [name.strip() for name in words.split("/", 1)]
        pairs = zip(domain_keys(like, settings.tags), names, strict=False)
        return self.normalise({key: name for key, name in pairs if name})

    def choices(self, used: set[str]) -> list[str]:
        return sorted(used - {""})
