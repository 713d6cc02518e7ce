"""The rules against their own examples, and the checksums against python-stdnum."""

import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import iban, luhn
from stdnum.au import tfn
from stdnum.gb import nhs
from stdnum.iso7064 import mod_97_10
from stdnum.nl import bsn

from lakevet.core.model.live import ColumnState
from lakevet.core.personal import sensitive_looking
from lakevet.core.personal.classify import classify, type_of
from lakevet.core.personal.rulebook import load_rulebook
from lakevet.core.prose.words import words_of
from lakevet.core.settings import Settings
from lakevet.core.sql.text import literal
from lakevet.core.suggest.pii.examples import failed_examples
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import table_state

BOOK = load_rulebook(Settings())
PEOPLE = "CREATE TABLE people AS SELECT 'ST-' || (1000 + range) AS ref FROM range(20)"
OWN_RULE = """
rules:
  - name: staff_number
    label: staff numbers
    values: '{pattern}'
    enough: 0.8
    match: {{values: [ST-1234]}}
    no_match: {{values: [ST-12]}}
"""


@pytest.fixture
def warehouse(catalog):
    with LocalWarehouse(catalog()) as warehouse:
        yield warehouse


def test_every_rule_agrees_with_its_examples(warehouse):
    assert list(failed_examples(BOOK, BOOK.rules, warehouse)) == []


def _digits(rng, length):
    return "".join(rng.choices("0123456789", k=length))


def _iban(rng):
    body = "".join(rng.choices("0123456789ABCXYZ", k=rng.randint(11, 30)))
    check = iban.calc_check_digits(f"MT00{body}") if rng.random() < 0.5 else _digits(rng, 2)
    return f"MT{check}{body}"


@pytest.mark.parametrize(
    ("rule", "draw", "is_valid"),
    [
        ("credit_card", lambda rng: _digits(rng, rng.randint(13, 19)), luhn.is_valid),
        ("iban", _iban, lambda number: mod_97_10.is_valid(number[4:] + number[:4])),
        ("gb_nhs", lambda rng: _digits(rng, 10), nhs.is_valid),
        ("nl_bsn", lambda rng: _digits(rng, 9), bsn.is_valid),
        ("au_tfn", lambda rng: _digits(rng, 9), tfn.is_valid),
    ],
)
def test_checksums_agree_with_stdnum(warehouse, rule, draw, is_valid):
    rng = random.Random(1)
    numbers = [draw(rng) for _ in range(200)]
    [probe] = [probe for probe in BOOK.probes if probe.name == rule]
    listed = ", ".join(f"({literal(number)})" for number in numbers)
    sql = f"SELECT value FROM (VALUES {listed}) AS t (value) WHERE {probe.confirmation}"
    valid = set(filter(is_valid, numbers))
    assert valid
    assert {value for (value,) in warehouse.query(sql).rows} == valid


@pytest.mark.parametrize(
    ("table", "column", "type_", "expected"),
    [
        ("orders", "packed_at", "timestamp", "None"),
        ("orders", "birth_date", "date", "pii"),
        ("dim_customer_v2", "name", "string", "pii"),
        ("customer_segments", "name", "string", "None"),
        ("factors", "name", "string", "None"),
        ("users", "has_email", "boolean", "None"),
        ("users", "contact", "struct<home:struct<email:string>,n:int>", "pii"),
        ("users", "totals", "struct<email:bigint,n:decimal(10,2)>", "None"),
        ("warehouses", "zip", "string", "None"),
        ("warehouses", "manager_phone", "string", "pii"),
        ("user_locations", "lat", "double", "pii"),
        ("kunden", "Geburtsdatum", "date", "pii"),
        ("visits", "icd10", "string", "medical_information"),
        ("payments", "cvv", "int", "pci"),
    ],
)
def test_names_in_context(table, column, type_, expected):
    state = table_state(f"yard.core.{table}", ColumnState(column, type_))
    assert type_of(classify(BOOK, state, None)[column.lower()]) == expected


