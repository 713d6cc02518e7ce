"""Parents that only look right, and names that hide the right one, as test_key_styles writes them."""
# ruff: noqa: E501

import pytest

from support.build import rows

from .test_key_habits import links
from .test_key_styles import built
from .test_keys import keys

SCHEMAS = {
    "a type or a status of something else": """
        permit_type 3: id, name
        permit_status 4: id, name
        permit 30: id, permit_type_id>permit_type, status_id>permit_status
        berth 20: id, mooring_type_id~3, status_id~4
    """,
    "a status is no type, and a type is not the thing": """
        levy_type 4: id, name
        levy 30: id, levy_status_id~3
        regatta 6: id, name, regatta_type_id=n%3*2+1
    """,
    "only the first word is shared": """
        passage_manifest 50: id, remark
        cargo 40: id, remark
        sailing 30: id, passage_purpose_id~3, cargo_wrapping_id~2
    """,
    "an addressee is no address": """
        address 60: id, street
        letter 30: id, addressee_id~3
    """,
    "a line's own number": """
        quotes 40: quoteid, remark
        quotelines 120: quotelineid=n%3+1, quoteid=(n-1)//3+1>quotes, remark
    """,
    "a table's own key, in a table that refers to it": """
        skippers 40: id=n*3, name
        licences 60: id=n*3, skipper_id>skippers, remark
    """,
    "an id whose table another column gives": """
        hulls 60: id, name
        remarks 90: id, subject_table='hulls', subject_id=n%60+1, body
    """,
    "an empty column that only ends as a unique one does": """
        web_address 20: id, address='www' || n
        buoy 20: id, street_address=NULL::VARCHAR
    """,
    "a role after the id": """
        vessels 40: ves_id, ves_name, ves_flag
        docks 9: dck_id, dck_name, dck_id_opposite=10-n>docks
        tows 30: tow_id, tow_ves_id_pulling=1>vessels, tow_remark
    """,
    "a letter after the id": """
        skipper 9: sk_id_a=n::VARCHAR, sk_name, sk_port
        vessel 9: ves_id_a=n::VARCHAR, ves_name, ves_flag
        trip 30: trp_id, trp_skpr_id_a='1'>skipper, trp_ves_id_a>vessel
    """,
    "a number's initial before the table's name": """
        regata 20: nregata, lugar
        boya 14: id, nregata=CASE n%7 WHEN 0 THEN 99 ELSE n%7 END>regata
    """,
}


@pytest.mark.parametrize("kind", SCHEMAS)
def test_foreign_keys(kind, bench_on):
    statements, expected = built(SCHEMAS[kind])
    assert links(bench_on(*statements)) == expected


@pytest.mark.parametrize("users", [1, 8])
def test_a_role_refers_to_a_login_beside_another_roles_id(users, bench_on):
    statements, _ = built(f"""
        users {users}: id, user_code='u' || n
        faults 20: id, owner_id=1, reporter='u1', owner_code='u1'
    """)
    assert keys(bench_on(*statements)) == {
        "faults (owner_id) → users(id)",
        "faults (reporter) → users(user_code)",
    }


def test_a_key_of_plain_words(bench_on):
    statements, _ = built("""
        boats 40: harbour='H' || n%4, name='B' || n//4, colour='C' || n%3
        surveys 60: id, name='B' || (n%30+1)//4, harbour='H' || (n%30+1)%4
    """)
    assert keys(bench_on(*statements)) == {"surveys (harbour, name) → boats(harbour, name)"}


def test_the_name_of_a_parents_key_bears_more_orphans(bench_on):
    bench = bench_on(*built("pilots 16: pilot_id, name\nwatches 40: id, pilot_id=n%20+1")[0])
    assert keys(bench) == {"watches (pilot_id) → pilots(pilot_id)"}
    assert len(rows(bench.review, "is:orphans")) == 1
