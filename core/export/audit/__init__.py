"""The auditor's report: one model, written as a page or as a workbook."""

from ...display import counted
from ..contents import Contents
from .gather import gather


def write(contents: Contents) -> None:
    audit = gather(contents)
    if contents.output.path.suffix.lower() == ".xlsx":
        from .workbook import write_audit
    else:
        from .page import write_audit
    write_audit(contents, audit)
    contents.report.holds = f"an audit of {counted(audit.columns, 'sensitive column')}"
