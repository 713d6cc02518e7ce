"""The shape of a rule file."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from ..profile import ColumnProfile, Family
from .checksums import Checksum
from .listed import Listed

Identifier = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]{0,63}$")]
Share = Annotated[float, Meta(gt=0, le=1)]


class Examples(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    columns: list[str] = []
    """`column` or `table.column`."""
    values: list[str] = []


class InTables(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Column names that count only in tables about one of these things."""

    tables: list[str]
    names: list[str] = []
    pattern: Annotated[str, Meta(max_length=4_000)] | None = None
    """A regular expression that is looked for in the name, as lowercase words with spaces."""

    def __post_init__(self) -> None:
        try:
            re.compile(self.pattern or "")
        except re.error as error:
            raise ValueError(f"the pattern is not a regular expression: {error}") from None


class Beside(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Values that count only in a table that has a column of one of these classes or rules."""

    classes: list[str]
    """None at all, if `unnamed` is the only condition."""
    enough: Share
    within: Annotated[int, Meta(ge=1)] | None = None
    """At most so many columns away."""
    after: bool = False
    """Only further on in the table."""
    at_most: Annotated[int, Meta(ge=1)] | None = None
    """So many such columns. After a given and a family name, the next word is no name."""
    repeats: bool = False
    """Some value must occur twice, which tells a code from the table's key."""
    alike: bool = False
    """A column whose values merely have the shape of one of those rules will do."""
    unnamed: bool = False
    """Only under a name such as `c7`: the sign is weak, and any real name outweighs it."""


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: Identifier
    class_: Identifier | None = msgspec.field(default=None, name="class")
    """What `search --class` calls it; by default the rule's name."""
    label: str
    """In the plural, to follow "98% of the values are"."""
    type: Literal["None", "pii", "pci", "medical_information", "phi", "all"] = "pii"
    private: bool = False
    """For a rule of type None: not tagged, but never sampled for a model either."""
    types: list[Family] = msgspec.field(default_factory=lambda: ["text"])
    names: list[str] = []
    """Enough by themselves, at the end of a column's name."""
    head_first: bool = False
    """In a table of people they may start it too, as in `telefono_emergencia`."""
    hints: list[str] = []
    """Names that count only if the values agree."""
    in_tables: InTables | None = None
    not_names: list[str] = []
    """Anywhere in a column's name, these rule it out."""
    not_tables: list[str] = []
    """Tables about these things are passed over, unless they also refer to a person."""
    values: Annotated[str, Meta(max_length=2_000)] | None = None
    """A regular expression that both Java and RE2 accept."""
    checksum: Checksum | None = None
    listed: list[Listed] = []
    """Published lists that a matching value must be in."""
    enough: Share | None = None
    """The share of matching values that is enough whatever the column is called."""
    beside: Beside | None = None
    distinct: Annotated[int, Meta(ge=0)] = 0
    """How many different values there must be, for them to count without a name."""
    overrules_names: bool = False
    """Where most values match, what other rules read into the name alone is dropped."""
    match: Examples
    no_match: Examples

    def __post_init__(self) -> None:
        if not self.values and (self.hints or self.checksum or self.enough):
            raise ValueError(f"the rule {self.name} has hints, a checksum or enough, but no values")
        if not self.values and (self.listed or self.beside):
            raise ValueError(f"the rule {self.name} has listed or beside, but no values")
        if not (self.names or self.hints or self.in_tables or self.enough or self.beside):
            raise ValueError(f"the rule {self.name} needs names, hints or enough to find anything")
        for examples in (self.match, self.no_match):
            if not (examples.values if self.values else examples.columns):
                wanted = "values" if self.values else "columns"
                raise ValueError(f"the rule {self.name} needs {wanted} under match and no_match")

    @property
    def group(self) -> str:
        return self.class_ or self.name

    @property
    def is_statistical(self) -> bool:
        """Whether a single matching value means nothing."""
        return bool(self.listed or self.beside or self.distinct)

    def is_borne_out(self, counts: ColumnProfile, enough: float | None) -> bool:
        if not enough or self.name not in counts.matches or not counts.is_varied(self.distinct):
            return False
        # The lists are long, so one of a handful of words can be in them by chance.
        by_chance = 1 / counts.distinct if len(self.listed) == 1 else 0
        return counts.share(self.name) - by_chance >= enough


class RuleFile(msgspec.Struct, forbid_unknown_fields=True):
    rules: list[Rule] = []
    words: dict[str, list[str]] = {}
    """Lists that any rule can name as `<list>`. Files add to each other's."""
