"""The report as a workbook: the summary, then a sheet for each section."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from ...errors import LakevetError
from ...sheet.cells import cut, escaped, fits, pieces
from ..contents import Contents
from ..sheets import MAX_ROWS, Sheets
from .model import Audit, Section

_LINES_PER_REPORT = 500


def write_audit(contents: Contents, audit: Audit) -> None:
    if any(len(section.lines) > MAX_ROWS for section in audit.sections):
        raise LakevetError(
            f"A sheet holds {MAX_ROWS:,} rows. Export fewer with a query, or as HTML."
        )
    draft = contents.output.draft()
    long: list[tuple[str, ...]] = []

    def table(title: str, widths: dict[str, int], lines: Iterable[tuple[str, ...]]) -> None:
        def cells(number: int, line: tuple[str, ...]) -> Iterator[str]:
            for heading, text in zip(widths, map(escaped, line), strict=True):
                if not fits(text):
                    long.extend((title, str(number), heading, piece) for piece in pieces(text))
                yield cut(text)

        rows = (cells(number, line) for number, line in enumerate(lines, 2))
        book.table(title, widths, rows, listing=True)

    def lines(section: Section) -> Iterator[tuple[str, ...]]:
        for done, line in enumerate(section.lines):
            if done % _LINES_PER_REPORT == 0:
                contents.progress(f"Writing {section.title.lower()}", done, len(section.lines))
            yield *line.cells, line.concern.value if line.concern else ""

    with ExitStack() as on_failure:
        book = Sheets()
        on_failure.callback(book.discard)
        table("Summary", {"What": 62, "Found": 70, "Sheet": 26}, _summary(audit))
        for section in audit.sections:
            table(section.title, section.widths | {"Counted in the summary as": 36}, lines(section))
        if long:
            book.table("Long text", {"sheet": 26, "row": 8, "cell": 16, "part": 120}, long)
        book.write(draft)
        on_failure.pop_all()


def _summary(audit: Audit) -> Iterator[tuple[str, str, str]]:
    findings = audit.findings()
    if audit.warning:
        yield audit.warning, "", ""
    for each in findings:
        yield each.concern.value, f"{each.lines:,}", each.section.title
    if not findings:
        yield "Nothing stands out in what this report covers.", "", ""
    yield "", "", ""
    for name, text in {"Review": audit.name, **audit.facts}.items():
        yield name, text, ""
    yield "", "", ""
    for section in audit.sections:
        yield section.about, f"{len(section.lines):,}", section.title
