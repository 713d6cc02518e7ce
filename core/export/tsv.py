"""The owners' sheet as text."""

import csv

from ..display import counted
from ..sheet.cells import escaped, guarded
from ..sheet.lines import Line, line_for
from .job import Job


def write(job: Job) -> None:
    # Excel reads a text file as UTF-8 only if it starts with a byte-order mark.
    with job.output.open(encoding="utf-8-sig") as file:
        job.spare_answers()
        writer = csv.writer(file, "excel-tab")
        writer.writerow(Line._fields)
        for row in job.rows():
            line = line_for(row, job.review.settings, guarded=True)
            writer.writerow([line.id, *(guarded(escaped(text)) for text in line[1:])])
    job.report.holds = counted(job.count(), "row")
