"""`pipeline validate` and `preview`, on the demo's spec with one fault planted at a time."""

import json
from pathlib import Path

import pytest
import yaml

from support.sdp_meta import ONBOARDING as MAIN
from support.sdp_meta import change

RULES, SELECTS = "order_rules.json", "transformations.json"
pytestmark = pytest.mark.usefixtures("sample")


@pytest.mark.parametrize("file", [MAIN, RULES, SELECTS])
def test_the_sample_is_valid(cli, file):
    ran = cli("pipeline", "validate", file, "--env", "dev")
    assert (ran.status, ran.out) == (0, "")
    assert "valid" in ran.err


# The eight that SDP-META's own onboarding accepts come first.
FAULTS = [
    (MAIN, "bronze_table_comment", "bronze_table_coment", "Did you mean bronze_table_comment?"),
    (RULES, '"expect_or_drop"', '"expect_or_dorp"', "Did you mean expect_or_drop?"),
    (RULES, "total_amount >= 0", "total_amount >= AND", "broken SQL"),
    (SELECTS, '"sku"', '"upper(sku"', "broken SQL"),
    (MAIN, "keys: [order_id]", "keys: [order_no]", "A CDC key names 'order_no'"),
    (MAIN, "silver_table: price_list", "silver_table: prices", "no entry whose target_table"),
    (MAIN, "source_path_dev", "source_path_prod", "but no source_path_dev"),
    (MAIN, "table: product_copies", "table: Order_Changes", "writes demo.bronze.order_changes too"),
    (MAIN, '"101"', "100", "is on line 2 too"),
    (MAIN, 'scd_type: "1"', "scd_type: 3", "scd_type is 1 or 2"),
    (MAIN, "table: order_changes\n", "table: order-changes\n", "would need backticks"),
    (MAIN, "silver_database_dev", "silver_database_prd", "but no silver_database_dev"),
    (MAIN, "expectations_json_dev", "expectations_json_dve", "but no bronze_data_quality"),
    (MAIN, "bronze_catalog_dev", "bronze_catalog", "needs an environment after it"),
    (MAIN, "format: cloudFiles", "format: cloudfile", "Did you mean cloudFiles?"),
    (MAIN, "keys: [order_id]", "keys: order_id", "keys must be a list"),
    (MAIN, "sequence_by: changed_at", "sequence_by: changed_at, seq", "names 'seq'"),
    (MAIN, "list: [operation]", "list: [order_id]", "cannot be left out"),
    (MAIN, "orders.ddl", "gone.ddl", "There is no file gone.ddl"),
    (MAIN, "orders.ddl", "/Volumes/a/b/c/orders.ddl", "This needs a warehouse"),
    (MAIN, "landing/orders", "{landing}", "{landing} has no value"),
    (MAIN, "  bronze_table: order_changes", "\tbronze_table: x", "not YAML"),
    (MAIN, "bronze_table_comment", "bronze_table", "given twice"),
    (RULES, "total_amount >= 0", "total_amout >= 0", "Did you mean total_amount?"),
    (RULES, "IS NOT NULL", "IS NOT NUL", "IS takes NULL"),
    (RULES, "total_amount >= 0", "total_amount 0", "broken SQL"),
    (RULES, "total_amount >= 0", "true; DROP TABLE t", "broken SQL"),
    (RULES, "total_amount >= 0", "true FROM t", "broken SQL"),
    (RULES, '"total_amount >= 0"', "'total_amount >= 0'", "not JSON"),
    (SELECTS, '"unit_price"]', '"unit_price",]', "a comma stands before this ]"),
    (MAIN, "keys: [", "keys:\xa0a: b: [", "no-break space"),
    (RULES, "total_amount >= 0", "\\ud800", "half a character"),
    (SELECTS, "lower(status)", "lower(state)", "names 'state'"),
    (SELECTS, '"total_amount"', '"1 AS status"', "selected twice"),
    (SELECTS, '"sku"', '"sku, name"', "not one expression"),
    ("orders.ddl", "status STRING", "status STRNG", "needs a type, and has 'STRNG'"),
]


@pytest.mark.parametrize(("file", "old", "new", "said"), FAULTS)
def test_a_fault_is_refused_with_its_file_and_line(cli, file, old, new, said):
    line = change(file, old, new)
    ran = cli("pipeline", "validate", MAIN, "--env", "dev", "--json")
    assert ran.status == 1
    [fault] = ran.json
    assert (fault["file"], fault["line"]) == (file, line)
    assert said in fault["message"]


