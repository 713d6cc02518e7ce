"""What a kind of suggestion provides. A kind finds here what it needs of `facet` too."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import Any, NamedTuple, Protocol

import msgspec

from ..errors import LakevetError
from ..model.claim import Claim
from ..model.flags import NO_FLAGS, Flag, Status
from ..model.live import ColumnState, Lookup, ObjectState
from ..model.row import Row
from ..model.suggestion import Proposal, Value
from ..model.target import TABLE, Target
from ..model.write import Write
from ..settings import Settings, TagSettings
from ..targets.base import Part
from ..warehouse.base import Result
from ..warehouse.restrictions import Restriction
from .facet import OWNERSHIP as OWNERSHIP
from .facet import Check as Check
from .facet import Facet as Facet

Ask = Callable[[str], Result]
"""Runs a query."""
Restrictions = Mapping[str, Restriction]
"""By table."""
Sensitive = Callable[[str], set[str]]
"""Gives a table's sensitive columns, in lowercase."""


class Assessment(NamedTuple):
    flags: Flag = NO_FLAGS
    reason: str | None = None
    """Why the proposal is `missing` or `invalid`."""


def invalid(reason: str) -> Assessment:
    return Assessment(Flag.INVALID, reason)


def missing_column(table: str, column: str) -> Assessment:
    return Assessment(
        Flag.MISSING,
        f"{table} has no column {column!r}. If it was just added, "
        "REPAIR TABLE … SYNC METADATA makes it visible.",
    )


class Evidence(NamedTuple):
    """What testing a proposal against the data showed."""

    text: str
    flags: Flag
    passed: bool
    counts: dict[str, Any]


class Side(NamedTuple):
    """Columns of a key, or those that it references."""

    table: str
    columns: list[str]


class Wait(NamedTuple):
    """A proposal cannot be written until another object has a value of this kind."""

    target: Target
    kind: str
    why: str


class Fix(NamedTuple):
    label: str
    value: Value


class Gist(NamedTuple):
    """Rows on columns that have the same value and status."""

    value: Value
    status: Status
    places: list[str | None]


class Rows(Protocol):
    """One object's rows while an action changes them."""

    target: Target
    settings: Settings
    rows: list[Row]
    before: dict[int, Row]
    decided: set[int]

    @property
    def state(self) -> ObjectState | None: ...
    def elsewhere(self, kinds: Iterable[str]) -> list[Gist]: ...
    def move(self, row: Row, status: Status) -> None: ...
    def derive(self, proposal: Proposal, source: str, evidence: str | None = None) -> Row: ...
    def recall(self, topic: str, shape: Any) -> Any: ...
    def remember(self, topic: str, value: object) -> None: ...


