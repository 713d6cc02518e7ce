import os
import subprocess
import sys
from pathlib import Path

from support.dbt_project import ROWS, in_order, write_project
from support.inputs import Read, write

PROFILE = "yard: {target: dev, outputs: {dev: {type: duckdb, path: yard.duckdb, schema: core}}}"


def test_dbt_itself_finds_the_same_in_the_project():
    write("profiles.yml", PROFILE)
    command = [Path(sys.executable).with_name("dbt"), "parse", "--profiles-dir", "."]
    ran = subprocess.run(
        [*command, "--project-dir", write_project()],
        env=os.environ | {"DO_NOT_TRACK": "1", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout
    read = Read("project")
    assert [source.name for source in read.sources] == ["manifest.json"]
    assert in_order(read.rows) == in_order(ROWS)
