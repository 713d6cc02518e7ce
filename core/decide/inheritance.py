"""What a column takes from those that feed it, and which columns disagree with their source."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import NamedTuple

from ..kinds import KINDS
from ..kinds.comment import CommentKind
from ..kinds.pii import PiiKind
from ..kinds.tag import REFERENCE_TAG, TagKind
from ..model import sensitivity
from ..model.flags import APPROVED, Status
from ..model.lineage import Column, Graph, How
from ..model.live import Live, ObjectState
from ..model.row import Row
from ..model.suggestion import Proposal, Tags, Value
from ..model.target import TABLE, Target
from ..review.file import Review
from ..review.lineage import accepted_sources, edges_below
from ..review.log import Action
from ..review.rows import identity, rows_by_id, table_rows
from ..review.snapshots import known_state
from ..settings import TagSettings

SOURCE = "lakevet suggest inherited"
MAX_RIVALS = 8
"""More different values than this for one slot tell a reviewer nothing new."""
_PATH_SHOWN = 8
_TAG_KINDS = (PiiKind.name, TagKind.name)
_LEADS = {
    How.COPY: "A plain copy",
    How.RECORDED: "Written from a sensitive column, as a copy or not",
    How.COMPUTED: "Computed from a sensitive column",
}


class Trait(NamedTuple):
    """One thing that is said of a column: its comment, its sensitivity or another tag."""

    kind: str
    key: str | None
    value: Value
    is_sensitive: bool = False

    @property
    def slot(self) -> tuple[str, str | None]:
        return self.kind, self.key

    @property
    def identity(self) -> Hashable:
        return identity(KINDS[self.kind], self.value)

    def passes(self, how: How) -> bool:
        return how is How.COPY or (self.is_sensitive and how is not How.COUNT)


Traits = dict[tuple[str, str | None], Trait]


class Offer(NamedTuple):
    trait: Trait
    path: tuple[Column, ...]
    """From the source to the column that gets it. A long one loses steps after the first."""
    steps: int = 0
    how: How = How.COPY

    def onward(self, target: Column, how: How) -> "Offer":
        path = (self.path[0], *self.path[1:][2 - _PATH_SHOWN :], target)
        return Offer(self.trait, path, self.steps + 1, self.how.then(how))

    @property
    def evidence(self) -> str:
        labels = [column.label for column in self.path]
        if left_out := self.steps + 1 - len(labels):
            labels.insert(1, f"{left_out:,} more")
        return f"{_LEADS[self.how]}: {' → '.join(labels)}."


def column_of(row: Row) -> Column | None:
    target = row.target
    if target.object != TABLE or target.column is None or target.field:
        return None
    return Column(target.name, target.column.lower())


def traits_of_row(row: Row, tags: TagSettings) -> list[Trait]:
    """Empty for what no column inherits, such as a key."""
    if column_of(row) is None:
        return []
    if row.kind == CommentKind.name:
        return [Trait(row.kind, None, row.value)] if row.value else []
    if row.kind not in _TAG_KINDS:
        return []
    return _split(row.value, tags, KINDS[row.kind].sensitivity_keys(row.value))


def _split(
    held: Mapping[str, str | None], tags: TagSettings, renamed: Iterable[str]
) -> list[Trait]:
    keys = {tags.classification, tags.type, *renamed}
    found = [
        Trait(TagKind.name, key, {key: value}, sensitivity.marks(key, value, tags))
        for key, value in held.items()
        if key not in keys and key != REFERENCE_TAG
    ]
    if pair := {key: value for key, value in held.items() if key in keys}:
        value = KINDS[PiiKind.name].normalise(pair)
        found.append(Trait(PiiKind.name, None, value, sensitivity.is_sensitive(pair, tags, keys)))
    return found


class Approved:
    """What stands on each column: the catalog's values, under any that a person has accepted."""

    def __init__(
        self, review: Review | None, tags: TagSettings, live: Callable[[Target], Live]
    ) -> None:
        self._review, self._tags, self._live = review, tags, live
        self._states: dict[str, ObjectState | None] = {}
        self._traits: dict[str, dict[str, Traits]] = {}

    @classmethod
    def in_review(cls, review: Review) -> "Approved":
        return cls(review, review.settings.tags, lambda target: known_state(review, target))

    def state(self, table: str) -> ObjectState | None:
        if table not in self._states:
            live = self._live(Target(table))
            self._states[table] = live if isinstance(live, ObjectState) else None
        return self._states[table]

    def proposal(self, column: Column, trait: Trait) -> Proposal | None:
        """None for a column that is no longer there."""
        state = self.state(column.table)
        found = state and state.column(column.column)
        return found and Proposal(trait.kind, Target(column.table, found.name), trait.value)

    def on(self, column: Column) -> Traits:
        if column.table not in self._traits:
            self._traits[column.table] = self._read(column.table)
        return self._traits[column.table].get(column.column, {})

    def has(self, column: Column, trait: Trait) -> bool:
        """Whether the column says this already. No tag says as much as "not sensitive" does."""
        if own := self.on(column).get(trait.slot):
            return own.identity == trait.identity or (_is_absence(own) and _is_absence(trait))
        return _is_absence(trait)

    def _read(self, table: str) -> dict[str, Traits]:
        state = self.state(table)
        columns = state.columns if state else {}
        comments = {key: column.comment for key, column in columns.items()}
        tags: dict[str, Tags] = defaultdict(dict)
        for key, column in columns.items():
            tags[key] = {k: v for k, v in column.tags.items() if not sensitivity.is_clean(v)}
        renamed: set[str] = set()
        for row in table_rows(self._review, table) if self._review else ():
            renamed.update(KINDS[row.kind].sensitivity_keys(row.suggested))
            if row.status not in APPROVED or (column := column_of(row)) is None:
                continue
            # What was applied and has changed since gives way to the catalog.
            if row.status is Status.APPLIED and not KINDS[row.kind].holds(row, row.live):
                continue
            if row.kind == CommentKind.name:
                comments[column.column] = row.value
            elif row.kind in _TAG_KINDS:
                tags[column.column] |= row.value
        found: dict[str, Traits] = defaultdict(dict)
        for key, held in tags.items():
            for trait in _split(held, self._tags, renamed) if held else ():
                found[key][trait.slot] = trait
        for key, comment in comments.items():
            if comment and comment.strip():
                found[key][CommentKind.name, None] = Trait(CommentKind.name, None, comment)
        return found


