"""What a run of `suggest` did, and what it could not."""

from collections import defaultdict

import msgspec

from ..display import counted, some


class SuggestReport(msgspec.Struct):
    what: str
    tables: int = 0
    """Those that match the pattern."""
    scanned: int = 0
    unchanged: int = 0
    """Of those scanned, the ones whose cached profile still held."""
    added: int = 0
    """In a dry run: how many were found."""
    known: int = 0
    pinned: int = 0
    annotated: int = 0
    candidates: int = 0
    """For keys: how many possible foreign keys were tested."""
    dry_run: bool = False
    not_scanned: dict[str, str] = {}
    """Table to reason."""
    inconclusive: dict[str, str] = {}
    """Table to what hid a part of its data."""
    failures: list[str] = []
    """One sentence for each other thing that did not happen."""
    notes: list[str] = []
    """Further sentences for the summary."""
    prompts: list[str] = []
    """From a dry run: what would be sent to a model."""
    script: list[str] = []
    """For masks: lines of SQL that make the functions that were lacking."""

    @property
    def complete(self) -> bool:
        return not (self.not_scanned or self.inconclusive or self.failures)

    def lines(self) -> list[str]:
        """What was done; `complaints` has what was not."""
        tables = counted(self.tables, "table")
        scanned = tables if self.scanned == self.tables else f"{self.scanned:,} of {tables}"
        scanned += f" ({self.unchanged:,} unchanged)" if self.unchanged else ""
        counts = [f"{counted(self.added, 'suggestion')} {'found' if self.dry_run else 'added'}"]
        counts += [f"{self.known:,} already there"] if self.known else []
        counts += [f"{self.pinned:,} set aside on pinned targets"] if self.pinned else []
        counts += [f"{self.annotated:,} annotated"] if self.annotated else []
        return [f"Scanned {scanned}: {', '.join(counts)}.", *self.notes]

    def complaints(self) -> list[str]:
        unread = _by_reason("Not scanned", self.not_scanned)
        return [*unread, *_by_reason("Inconclusive", self.inconclusive), *self.failures]


def _by_reason(lead: str, reasons: dict[str, str]) -> list[str]:
    by_reason = defaultdict(list)
    for table, reason in reasons.items():
        by_reason[reason].append(table)
    return [f"{lead}: {some(names)}. {why}" for why, names in by_reason.items()]
