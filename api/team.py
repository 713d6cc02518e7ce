"""Owners, notes and the owners' workbooks, as methods of a review."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..core.export.formats import ExportReport, export
from ..core.review.notes import Noted, add_note
from ..core.review.owners import Assigned, assign, shares
from ..core.review.query import parse_query
from .frames import Incomplete, records
from .opened import Opened

if TYPE_CHECKING:
    from pandas import DataFrame


class TeamMethods(Opened):
    def assign(self, query: str, name: str | None, *, reason: str | None = None) -> Assigned:
        """None goes back to the owner in the settings or the catalog."""
        return assign(self._existing(), parse_query(query), name, self._bench.user, reason)

    def note(self, query: str, text: str, *, question: bool = False) -> Noted:
        """A note that is no question answers the rows' open ones."""
        who = self._bench.user
        return add_note(self._existing(), parse_query(query), text, who, question=question)

    def owners(self) -> "DataFrame":
        """Each owner's progress."""
        found = shares(self._existing())
        return records(("owner", "done", "total", "left"), (each.as_json() for each in found))

    def export(
        self,
        format: str,
        query: str = "all",
        path: str | Path | None = None,
        *,
        split_by: str | None = None,
        blanks: str | None = None,
        unchecked: bool = False,
        force: bool = False,
    ) -> ExportReport:
        """The arguments are those of the command."""
        if blanks is None:
            self._existing()
        report = export(
            self._bench,
            format,
            parse_query(query),
            path,
            split_by=split_by,
            blanks=blanks,
            unchecked=unchecked,
            force=force,
        )
        if not report.complete:
            raise Incomplete(" ".join(report.lines()), report)
        return report
