"""The counts that the tree and the header show, kept in step with the list."""

from collections.abc import Iterable

from ...core.review.select import ObjectProgress


class Counts:
    """A row that a decision supersedes stays in the list, so it counts as done until that goes."""

    def __init__(self) -> None:
        self._exact: dict[int, ObjectProgress] = {}
        self._lingering: dict[int, int] = {}

    def outdate_list(self, found: Iterable[ObjectProgress], *, by_others: bool) -> bool:
        """Whether rows came into view, or something else than a decision here hid some."""
        return any(
            new.unchanging < old.unchanging
            or (new.id_sum != old.id_sum and new.total >= old.total)
            or (by_others and new.unchanging > old.unchanging)
            for new in found
            if (old := self._exact.get(new.id))
        )

    def take(self, found: Iterable[ObjectProgress], *, relisted: bool) -> list[ObjectProgress]:
        """The counts to show, of the objects for which they changed."""
        shown = {id_: self._exact[id_] for id_ in self._lingering} if relisted else {}
        if relisted:
            self._lingering.clear()
        for new in found:
            old, self._exact[new.id] = self._exact.get(new.id), new
            gone = self._lingering.pop(new.id, 0) + old.total - new.total if old else 0
            shown[new.id] = new
            if gone > 0 and not relisted:
                self._lingering[new.id] = gone
                shown[new.id] = new._replace(done=new.done + gone, total=new.total + gone)
        return list(shown.values())
