"""The server in a process of its own, so that a benchmark's client does not share its GIL."""

import json
import subprocess
import sys
from pathlib import Path


class LoopbackProcess:
    def __init__(self, *catalog_paths, delay=0.0):
        paths = [str(Path(path).absolute()) for path in catalog_paths]
        self._command = [sys.executable, "-m", __package__, *paths, "--delay", str(delay)]

    def __enter__(self):
        self._process = subprocess.Popen(
            self._command,
            cwd=Path(__file__).parents[__package__.count(".") + 1],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.env = json.loads(self._process.stdout.readline())
        return self

    def __exit__(self, *exception):
        self._process.communicate()

    @property
    def statements(self):
        print(file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())
