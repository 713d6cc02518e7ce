"""`export yaml` and its import, against importing the same rows from TSV, in processor time."""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from generated import ROWS_PER_TABLE, write_catalog, write_comments

TSV = "import of the TSV"


def seconds(folder: Path, *arguments: str) -> float:
    """The whole command's, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "lakevet.cli", *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(rows: int, runs: int, *, live: bool) -> None:
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        write_comments(comments := Path(name, "comments.tsv"), rows)
        local = ["--local", str(write_catalog(Path(name), rows // ROWS_PER_TABLE))] if live else []
        for _ in range(runs):
            (folder := Path(name, "run")).mkdir()
            times[TSV].append(seconds(folder, "import", str(comments), *local))
            seconds(folder, "accept", "all")
            times["export yaml"].append(seconds(folder, "export", "yaml"))
            times["export yaml again"].append(seconds(folder, "export", "yaml"))
            job = ("import", "approved", "--review", "job.db", *local)
            times["import of the YAML"].append(seconds(folder, *job))
            shutil.rmtree(folder)
    for label, each in times.items():
        median = statistics.median(each)
        print(
            f"{rows:,} rows, {label}: {median:.2f} s, {median / statistics.median(times[TSV]):.2f}x"
        )


if __name__ == "__main__":  # [ROWS [RUNS]] [--live]
    numbers = [int(each) for each in sys.argv[1:] if each != "--live"]
    measure(*numbers, *[100_000, 3][len(numbers) :], live="--live" in sys.argv)
