import json
import os
from typing import NamedTuple

import pytest
from hypothesis import settings

from lakevet.cli.main import run
from lakevet.core.review.file import Review

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the developer's credentials, settings or working folder."""
    for name in list(os.environ):
        if name.startswith(("DATABRICKS_", "LAKEVET_", "OPENAI_")) or name == "NO_COLOR":
            monkeypatch.delenv(name)
    monkeypatch.setenv("DATABRICKS_CONFIG_FILE", str(tmp_path / "databrickscfg"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("LAKEVET_USER", "steward")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def review(tmp_path):
    """An empty review at the path that the CLI uses by default."""
    review = Review(tmp_path / "lakevet.db", create=True)
    yield review
    review.close()


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process: `cli("list", "--json").json`."""

    def invoke(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return invoke
