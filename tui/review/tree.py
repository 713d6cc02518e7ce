"""Schemas and what they hold, each with how much of it is decided. A catalog stands alone."""

from dataclasses import dataclass, field

from rich.text import Text

from ...core.model.names import schema_of, short_name
from ...core.model.target import Target
from ...core.review.file import Review
from ...core.review.select import ObjectProgress
from ..text.safe import fit
from ..text.targets import with_type
from ..widgets.line_list import LineList

BRANCHES_OPEN_AT_FIRST = 8


@dataclass(eq=False)
class Branch:
    name: str
    open: bool
    done: int = 0
    total: int = 0
    unchanging: int = 0
    objects: dict[int, ObjectProgress] = field(default_factory=dict)

    def shown(self) -> list[int]:
        """The ids of the objects in sight, its own first."""
        ids = self.objects if self.open else ()
        return sorted(ids, key=lambda id_: self.objects[id_].name != self.name)


def _branch(name: str) -> str:
    """The name that an object is listed under."""
    return schema_of(name) if name.count(".") > 1 else name


class TableTree(LineList):
    def __init__(self, review: Review) -> None:
        super().__init__(title="tables", classes="framed side")
        self._review = review
        self._branches: dict[str, Branch] = {}
        self._lines: list[tuple[Branch, int | None]] = []
        self._places: dict[tuple[str, int | None], int] = {}

    @property
    def done(self) -> int:
        return sum(branch.done for branch in self._branches.values())

    @property
    def total(self) -> int:
        return sum(branch.total for branch in self._branches.values())

    @property
    def unchanging(self) -> int:
        return sum(branch.unchanging for branch in self._branches.values())

    @property
    def length(self) -> int:
        """Its lines when nothing is folded."""
        return sum(1 + len(branch.objects) for branch in self._branches.values())

    @property
    def selection(self) -> tuple[Target, bool] | None:
        """The object at the cursor, and whether the line also stands for those that it holds."""
        if not self._lines:
            return None
        branch, id_ = self._lines[self.cursor]
        if id_ is None and "." in branch.name:
            return Target(branch.name, object="schema"), True
        return self._target(branch.objects[id_ or next(iter(branch.objects))]), False

    def _target(self, counts: ObjectProgress) -> Target:
        try:
            return self._review.object_at(counts.id)
        except TypeError:  # a failed import has just taken it out again
            return Target(counts.name)

    def take(self, objects: list[ObjectProgress], *, afresh: bool = False) -> None:
        """New counts for these objects."""
        if afresh:
            self._branches.clear()
        reshaped = afresh
        for counts in objects:
            name = _branch(counts.name)
            if name not in self._branches:
                self._branches[name] = Branch(name, len(self._branches) < BRANCHES_OPEN_AT_FIRST)
            branch = self._branches[name]
            old = branch.objects.get(counts.id)
            branch.done += counts.done - (old.done if old else 0)
            branch.total += counts.total - (old.total if old else 0)
            branch.unchanging += counts.unchanging - (old.unchanging if old else 0)
            branch.objects[counts.id] = counts
            reshaped = reshaped or old is None
        if reshaped:
            self._lay_out()
        self.refresh()

    def _lay_out(self) -> None:
        branch, id_ = self._lines[self.cursor] if self._lines else (None, None)
        self._lines = [
            (each, id_) for each in self._branches.values() for id_ in (None, *each.shown())
        ]
        self._places = {(each.name, id_): at for at, (each, id_) in enumerate(self._lines)}
        self.set_count(len(self._lines), branch and self._place(branch.name, id_))

    def _place(self, branch: str, id_: int | None) -> int | None:
        return self._places.get((branch, id_), self._places.get((branch, None)))

    def fold(self) -> bool:
        """Open or close the branch at the cursor; False if that is an object."""
        if not self._lines or self._lines[self.cursor][1] is not None:
            return False
        branch = self._lines[self.cursor][0]
        branch.open = not branch.open
        self._lay_out()
        return True

    def follow(self, name: str, object_id: int) -> None:
        if (place := self._place(_branch(name), object_id)) is not None:
            self.move_to(place)

    def line(self, index: int, width: int) -> Text:
        branch, id_ = self._lines[index]
        if id_ is None:
            label, counts = f"{'▾' if branch.open else '▸'} {branch.name}", branch
        else:
            counts = branch.objects[id_]
            target, is_own = self._target(counts), counts.name == branch.name
            own_name = with_type(target, short_name(target.name))
            label = f"  (the {target.object})" if is_own else f"  {own_name}"
        ratio = f" {counts.done:,}/{counts.total:,}"
        style = "good" if counts.done == counts.total else "faint"
        name = (fit(label, width - len(ratio)), "bold" if id_ is None else "")
        return Text.assemble(name, (ratio, style))
