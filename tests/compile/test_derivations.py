import re
from pathlib import Path

import pytest
import yaml

from lakevet.core.model.live import ColumnState
from support import build
from support.compiling import CLIENTS, DERIVATIONS, ORDERS, PROFILES, fill_shop, write_umf
from support.exporting import answer, read_sheet


def derivations(cli, *options):
    rows = cli("list", "kind:derivation", "--json", *options).json
    return {row["column"]: row["value"] for row in rows}


def column(table, name):
    return yaml.safe_load(Path(f"umf/{table}/columns/{name}.yaml").read_bytes())["column"]


def test_derivations_survive_import_and_export(review, cli):
    fill_shop(review, cli)
    ours = derivations(cli)
    assert ours["name"]["candidates"] == [
        {"table": CLIENTS, "expression": "upper(`Full Name`)", "reason": "Legal"}
    ]
    assert ours["email"]["candidates"][1]["column"] == "ContactMail"
    assert cli("export", "umf").status == 0
    assert {name: column("profiles", name)["derivation"] for name in DERIVATIONS} == DERIVATIONS
    assert "base_table: clients" in Path("umf/profiles/table.yaml").read_text()
    assert cli("import", "umf", "--review", "again.db").status == 0
    assert derivations(cli, "--review", "again.db") == ours

    assert cli("export", "guidebook").status == 0
    page = Path(f"guidebook/tables/{PROFILES}.html").read_text()
    assert f'href="{ORDERS}.html#c6"' in page and "Most recent" in page and "price &gt; 0" in page
    feeds = Path(f"guidebook/tables/{ORDERS}.html").read_text().partition("Feeds")[2]
    assert re.search(r">price<.*>profiles\.spent<", feeds)
    assert "no place for the table's derivation" in cli("export", "create").err


def test_an_owner_edits_one_in_the_workbook(review, cli):
    write_umf("specs", {"email": DERIVATIONS["email"]})
    cli("import", "specs")
    cli("export", "xlsx")
    [line] = read_sheet("review.xlsx")
    assert "strategy: highest_priority" in line["value"]
    answer("review.xlsx", value=line["value"].replace("highest_priority", "most_recent"))
    assert cli("import", "review.xlsx", "--by", "olga").status == 0
    [row] = cli("list", "--json").json
    assert (row["status"], row["value"]["survivorship"]["strategy"]) == ("accepted", "most_recent")
    assert row["value"]["candidates"] == row["suggested"]["candidates"]


def one(**candidate):
    return {"candidates": [{"table": "clients", "priority": 1} | candidate]}


def test_what_cannot_be_a_derivation_is_flagged_or_named(review, cli):
    build.local_catalog(
        "shop.duckdb",
        "CREATE TABLE clients (id INT); CREATE TABLE profiles (a INT, b INT, c INT, d INT)",
    )
    bad = {
        "a": one(expression="1; DROP TABLE t"),
        "b": one(expression="(SELECT max(id) FROM other)"),
        "c": one(column="gone"),
        "d": one(column="id", table="gone"),
        "e": one(colunm="id"),
    }
    write_umf("specs", bad)
    ran = cli("import", "specs", "--local", "shop.duckdb")
    assert "colunm" in ran.out + ran.err
    flags = {row["column"]: row["flags"] for row in cli("list", "--json").json}
    assert flags == {"a": ["invalid"], "b": ["invalid"], "c": ["missing"], "d": ["missing"]}


@pytest.mark.parametrize(
    ("derivation", "why"),
    [
        (one(table="odd", column="select"), "No key joins"),
        (one(expression="max(tier)"), "is an aggregate"),
        (one(expression="lower(gone)"), "no column 'gone'"),
        (one(expression="'${env:HOME}'"), "would substitute"),
        (DERIVATIONS["email"] | {"survivorship": {"strategy": "nicest"}}, "is not known"),
    ],
)
def test_gold_is_never_guessed(review, cli, derivation, why):
    fill_shop(review, cli, {"email": derivation})
    ran = cli("export", "lakeflow")
    assert (ran.status, why in ran.err, Path("lakeflow/gold").exists()) == (1, True, False)


def test_umf_has_tablespecs_names_and_provenance_and_narrows_no_number(review, cli):
    table = "yard.core.order--lines_"
    names = ["OrderID", "order_id", "Order  Id_", "_x", "HTTPCode", "9", "名", "meta_checksum"]
    typed = [ColumnState("big", "bigint"), ColumnState("wide", "double")]
    build.add(review, *(build.comment(name, f"About {name}", table) for name in names))
    build.observe(review, build.table_state(table, *names, *typed))
    build.accept(review)
    assert cli("export", "umf").status == 0
    written = {file.stem for file in Path("umf/order_lines/columns").iterdir()}
    assert all(re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) for name in written)
    assert (len(written), sum(name.startswith("meta_") for name in written)) == (17, 8)
    big, wide = column("order_lines", "big"), column("order_lines", "wide")
    assert (big["data_type"], big["precision"], wide["data_type"]) == ("DECIMAL", 19, "TEXT")
    cli("import", "umf", "--review", "again.db")
    rows = cli("list", "--json", "--review", "again.db").json
    assert {row["column"]: row["value"] for row in rows} == {n: f"About {n}" for n in names}