def _is_absence(trait: Trait) -> bool:
    return isinstance(trait.value, dict) and all(map(sensitivity.is_clean, trait.value.values()))


Offers = dict[Column, dict[tuple[str, str | None], dict[Hashable, Offer]]]
"""By column, slot and value."""


def spread(
    graph: Graph, sources: Iterable[tuple[Column, Trait]], stops: Callable[[Column, Trait], bool]
) -> Offers:
    """Carry traits downstream, each value to a column once and by its shortest path.

    A column where it `stops` is offered the trait, and does not pass it on.
    """
    offers: Offers = defaultdict(lambda: defaultdict(dict))
    waiting = deque(Offer(trait, (column,)) for column, trait in sources)
    while waiting:
        offer = waiting.popleft()
        trait, value = offer.trait, offer.trait.identity
        for _, target, how in graph.out_of.get(offer.path[-1], ()):
            if not trait.passes(how) or target == offer.path[0]:
                continue
            rivals = offers[target][trait.slot]
            if value not in rivals and len(rivals) < MAX_RIVALS:
                rivals[value] = offer.onward(target, how)
                if not stops(target, trait):
                    waiting.append(rivals[value])
    return offers


def inherit(graph: Graph, approved: Approved) -> Offers:
    """What each column is offered. The nearest column upstream that says something counts."""
    sources = [(each, trait) for each in graph.out_of for trait in approved.on(each).values()]
    return spread(graph, sources, lambda column, trait: trait.slot in approved.on(column))


def left_disagreeing(action: Action) -> int:
    """How many columns differ from a sensitivity that the action accepted upstream of them."""
    review, tags = action.review, action.review.settings.tags
    ids = accepted_sources(action, (KINDS[name].code for name in _TAG_KINDS))
    sources = [
        (column, trait)
        for row in rows_by_id(review, ids)
        if (column := column_of(row))
        for trait in traits_of_row(row, tags)
        if trait.is_sensitive or sensitivity.is_sensitivity_key(trait.key or tags.type, tags)
    ]
    if not sources:
        return 0
    graph = Graph(edges_below(review, (column for column, _ in sources)))
    approved, alike = Approved.in_review(review), defaultdict(list)
    for column, trait in sources:
        alike[trait.identity].append((column, trait))
    differing = set()
    for group in alike.values():
        trait = group[0][1]
        for column in graph.holders(*(column for column, _ in group)):
            if approved.proposal(column, trait) and not approved.has(column, trait):
                differing.add(column)
    return len(differing)
