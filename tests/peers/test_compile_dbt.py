import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb

from support.compiling import CLAIMS, CLIENTS, GOLD, fill_shop, lines
from support.exporting import COMMENTS


def failures():
    ran = subprocess.run(
        [Path(sys.executable).with_name("dbt"), "build", "--warn-error"],
        cwd="dbt_project",
        env=os.environ | {"DO_NOT_TRACK": "1"},
        capture_output=True,
        text=True,
        timeout=280,
    )
    assert ran.returncode in (0, 1), ran.stdout
    results = json.loads(Path("dbt_project/target/run_results.json").read_bytes())["results"]
    assert "error" not in {each["status"] for each in results}, ran.stdout
    return {each["unique_id"].split(".")[2] for each in results if each["status"] == "fail"}


def test_dbt_builds_the_project_and_its_tests_find_bad_rows(review, cli):
    fill_shop(review, cli)
    assert cli("export", "dbt-project").status == 0
    assert failures() == set()
    with duckdb.connect("dbt_project/lakevet_build.duckdb") as db:
        assert lines(db.sql("FROM gold_profiles").fetchall()) == GOLD
        comments = db.sql("SELECT comment FROM duckdb_columns()").fetchall()
        assert (CLAIMS[CLIENTS, "tier"],) in comments
    nodes = json.loads(Path("dbt_project/target/manifest.json").read_bytes())["nodes"]
    odd = nodes["model.lakevet.ingested_odd"]
    assert {each["description"] for each in odd["columns"].values()} == {"", *COMMENTS.values()}
    assert odd["contract"]["enforced"]

    with duckdb.connect("shop.duckdb") as db:
        db.execute("INSERT INTO core.orders VALUES (9, 7, 1, '2025-01-01', '2024-01-01', '', 6)")
    broken = ("client_references", "placed_range", "shipped_placed_ordering", "stars_range")
    assert failures() == {f"ingested_orders__{name}" for name in broken}
