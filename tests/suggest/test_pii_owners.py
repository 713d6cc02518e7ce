"""Whose a column is: a person's, or an organisation's."""

from datetime import date

from lakevet.core.model.live import ColumnState
from lakevet.core.personal.classify import classify, type_of
from lakevet.core.personal.lookup import pii_probes, sensitive_looking
from lakevet.core.personal.rulebook import load_rulebook
from lakevet.core.profile import Profiler, TableProfile
from lakevet.core.profile.options import ProfileOptions
from lakevet.core.settings import Settings
from lakevet.core.suggest.run import suggest
from lakevet.core.targets.read import read_tables
from support.build import rows, table_state

STREETS = [f"Calle del Olmo {n}" for n in range(1, 7)]
SHARED = [f"sales@firm{n}.example.org" for n in range(6)]
PEOPLE = ["Maria Okafor", "John Smith", "Laura Garcia", "Peter Jones", "Anna Rossi", "Paul Meyer"]


def table(name, **columns):
    selected = ", ".join(f"unnest({values}) AS {column}" for column, values in columns.items())
    return f"CREATE TABLE {name} AS SELECT {selected}"


def tagged(bench):
    suggest(bench, "pii", "yard.core.*")
    return {row.name.removeprefix("yard.core.") for row in rows(bench.review) if row.target.column}


def test_an_organisation_keeps_its_tags_only_with_a_sign_of_a_person(bench_on):
    initials = [f"{letter}quill@example.org" for letter in "abcdef"]
    bench = bench_on(
        table("breweries", address=STREETS, email=SHARED),
        table("wholesalers", address=STREETS, email=initials),
        table("suppliers", supplier_name=PEOPLE, address=STREETS),
        table("seminars", guest_no=list(range(6)), address=STREETS),
        table("deliveries", address=STREETS, email=SHARED),
    )
    assert tagged(bench) == {
        *("wholesalers.email", "suppliers.address", "seminars.address"),
        *("deliveries.address", "deliveries.email"),
    }


def test_what_is_not_tagged_is_still_kept_from_models(bench_on):
    bench = bench_on(table("breweries", found_at=STREETS))
    assert tagged(bench) == set()
    warehouse = bench.warehouse()
    [state] = read_tables(warehouse, ["yard.core.breweries"])
    profiler = Profiler(warehouse, None, ProfileOptions(), pii_probes(bench.settings))
    [profile] = profiler.profile([state])
    assert isinstance(profile, TableProfile)
    assert sensitive_looking(bench.settings, state, ["found_at"], profile) == {"found_at"}


def test_roles_and_abbreviated_births_need_values_that_agree(bench_on):
    def dates(age):
        return [f"{date.today().year - age}-0{month}-11" for month in range(1, 7)]

    bench = bench_on(
        table("wards", chief_of_unit=PEOPLE, head_of_queue=list("abcdef")),
        table("socios", apellido=PEOPLE, dnais=dates(28), falta=dates(3)),
        table("clientes", apellido=PEOPLE, dnais=dates(2), falta=dates(28)),
    )
    assert tagged(bench) == {
        *("wards.chief_of_unit", "socios.apellido", "socios.dnais", "clientes.apellido")
    }


def test_names_that_count_in_their_table():
    cases = [
        ("hrwage_history wage_start wage_amount", "pii"),
        ("sales sal_date sal_amount", "None"),
        ("consultas id_paciente observaciones", "medical_information"),
        ("lessons subject_id description", "None"),
        ("tenants id fiscal_code", "pii"),
        ("periods id fiscal_code", "None"),
        # With no values to see, a view over this column is masked in a preview.
        ("suppliers id address", "pii"),
    ]
    for case, expected in cases:
        name, *names = case.split()
        columns = (ColumnState(each, "int" if "amount" in each else "string") for each in names)
        found = classify(load_rulebook(Settings()), table_state(f"a.b.{name}", *columns), None)
        assert (case, type_of(found[names[-1]])) == (case, expected)
