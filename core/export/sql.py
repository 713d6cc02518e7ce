"""The plan as a script, and beside it the script that takes it back."""

from ..display import counted
from ..plan.build import build_plan
from .job import Job


def write(job: Job) -> None:
    plan, report, path = (
        build_plan(job.review, job.query, job.progress),
        job.report,
        job.output.path,
    )
    scripts = plan.script(unchecked=job.unchecked), plan.rollback_script(unchecked=job.unchecked)
    rollback = f"{path.stem}.rollback{path.suffix}"
    for name, lines in zip((None, rollback), scripts, strict=True):
        with job.output.open(name) as file:
            file.writelines(f"{line}\n" for line in lines)
    report.holds = counted(len(plan.statements), "statement")
    for callout in plan.callouts():
        report.note(callout.removesuffix("."))
    report.complete = not (plan.waiting or plan.stale)
