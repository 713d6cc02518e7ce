import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import jsonschema
import yaml

from support.exporting import fill_yard


def lint(path):
    command = [Path(sys.executable).with_name("datacontract"), "lint", path]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_the_standards_schema_and_datacontract_accept_each_contract(review, cli):
    fill_yard(review)
    assert cli("export", "odcs").status == 0
    schema = json.loads((files("datacontract") / "schemas/odcs-3.1.0.schema.json").read_text())
    contracts = sorted(Path("contracts").glob("*.odcs.yaml"))
    assert contracts
    for path in contracts:
        jsonschema.validate(yaml.safe_load(path.read_text("utf-8")), schema)
        assert (ran := lint(path)).returncode == 0, ran.stdout
    Path("wrong.yaml").write_text(path.read_text("utf-8").replace("Type: object", "Type: thing"))
    assert lint("wrong.yaml").returncode != 0
