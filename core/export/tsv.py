"""The owners' sheet as text."""

import csv

from ..display import counted
from ..sheet.cells import escaped, guarded
from ..sheet.lines import Line, line_for
from .contents import Contents


def write(contents: Contents) -> None:
    # Excel reads a text file as UTF-8 only if it starts with a byte-order mark.
    with contents.output.open(encoding="utf-8-sig") as file:
        writer = csv.writer(file, "excel-tab")
        writer.writerow(Line._fields)
        for row in contents.rows():
            line = line_for(row, contents.review.settings, guarded=True)
            writer.writerow([line.id, *(guarded(escaped(text)) for text in line[1:])])
    contents.report.holds = counted(contents.count(), "row")