@pytest.mark.parametrize(
    ("table", "sibling", "column", "type_", "expected"),
    [
        ("conditions", "PATIENT", "code", "bigint", "medical_information"),
        ("procedures", "PatientID", "description", "string", "medical_information"),
        ("conditions", "contract_id", "description", "string", "None"),
        ("invoices", "patient_id", "description", "string", "None"),
        ("vitals", "id", "systolic", "int", "medical_information"),
        ("crew", "date_of_birth", "name", "string", "pii"),
        ("garments", "gender", "name", "string", "None"),
        ("garments", "id", "gender", "string", "None"),
        ("roll", "birthday_bio", "religion", "string", "pii"),
        ("members", "id", "gender", "string", "pii"),
        ("raises", "emp_no", "old_salary", "double", "pii"),
        ("leagues", "id", "teamname", "string", "None"),
        ("jobs", "id", "salary", "double", "None"),
        ("accounts", "id", "linkedin_url", "string", "pii"),
        ("brands", "id", "twitter", "string", "None"),
        ("organizations", "id", "lat", "double", "None"),
    ],
)
def test_other_columns_say_what_a_table_is_about(table, sibling, column, type_, expected):
    state = table_state(f"yard.core.{table}", sibling, ColumnState(column, type_))
    assert type_of(classify(BOOK, state, None)[column]) == expected


def test_full_names_are_found_under_any_name_and_other_proper_names_are_not(catalog, cli):
    catalog(
        "CREATE TABLE notes AS SELECT "
        "['Maria Okafor', 'Zuri Banda', 'Tane Ngata'][range % 3 + 1] AS who, "
        "['Port Louis', 'Blue Kettle', 'Grace Period'][range % 3 + 1] AS what FROM range(30)"
    )
    cli("suggest", "pii", "yard.*.*")
    assert {row["column"] for row in cli("list", "--json").json} == {None, "who"}


def test_a_token_is_a_secret_only_if_it_is_opaque(catalog, cli):
    catalog(
        "CREATE TABLE grants AS SELECT md5(range::VARCHAR) AS unlock_token, "
        "'word' || range AS token, md5(range::VARCHAR) AS checksum FROM range(20)"
    )
    cli("suggest", "pii", "yard.*.*")
    assert {row["column"] for row in cli("list", "--json").json} == {None, "unlock_token"}


@given(st.text(max_size=40))
def test_any_name_can_be_judged(name):
    assert all(word == word.lower() for word in words_of(name))
    assert classify(BOOK, table_state("a.b.c", name), None).keys() == {name.lower()}


def test_what_is_withheld_from_a_model():
    tagged = ColumnState("ref", "string", tags={"class.us_ssn": ""})
    state = table_state("a.b.c", tagged, "email_subject", "salary", "status", "nro_documento")
    withheld = sensitive_looking(Settings(), state, state.columns, None)
    assert withheld == {"ref", "email_subject", "salary", "nro_documento"}


def _own_rule(pattern):
    Path("own.yaml").write_text(OWN_RULE.format(pattern=pattern))
    Path("lakevet.yaml").write_text("pii: {rules: [own.yaml]}")


def test_a_sites_own_rule_is_applied_to_tables_already_profiled(catalog, cli):
    catalog(PEOPLE)
    assert cli("suggest", "pii", "yard.*.*", "--json").json[0]["added"] == 0
    _own_rule("^ST-[0-9]{4}$")
    cli("suggest", "pii", "yard.*.*")
    [row] = cli("list", "column:ref", "--json").json
    assert row["evidence"] == "100% of 20 values are staff numbers."


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("^ST-", "must not match 'ST-12'"), ("^X", "must match 'ST-1234'"), ("(", "refuses")],
)
def test_a_rule_that_fails_its_examples_stops_the_scan(catalog, cli, pattern, message):
    catalog(PEOPLE)
    _own_rule(pattern)
    ran = cli("suggest", "pii", "yard.*.*")
    assert (ran.status, message in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("locales: [xx]", "no PII rules for xx"),
        ("disable: [emale]", "no rule or class: emale"),
        ("rules: [gone.yaml]", "Cannot read"),
    ],
)
def test_wrong_settings_are_named(catalog, cli, setting, message):
    catalog(PEOPLE)
    Path("lakevet.yaml").write_text(f"pii: {{{setting}}}")
    ran = cli("suggest", "pii", "yard.*.*")
    assert (ran.status, message in ran.err) == (2, True)
