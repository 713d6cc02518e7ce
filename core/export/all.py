"""Every format that describes tables, each in its usual place, and a manifest of their hashes."""

from dataclasses import replace
from pathlib import Path

from ..documents import json_text
from .contents import Contents
from .formats import FORMATS, Format, writer
from .output import Output
from .report import ExportReport


class _Part(Output):
    """One format's share of the folder."""

    def __init__(self, whole: Output, format: Format) -> None:
        self._whole, self._place = whole, format.default_name
        self.paths: set[str] = set()

    def _within(self, name: str | None) -> str:
        self.paths.add(path := self._place if name is None else f"{self._place}/{name}")
        return path

    def draft(self, name: str | None = None) -> Path:
        return self._whole.draft(self._within(name))

    def write(self, name: str | None, text: str | bytes) -> None:
        self._whole.write(self._within(name), text)


def write(contents: Contents) -> None:
    report, manifest, contents.shared = contents.report, {}, {}
    said: dict[tuple[str, ...], list[str]] = {}
    for name, format in FORMATS.items():
        if not format.describes:
            continue
        part, own = _Part(contents.output, format), ExportReport(report.format, report.path)
        writer(name)(share := replace(contents, output=part, report=own, on_schemas=[]))
        share.note_the_rest()
        for remark, names in own.notes.items():
            said.setdefault((remark, *names), []).append(name)
        report.complete &= own.complete
        report.holds = report.holds or own.holds
        hashes = {path: contents.output.digest(path) for path in sorted(part.paths)}
        manifest[name] = {"path": format.default_name, "complete": own.complete, "sha256": hashes}
    for (remark, *names), formats in said.items():
        report.note(f"{', '.join(formats)}: {remark}", *names)
    report.holds += f" in {len(manifest)} formats"
    contents.output.write("manifest.json", json_text({"version": 1, "formats": manifest}))