class Kind(ABC):
    """A sort of suggestion. Only the abstract methods are needed; the rest have plain defaults."""

    name: str
    code: int
    """Stored in review files, so it never changes."""
    noun: str
    """What a sentence calls one."""
    guide = ""
    """What a workbook tells its owner about the value."""
    facets: tuple[Facet, ...] = ()
    """What it writes."""
    own_parts: tuple[Part, ...] = ()
    """The parts of live state that it reads for itself, into `ObjectState.more`."""
    objects = frozenset({TABLE})
    on_columns = True
    on_fields = False
    is_text = False
    """Whether the value is prose and not JSON. A generator's newer prose replaces its older."""
    is_definition = False
    """Whether the value defines a whole object, and so its `text` is YAML of many short lines."""
    is_tested = False
    """Whether it has a `test`, which must pass before it is written."""
    test_seconds: float | None = None
    """How long `check` waits for each query of that test, if not for ever."""
    makes_claims = False
    """Whether it has `claims`."""
    stands_alone = True
    """Whether deciding a row changes no rows but its rivals. Not so if it `depends_on` any."""
    counts_pending = False
    """Whether it `follows` a pending row that overwrites nothing just as it would an accepted one,
    and stands alone but for that. It must `follow` the columns that are `elsewhere` too."""
    is_plain = False
    """Whether it reads only the usual parts, needs no other object, and has rivals only on its
    own target. An import then need not weigh a lone row that has no `refusal`."""
    shows_data = False
    """Whether it puts data before people, and so has `exposed`."""
    has_choices = False
    """Whether a workbook offers a list of `choices` for its value."""
    is_applied = True
    """False for one that is reviewed for the exports alone, and is in no plan."""
    is_offered = False
    """Whether lakevet suggests rows of it for other rows' sake, and withdraws them again."""

    # The value

    @abstractmethod
    def normalise(self, value: object) -> Value:
        """The value in its stored shape; `LakevetError` if it has another."""

    def encode(self, value: Value) -> str:
        return value if self.is_text else msgspec.json.encode(value).decode()

    def decode(self, stored: str) -> Value:
        return stored if self.is_text else msgspec.json.decode(stored)

    def parse(self, text: str) -> Value:
        """A value as a person types it on the command line."""
        try:
            text.encode()
            return self.normalise(self.decode(text))
        except UnicodeEncodeError as error:
            raise LakevetError("The value holds bytes that are not valid text.") from error
        except (msgspec.DecodeError, RecursionError) as error:
            raise LakevetError(f"A {self.name} value is written as JSON: {error}.") from error

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        """What of its target the value claims, and with what. Rivals differ in a shared slot."""
        return {self.name: msgspec.json.encode(value, order="sorted")}

    def arena(self, proposal: Proposal) -> Hashable:
        """Proposals on one object can be rivals only if this is the same for both."""
        return proposal.target.place, self.facets or self.name

    def depends_on(self, value: Value) -> tuple[Target, ...]:
        """The other objects whose live state its checks and writes need."""
        return ()

    def renamed(self, value: Value, rename: Callable[[str], str]) -> Value:
        """The value with each object's name in it mapped."""
        return value

    def sensitivity_keys(self, value: Value) -> Collection[str]:
        """The tag keys in the value that state sensitivity, whatever they are called."""
        return ()

    def says_sensitive(self, value: Value, tags: TagSettings) -> bool:
        return False

    # Live state and checks

    @abstractmethod
    def reads(self, target: Target) -> tuple[Part, ...]:
        """The live state that it needs."""

    @abstractmethod
    def live(self, proposal: Proposal, state: ObjectState) -> Value:
        """What the catalog holds in the proposal's slots, in the value's shape, or None."""

    def holds(self, proposal: Proposal, live: Value) -> bool:
        """Whether a catalog holding `live` needs no write."""
        return live is not None and self.slots(live) == self.slots(proposal.value)

    def unchanged(self, seen: Value, live: Value) -> bool:
        """Whether the catalog still holds what the reviewer saw."""
        if seen is None or live is None:
            return seen is live
        return self.slots(seen) == self.slots(live)

    def replaces_unseen(self, proposal: Proposal, seen: Value, live: Value) -> bool:
        """Whether writing it over `live` would lose something that was not in `seen`."""
        return not self.unchanged(seen, live)

    def refusal(self, proposal: Proposal) -> str | None:
        """Why the catalog would refuse it, whatever the object holds."""
        return None

    def check(
        self, proposal: Proposal, state: ObjectState, lookup: Lookup, settings: Settings
    ) -> Assessment:
        """Flags against an object that has the target and does not hold the value yet."""
        return Assessment(NO_FLAGS if self.live(proposal, state) is None else Flag.OVERWRITES)

    def own_flags(self, proposal: Proposal) -> int:
        """The flags that follow from the value alone."""
        return 0

    def exposed(
        self, value: Value, lookup: Lookup, sensitive: Sensitive, tags: TagSettings
    ) -> Iterable[str]:
        """The full names of the sensitive columns that it would show."""
        return ()

    def weakens(self, suggested: Value, edit: Value, settings: Settings) -> bool:
        """Whether an edit gives up a protection that the suggestion had."""
        return False

    def settings_used(self, settings: Settings) -> object:
        """Stored flags are worked out again when this changes."""
        return None

    def test(self, proposal: Proposal, query: Ask, restrictions: Restrictions) -> Evidence:
        """Test it against the data. `restrictions` covers its table and those it depends on."""
        raise NotImplementedError(f"A {self.noun} has no test.")

    def doubted(
        self, proposal: Proposal, evidence: Evidence, state: ObjectState, query: Ask
    ) -> Evidence | None:
        """What to keep instead of a passed test's evidence, if passing it shows nothing."""
        return None

    def sides(self, proposal: Proposal) -> list[Side]:
        """For a key: its own columns, then any that they reference."""
        return []

    def claims(self, proposal: Proposal, state: ObjectState, settings: Settings) -> list[Claim]:
        """What it says that the rows of its table, which has the target, can disprove."""
        return []

    def fix(self, row: Row) -> Fix | None:
        """A better value, where there is one obvious way to mend a flagged row."""
        return None

    def as_tags(self, proposal: Proposal) -> list[Proposal]:
        """Tags that record the same, for when it cannot be written itself."""
        return []

    # Consequences for other rows

    def follows(self, row: Row) -> bool:
        """Whether this kind's rows on an object follow decisions on that row."""
        return False

    def follow(self, rows: Rows, *, regardless: bool = False) -> None:  # noqa: B027
        """Bring this kind's rows in line with the decisions just made on the object."""

    def need(self, value: Value) -> str:
        """What it would `offer` the objects that it depends on. Rows with one need count once."""
        return ""

    def offer(self, rows: Rows, dependants: list[Row]) -> None:  # noqa: B027
        """Suggest on an object what these standing, unblocked rows of this kind need from it."""

    # Writing

    @abstractmethod
    def writes(
        self, row: int, proposal: Proposal, state: ObjectState, lookup: Lookup
    ) -> list[Write]:
        """What makes it so, in order, on a state that does not hold it."""

    def waits_for(self, proposal: Proposal, lookup: Lookup) -> Wait | None:
        return None

    def clash(self, proposal: Proposal, state: ObjectState, writes: list[Write]) -> str | None:
        """For a tested kind: why it must not follow these writes on its object."""
        return None

    def surprise(self, proposal: Proposal, seen: ObjectState, state: ObjectState) -> str | None:
        """Why it would now take a write that the reviewer was not shown."""
        return None

    def prepares(self, proposal: Proposal) -> set[Hashable]:
        """The slots of the provisional writes that it relies on."""
        return set()

    def is_partly_written(self, row: Row, seen: Value, landed: list[Write]) -> bool:
        """Whether only these writes of ours, at its target, keep `row.live` from being `seen`."""
        return False

    def is_interim(self, proposal: Proposal, write: Write) -> bool:
        """Whether the write only clears the way for another, and must not stay if that fails."""
        return False

    def restored(self, writes: list[Write]) -> Value:
        """The value after these writes took a row back."""
        return writes[0].after

    # Words

    def summary(self, value: Value) -> str:
        """The value on one line, for a list."""
        return self.encode(value)

    def text(self, value: Value) -> str:
        """The value in full, on as many lines as it takes."""
        return self.summary(value)

    def meaning(self, value: Value) -> str | None:
        """What a value amounts to that has nothing to show, such as an empty comment."""
        return None

    def context(self, proposal: Proposal, state: ObjectState) -> list[str]:
        """Lines about the target that help to judge the proposal."""
        found = state.find(proposal.target)
        return [facts(found)] if found else []

    def explain(self, flag: Flag, proposal: Proposal) -> str | None:
        """Why the proposal has the flag, if there is more to say than its usual meaning."""
        is_noted = flag & (Flag.REWORDED | Flag.RETYPED)
        return proposal.note if is_noted and isinstance(proposal, Row) else None

    def to_words(self, value: Value, settings: Settings) -> str:
        """The value as an owner edits it in a workbook."""
        return self.encode(value)

    def from_words(self, words: str, like: Value, settings: Settings) -> Value:
        """`like` is the value that was edited, and supplies what the words leave out."""
        return self.parse(words)

    def choices(self, used: set[str]) -> list[str]:
        """The words that a workbook offers, given those that it shows for this kind."""
        return []


def facts(place: ObjectState | ColumnState, *, but: Collection[str] = ()) -> str:
    """An object or a column on one line: `STRING · nullable · team=crm`."""
    tags = [f"{k}={value}" if value else k for k, value in place.tags.items() if k not in but]
    if isinstance(place, ObjectState):
        return " · ".join(filter(None, [place.type.replace("_", " "), place.owner, *tags]))
    return " · ".join([place.type.upper(), "nullable" if place.nullable else "not null", *tags])
