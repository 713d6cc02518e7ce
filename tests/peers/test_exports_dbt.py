import json
import os
import subprocess
import sys
from pathlib import Path

from support import build
from support.exporting import BINS, COMMENTS, fill_yard

PROJECT = "name: yard\nprofile: yard\nflags:\n  send_anonymous_usage_stats: false\n"
PROFILE = "yard:\n  target: dev\n  outputs:\n    dev: {type: duckdb, path: ':memory:'}\n"


def test_dbt_parses_the_sources_and_runs_none_of_their_text(review, cli):
    fill_yard(review)
    build.add(review, build.foreign_key("net mass", "far-away.core.site-list", "site code"))
    build.accept(review, "kind:fk")
    Path("dbt_project.yml").write_text(PROJECT)
    Path("profiles.yml").write_text(PROFILE)
    assert cli("export", "dbt", "-o", "models/").status == 0
    ran = subprocess.run(
        [Path(sys.executable).with_name("dbt"), "parse", "--warn-error", "--profiles-dir", "."],
        env=os.environ | {"DO_NOT_TRACK": "1", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout
    manifest = json.loads(Path("target/manifest.json").read_bytes())
    names = {
        id_: "{database}.{schema}.{identifier}".format(**source)
        for id_, source in manifest["sources"].items()
    }
    [bins] = [manifest["sources"][id_] for id_, name in names.items() if name == BINS]
    assert {name: bins["columns"][name]["description"] for name in COMMENTS} == COMMENTS
    assert bins["config"]["meta"] == {"domain": "logistics", "subdomain": "storage"}
    assert bins["columns"]["email"]["config"]["meta"] == build.sensitivity("pii") | {
        "team": "{{ crm }}",
        "lakevet_tags": ["team"],
    }
    related = {
        frozenset(map(names.get, test["depends_on"]["nodes"]))
        for test in manifest["nodes"].values()
        if test["test_metadata"]["name"] == "relationships"
    }
    assert related == {
        frozenset({BINS, "yard.core.depots"}),
        frozenset({BINS, "far-away.core.site-list"}),
    }
