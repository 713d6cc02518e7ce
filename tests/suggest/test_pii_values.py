"""Personal data under names that say nothing, and names that say too much."""

from datetime import date, timedelta
from random import Random

import pytest
from faker import Faker

from lakevet.core.model.live import ColumnState
from lakevet.core.personal.classify import classify, type_of
from lakevet.core.personal.rulebook import load_rulebook
from lakevet.core.settings import Settings
from lakevet.core.suggest.run import suggest
from support.build import rows, table_state

SIZE = 60


def table(name, **columns):
    def sql(value):
        quoted = "'" + str(value).replace("'", "''") + "'"
        return quoted if isinstance(value, str) else f"{quoted}::{type(value).__name__}"

    records = (", ".join(map(sql, record)) for record in zip(*columns.values(), strict=True))
    return f"CREATE TABLE {name} AS FROM (VALUES ({'), ('.join(records)})) t({', '.join(columns)})"


def drawn(what, locale="en_US"):
    fake = Faker(locale)
    fake.seed_instance(1)
    return [getattr(fake, what)() for _ in range(SIZE)]


def days(youngest, oldest):
    rng = Random(oldest)
    return [
        date.today() - timedelta(rng.randint(youngest * 365, oldest * 365)) for _ in range(SIZE)
    ]


def found(bench):
    suggest(bench, "pii", "yard.core.*")
    named = (row.name.removeprefix("yard.core.") for row in rows(bench.review))
    return {name for name in named if "." in name}


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "es_ES"])
def test_people_are_found_by_their_values(bench_on, locale):
    whats = ("first_name", "last_name", "city", "street_address", "postcode", "phone_number", "job")
    columns = {f"c{n}": drawn(what, locale) for n, what in enumerate(whats, 1)}
    bench = bench_on(table("t1", **columns, c8=days(0, 15), c9=days(20, 70)))
    assert found(bench) == {f"t1.c{n}" for n in (1, 2, 4, 5, 6, 9)}


def test_places_things_and_events_are_not_people(bench_on):
    whats = ("city", "country", "state", "company", "color_name", "word", "isbn13", "postcode")
    columns = {f"c{n}": drawn(what) for n, what in enumerate(whats)}
    assert found(bench_on(table("t1", **columns, c8=days(28, 35), c9=days(0, 70)))) == set()


def test_a_name_that_says_otherwise_outweighs_a_resemblance(bench_on):
    storms = table("t1", storm=drawn("first_name"))
    staff = table("t2", c1=drawn("name"), hire_date=days(40, 60), order_no=drawn("msisdn"))
    assert found(bench_on(storms, staff)) == {"t2.c1"}


def test_the_lists_are_sent_once_and_only_where_values_could_be_names(bench_on, queries):
    people = table("t1", c1=drawn("first_name"), c2=drawn("last_name"), c3=drawn("name"))
    found(bench_on(people, table("t2", c1=["Open", "Shut"] * 30, c2=drawn("isbn13"))))
    sizes = {name: [len(sql) for sql, _ in queries if f"`{name}`" in sql] for name in ("t1", "t2")}
    assert (len(sizes["t1"]), len(sizes["t2"])) == (3, 2)
    assert max(sizes["t2"]) < 20_000 < max(sizes["t1"]) < 500_000
    assert all(isinstance(cell, int) for _, result in queries for row in result for cell in row)


def test_drugs_are_personal_only_where_somebody_takes_them(bench_on):
    drugs = [f"{stem}statin" for stem in ("Simva", "Prava", "Lova", "Fluva", "Rosuva", "Pitava")]
    bench = bench_on(
        table("t1", drug_name=drugs),
        table("d_icd", icd_code=["I10", "I10", "E11.9"]),
        table("t2", subject_id=range(6), drug_name=drugs, procedure_code=list("ABCDEF")),
        table("t3", c1=drugs * 10, c2=days(0, 3)),
        table("drugs", age=range(30, 36), drug=drugs),
        table("t4", c1=range(60), phone=[n % 4 for n in range(60)]),
    )
    assert found(bench) == {"t2.drug_name", "t2.procedure_code", "t3.c1", "drugs.drug"}


def test_counts_averages_and_insurers_are_not_personal(bench_on):
    rng = Random(1)
    averages = [rng.random() for _ in range(SIZE)]
    bench = bench_on(
        table("t1", street=drawn("street_address"), risk_avg=averages),
        table("t2", member_id=range(6), billed_vaccines=range(6), lab_results=range(6)),
        table("insurers", case_no=range(6), top_drug=list("ABCDEF")),
        table("allergies", patient_id=range(6), reaction_2=range(6), note1=list("ABCDEF")),
    )
    expected = {"t1.street", "t2.lab_results", "allergies.reaction_2", "allergies.note1"}
    assert found(bench) == expected


@pytest.mark.parametrize(
    ("expected", "columns"),
    [
        (
            "pii",
            "nombre_cliente nombre_del_empleado telefono_contacto direccion_envio email_cliente "
            "fec_nac data_nascimento nm_funcionario nome_da_mae Geburtsdatum Kundenname "
            "Nachname_des_Kunden TelefonNr nom_de_famille adresse_livraison voornaam klantnaam "
            "cognome data_di_nascita cfirstname phoneno cust_fname emp_lst_nm brth_dt num_telefono "
            "id_card addressline1",
        ),
        (
            "None",
            "nombre_producto tipo_telefono id_direccion nome_cidade nom_du_produit Firmenname "
            "email_count has_phone num_emails n_addresses total_phones same_address parent_name",
        ),
    ],
)
def test_names_in_many_styles(expected, columns):
    book = load_rulebook(Settings())
    for name in columns.split():
        state = table_state("a.b.c", ColumnState(name, "string"))
        assert (name, type_of(classify(book, state, None)[name.lower()])) == (name, expected)
