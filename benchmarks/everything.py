"""Times each step at each shape, and marks those that grow faster than their job."""

import json
import pstats
import shutil
import statistics
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path

from measuring import HERE, Failed, Install, Stopped, Used, measure, printed
from mixed import SHAPES, TENTHS
from servers import serving
from states import States
from steps import STEPS, Step

SLACK = 1.2
NOISE_SECONDS = 0.25
_MAKERS = {step.leaves: step for step in STEPS if step.leaves}
_SENT_INSIDE = ("sort", "does", "prepare", "shows", "action", "server")


class Runner:
    """Runs steps at one shape, each in a copy of its state."""

    def __init__(self, size: str, install: Install, options: Namespace) -> None:
        self.install, self.options = install, options
        self.states = States(options.cache, size, install)
        shape, usual = SHAPES[size], SHAPES["usual"]
        scale = max(1, shape.targets / usual.targets, shape.tables / usual.tables)
        self.limit = round(options.limit * scale)
        self._unmade: set[str] = set()
        self._opened = {"bare"}

    def run(self, step: Step, *, profile: bool = False) -> dict[str, Used]:
        """The figures of each part, by name."""
        self._unmade.add(step.leaves or "")
        with self._copy(step.state) as folder, serving(step.server, folder) as env:
            for line in step.before:
                try:
                    measure(self.install.command(line), folder, limit=self.limit, env=env)
                except Failed as error:
                    raise Failed(f"not reached: `{line[:40]}` {error}") from error
            if profile:
                env = env | {"PYTHONPATH": str(HERE / "profiling"), "PROFILE_INTO": str(folder)}
            used = measure(self._command(step), folder, limit=self.limit, env=env, exits=step.exits)
            if profile:
                _show_profile(folder)
            elif step.leaves:
                self.states.keep(step.leaves, folder)
            if step.sort == "command":
                return {step.name: used}
            return {
                f"{step.name} {part}".strip(): Used(wall, processor, used.megabytes)
                for part, wall, processor in map(json.loads, printed(folder).splitlines())
                if part != "start"
            }

    def _command(self, step: Step) -> list[str | Path]:
        if step.sort == "command":
            return [*self.install.command(step.does)]
        if step.sort == "terminal":
            shown = [sys.executable, HERE / "terminal.py", step.shows]
            return [*shown, *self.install.command(step.does)]
        given = json.dumps({name: getattr(step, name) for name in _SENT_INSIDE})
        return [self.install.python, HERE / "inside.py", given]

    @contextmanager
    def _copy(self, state: str) -> Iterator[Path]:
        if not self.states.path(state).exists():
            if state in self._unmade:
                raise Failed(f"not reached: `{_MAKERS[state].name}` did not finish")
            self.run(_MAKERS[state])
        if state not in self._opened:  # newer code may have to bring a kept review up to date
            self.install.run(self.states.path(state), "status")
            self._opened.add(state)
        folder = Path(tempfile.mkdtemp(prefix="lakevet-step-"))
        try:
            yield shutil.copytree(self.states.path(state), folder, dirs_exist_ok=True)
        finally:
            if self.options.keep:
                print(f"Kept {folder}", file=sys.stderr)
            else:
                shutil.rmtree(folder)


def _show_profile(folder: Path) -> None:
    stats = pstats.Stats(*(str(path) for path in folder.glob("*.prof") if path.stat().st_size > 2))
    stats.files = []
    stats.sort_stats("tottime").print_stats(20)
    stats.sort_stats("cumulative").print_stats(r"lakevet|/(core|tui|cli|api)/", 40)


def _medians(runs: list[dict[str, Used]]) -> dict[str, Used]:
    return {
        name: Used(*map(statistics.median, zip(*(run[name] for run in runs), strict=True)))
        for name in runs[0]
    }


def growth(used: Used, tenth: Used | None, job: float) -> tuple[str, bool]:
    """In processor time, and whether that is faster than the job."""
    if tenth is None:
        return "", False
    is_faster = used.processor > tenth.processor * job * SLACK + NOISE_SECONDS
    return f"{used.processor / max(tenth.processor, 0.001):.1f}× for {job:.3g}×", is_faster


def main(install: Install, options: Namespace) -> bool:
    """Whether every step finished, and none grew faster than its job."""
    steps = [each for each in STEPS if any(fnmatchcase(each.name, name) for name in options.only)]
    if not steps:
        raise SystemExit(f"No such step. They are: {', '.join(each.name for each in STEPS)}.")
    print("| Step | Shape | Wall s | Processor s | Peak MB | Growth | Mark |\n" + "|---" * 7 + "|")
    timed: dict[tuple[str, str], Used] = {}
    is_well = True
    for size in options.size:
        runner, tenth = Runner(size, install, options), TENTHS.get(size, "")
        for step in steps:
            mark, job = "", step.job(SHAPES[size], SHAPES[tenth or size])
            try:
                runs = [runner.run(step, profile=options.profile) for _ in range(options.runs or 1)]
                parts = _medians(runs)
            except Stopped as stopped:
                parts, mark = {step.name: stopped.used}, str(stopped)
            except Failed as error:
                print(f"| {step.name} | {size} | | | | | FAILED, {error} |", flush=True)
                is_well = False
                continue
            for name, used in parts.items():
                grew, is_faster = growth(used, timed.get((name, tenth)), job)
                if not mark:
                    timed[name, size] = used
                marks = ", ".join(filter(None, [mark, "FASTER THAN ITS JOB" * is_faster]))
                figures = f"{used.wall:.2f} | {used.processor:.2f} | {used.megabytes:.0f}"
                print(f"| {name} | {size} | {figures} | {grew} | {marks} |", flush=True)
                is_well &= not marks
    return is_well
