"""Who a row is about decides what its columns are."""

from pathlib import Path

import pytest

from lakevet.core.model.live import ObjectState
from lakevet.core.personal.lookup import pii_probes, sensitive_looking
from lakevet.core.profile import Profiler, TableProfile
from lakevet.core.profile.options import ProfileOptions
from lakevet.core.suggest.run import suggest
from lakevet.core.targets.read import read_tables
from support.build import rows
from support.personal import judged

IDS = list(range(6))
GIVEN = ["Maria", "John", "Laura", "Peter", "Anna", "Paul"]
LABELS = [f"{word} rates" for word in ("Winter", "Harbour", "Trade", "Night", "Export", "Bulk")]
MACS = [f"00:00:5E:00:53:0{n}" for n in IDS]
BIRTHS = [f"2019-0{n + 1}-11" for n in IDS]


def table(name, /, **columns):
    selected = ", ".join(f"unnest({values}) AS {column}" for column, values in columns.items())
    return f"CREATE TABLE {name} AS SELECT {selected}"


def tagged(bench):
    suggest(bench, "pii", "yard.core.*")
    return {row.name.removeprefix("yard.core.") for row in rows(bench.review) if row.target.column}


@pytest.mark.parametrize(
    "described",
    [
        "screenings: applicant_id +age +declared_ethnic_group +expected_pay preferred_gender",
        "tickets: agent_id age",
        "contacts: +gender_id +household_name +SpouseDoB gender_restriction",
        "players: +account_name +challenge_answer +lastip",
        "ledgers: account_name weighted_gp",
        "addresses: +geo_code_1 +mail_street +address2_mail",
        "xy_laboratory: lab_id lab_pat_id +lab_res +lab_age lab_status",
        "patents: pat_id description",
        "medical_history: +tonsillitis +had_hypoglycemia +notes examiner",
        "vital_signs: +weight_kg +bp weight_unit",
        "web_vitals: value description",
        "pupil_immunizations: pupil_id +type +comments",
        "members: +has_diabetes hyperlink empathy",
        "regions: diabetes",
    ],
)
def test_weaker_signs_count_in_somebodys_rows(described):
    found, marked = judged(described)
    assert found == marked


def test_what_is_nobodys_is_not_tagged_but_is_kept_from_models(bench_on):
    thanks = [f"Thank you for booking seat {n} with us for the evening" for n in IDS]
    nobodys = {
        "routers": {"mac_address": MACS},
        "rooms": {"is_female": [0, 1] * 3, "email": [f"info@wing{n}.example.org" for n in IDS]},
        "tariffs": {"lst_name": LABELS},
        "templates": {"full_name": LABELS},
        "galas": {"reply_email_text": thanks},
        "rescues": {"name": GIVEN, "birth_date": BIRTHS},
        "genders": {"gender_id": IDS},
        "delivery_areas": {"zip": [f"0213{n}" for n in IDS]},
    }
    beside = {"rescues": {"breed": ["pug", "collie"] * 3}, "genders": {"created_user_id": IDS}}
    bench = bench_on(
        *(table(name, **columns, **beside.get(name, {})) for name, columns in nobodys.items()),
        table("devices", user_id=IDS, mac_address=MACS),
        table("signups", lst_name=GIVEN),
        table("cultures", patient_id=IDS, species=LABELS, diagnosis=LABELS),
    )
    assert tagged(bench) == {"devices.mac_address", "signups.lst_name", "cultures.diagnosis"}
    warehouse = bench.warehouse()
    read = read_tables(warehouse, [f"yard.core.{name}" for name in nobodys])
    states = [state for state in read if isinstance(state, ObjectState)]
    assert len(states) == len(nobodys)
    profiler = Profiler(warehouse, None, ProfileOptions(), pii_probes(bench.settings))
    for state, profile in zip(states, profiler.profile(states), strict=True):
        assert isinstance(profile, TableProfile)
        columns = set(nobodys[state.name.rpartition(".")[2]])
        assert sensitive_looking(bench.settings, state, columns, profile) == columns


def test_the_key_of_a_disease_is_health_data_only_beside_a_patient(bench_on):
    bench = bench_on(
        table("diseases", dis_id=IDS),
        table("drugs", row_id=IDS),
        table("stays", row_id=IDS, patient_id=IDS, main_dis_id=IDS),
        table("leaflets", dis_id=IDS),
    )
    assert tagged(bench) == {"stays.main_dis_id"}


def test_sexes_ages_and_greetings_under_names_that_say_nothing(bench_on):
    ages, letters = [20 + n % 40 for n in range(60)], [f"Dear {name}" for name in GIVEN]
    bench = bench_on(
        table("t1", c1=["F", "M"] * 30, c2=ages), table("t2", c3=ages), table("t3", c4=letters)
    )
    assert tagged(bench) == {"t1.c1", "t1.c2", "t3.c4"}


def test_a_broken_pattern_is_refused(catalog, cli):
    catalog("CREATE TABLE t (c INT)")
    Path("own.yaml").write_text(
        "rules: [{name: r, label: rs, in_tables: {tables: [t], pattern: '('},"
        " match: {columns: [t.a]}, no_match: {columns: [t.b]}}]"
    )
    Path("lakevet.yaml").write_text("pii: {rules: [own.yaml]}")
    ran = cli("suggest", "pii", "yard.*.*")
    assert (ran.status, "not a regular expression" in ran.err) == (2, True)