@pytest.mark.parametrize("spelling", ["SHOP", "' shop '", "ｓｈｏｐ"])
def test_a_group_has_one_spelling(cli, spelling):
    change(MAIN, "group: shop", f"group: {spelling}")
    assert "The group 'shop' is spelled" in cli("pipeline", "validate", MAIN).out


def test_every_fault_is_listed_by_layer(cli):
    change(MAIN, "source_format: delta", "source_format: deltas")
    change(MAIN, "orders.ddl", "gone.ddl")
    change(RULES, "{", "")
    ran = cli("pipeline", "validate", MAIN, "--json")
    assert [fault["layer"] for fault in ran.json] == ["files", "meaning", "syntax"]


@pytest.mark.parametrize("indent", [2, "\t"])
def test_json_gives_the_same_rows_and_its_own_lines(cli, indent):
    flows = yaml.safe_load(Path(MAIN).read_text())
    Path("flows.json").write_text(json.dumps(flows, indent=indent), "utf-8-sig", newline="\r\n")
    one, other = (cli("pipeline", "preview", file, "--json").json for file in (MAIN, "flows.json"))
    assert len(one[0]["rows"]) == 4 and one[0]["rows"] == other[0]["rows"]
    line = change("flows.json", '"order_id"', '"nope"')
    assert cli("pipeline", "validate", "flows.json").out.startswith(f"flows.json:{line}: A CDC key")


@pytest.mark.parametrize(
    "sql",
    [
        "exists(split(status, ','), x -> x = 'a') AND changed_at < current_timestamp",
        "datediff(DAY, changed_at, current_date()) < 9 -- recent",
        "changed_at > now() - INTERVAL 1 DAY AND extract(YEAR FROM changed_at) > 2000",
        "status RLIKE '^\\\\d{4}$' OR status:a.b::int IN (1, 2) OR `ORDER_ID` <=> 1",
        "_rescued_data IS NULL AND _metadata.file_name IS DISTINCT FROM status",
    ],
)
def test_sound_sql_passes(cli, sql):
    change(RULES, "total_amount >= 0", sql)
    assert cli("pipeline", "validate", MAIN)[:2] == (0, "")


def test_placeholders_are_filled_and_files_are_found_before_an_upload(cli):
    change(MAIN, "bronze_catalog_dev: demo", "bronze_catalog_dev: {uc_catalog_name}")
    change(MAIN, "orders.ddl", "{uc_volume_path}/orders.ddl")
    ran = cli("pipeline", "validate", MAIN)
    assert ran.status == 0 and "{uc_catalog_name}, {uc_volume_path}" in ran.err
    ran = cli("pipeline", "preview", MAIN, "--set", "uc_volume_path=/Volumes/a/b/c/")
    assert ran.status == 0
    assert "path: /Volumes/a/b/c/orders.ddl" in ran.out and "dev: {uc_catalog_name}" in ran.out
    assert cli("pipeline", "preview", MAIN, "--set", 'bronze_schema=a", "b').status == 2


def test_one_of_several_environments_must_be_chosen(cli):
    change(MAIN, "  bronze_table:", "  bronze_database_pre_prod: b\n  bronze_table:")
    assert "is for dev, pre_prod" in cli("pipeline", "validate", MAIN).err
    assert cli("pipeline", "validate", MAIN, "--env", "dev").status == 0
    assert cli("pipeline", "validate", MAIN, "--env", "pre_prod").status == 1


@pytest.mark.parametrize("text", ["", "[]", "3", "[3]", "[{}]", "data_flow_id: 1", "[" * 9_999])
def test_what_is_no_spec_is_a_fault(cli, text):
    Path(MAIN).write_text(text)
    ran = cli("pipeline", "validate", MAIN)
    assert ran.status == 1 and ran.out.startswith(f"{MAIN}:1: ")


@pytest.mark.parametrize("folder", ["/Volumes/demo/bronze/conf", "/Workspace/Shared/conf"])
def test_a_remote_spec_is_read_with_the_files_beside_it(cli, server, folder):
    def upload():
        files = server.files if folder.startswith("/Volumes") else server.pipelines.files
        for name in (MAIN, RULES, SELECTS, "orders.ddl"):
            files[f"{folder}/{name}"] = Path(name).read_bytes()
        return f"{folder}/{MAIN}"

    assert cli("pipeline", "validate", upload()).status == 0
    assert "5 suggestions added" in cli("import", upload()).out
    line = change(RULES, ">= 0", ">=")
    assert cli("pipeline", "validate", upload()).out.startswith(f"{folder}/{RULES}:{line}: ")
    change(MAIN, "orders.ddl", str(Path("orders.ddl").absolute()))
    assert "is not in a volume or the workspace" in cli("pipeline", "validate", upload()).out
