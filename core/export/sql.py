"""The plan as a script, and beside it the script that takes it back."""

from ..display import counted
from ..plan.build import build_plan
from .contents import Contents


def write(contents: Contents) -> None:
    plan, report, path = (
        build_plan(contents.review, contents.query, contents.progress),
        contents.report,
        contents.output.path,
    )
    scripts = (
        plan.script(unchecked=contents.unchecked),
        plan.rollback_script(unchecked=contents.unchecked),
    )
    rollback = f"{path.stem}.rollback{path.suffix}"
    for name, lines in zip((None, rollback), scripts, strict=True):
        with contents.output.open(name) as file:
            file.writelines(f"{line}\n" for line in lines)
    report.holds = counted(len(plan.statements), "statement")
    for callout in plan.callouts():
        report.note(callout.removesuffix("."))
    report.complete = not (plan.waiting or plan.stale)
