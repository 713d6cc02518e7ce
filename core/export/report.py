"""What an export wrote, and what its format could not hold."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..display import counted, some


@dataclass
class ExportReport:
    format: str
    path: Path
    holds: str = ""
    """`68 tables`."""
    files: list[Path] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=dict)
    """Each remark, with the tables or columns that it is about."""
    complete: bool = True
    """False if something that the format could hold had to be left out."""

    def note(self, remark: str, *names: str) -> None:
        self.notes.setdefault(remark, []).extend(names)

    def fall_short(self, remark: str, *names: str) -> None:
        self.complete = False
        self.note(remark, *names)

    def lines(self) -> list[str]:
        if self.path in self.files:
            where = " and ".join(map(str, self.files))
        else:
            where = f"{self.path} ({counted(len(self.files), 'file')})"
        remarks = (f"{remark}{_listed(names)}." for remark, names in self._distinct().items())
        return [f"Wrote {self.holds} to {where}.", *remarks]

    def as_json(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "path": str(self.path),
            "files": [str(file) for file in self.files],
            "holds": self.holds,
            "notes": [{"note": note, "names": names} for note, names in self._distinct().items()],
            "complete": self.complete,
        }

    def _distinct(self) -> dict[str, list[str]]:
        return {remark: list(dict.fromkeys(names)) for remark, names in self.notes.items()}


def _listed(names: list[str]) -> str:
    return f": {some(names)}" if names else ""
