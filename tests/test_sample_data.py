import duckdb
import pytest
from stdnum import iban, luhn

from lakevet.sample_data.build import build_catalog, generated_files
from lakevet.sample_data.clinic import ORPHANED_RESULTS


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return build_catalog(tmp_path_factory.mktemp("demo") / "it's here")


def column(catalog, sql):
    with duckdb.connect(catalog, read_only=True) as db:
        return [row[0] for row in db.execute(sql).fetchall()]


def test_every_shipped_file_is_listed():
    folder = generated_files()[0].parent
    assert set(generated_files()) == set(folder.glob("[!_]*"))


def test_the_catalog_is_the_same_every_time(catalog, tmp_path):
    (tmp_path / "demo.duckdb").write_text("left from before")
    again = build_catalog(tmp_path)
    for table in ("clinic.patients", "clinic.lab_results", "shop.payments"):
        sql = f"SELECT t::TEXT FROM {table} t"
        assert column(again, sql) == column(catalog, sql) != []


def test_values_are_well_formed_and_reserved(catalog):
    assert all(map(luhn.is_valid, column(catalog, "SELECT card_number FROM shop.payments")))
    assert all(map(iban.is_valid, column(catalog, "SELECT iban FROM shop.suppliers")))
    for table in ("clinic.patients", "clinic.providers", "shop.customers"):
        real = r"email !~ '.*[@.]example\.(com|net|org)' OR phone NOT LIKE '% 555-01__'"
        assert column(catalog, f"SELECT email FROM {table} WHERE {real}") == []
    orphans = "SELECT 1 FROM clinic.lab_results ANTI JOIN clinic.encounters USING (encounter_id)"
    assert len(column(catalog, orphans)) == ORPHANED_RESULTS


def test_the_demo_imports_whole_and_shows_the_risks(catalog, cli):
    assert cli("import", *generated_files(), "--local", catalog).status == 0
    rows = cli("list", "--json").json
    assert 200 <= len(rows) <= 300
    assert {row["kind"] for row in rows} == {"comment", "pii", "domain", "tag", "pk", "fk"}
    assert {"leak", "overwrites", "lowers"} <= {flag for row in rows[:12] for flag in row["flags"]}
    assert {flag for row in rows for flag in row["flags"]} >= {
        *("missing", "invalid", "mismatch", "conflict", "weak", "same", "not-null")
    }
    [path] = cli("list", "column:report_path kind:comment", "--json").json
    assert all(char in path["value"] for char in "\"';\\")
