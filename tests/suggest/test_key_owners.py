"""Whose key a column is, when names are cut or copied, as test_key_styles writes them."""

import pytest

from .test_key_habits import links
from .test_key_styles import built
from .test_keys import keys

SCHEMAS = {
    "an exact name beats a cut one": """
        leveringsstatussen 10: leveringsStatusId, naam
        leveringen 8: leverId, leveringsStatusId>leveringsstatussen, opmerking
        klachten 20: klachtId, leverId>leveringen, tekst
    """,
    "a table's own id that is not its first column": """
        tblwinch 40: WinchID, WinchName
        tblwp 9: WpID, Remark
        tblboatwinches 24: Bay=n%2, BoatWinchID=n, WinchID=(n+1)//2>tblwinch
    """,
    "generated codes that coincide": """
        dock 30: dock_sk, dock_id='AAAA' || chr(65 + n::INT % 26) || n, remark='x'
        crane 12: crane_sk, crane_id='AAAA' || chr(65 + n::INT % 26) || n, remark='x'
    """,
    "a log that has each row once": """
        sailors 40: id, name
        log_sailors 40: id, id_sail=n>sailors, remark
        badges 60: id, id_sail>sailors, crew_id_sail>sailors
    """,
    "a list of its own that is longer than a table": """
        regatta 5: id, name
        heat 30: id, regatta_id>regatta
        entrant 200: id, name, schooling_id=CASE n WHEN 1 THEN 6 ELSE n%5+1 END
    """,
    "the table's name before the parent's": """
        ranks 4: rank_id=chr(64 + n::INT) || ' class'
        sailors 30: id, name, sailor_rank=chr(65 + n::INT % 5) || ' class'>ranks
    """,
    "a date that keys a table of its name": """
        race_date_info 30: race_date=DATE '2024-01-01' + n::INT, wind
        daily_takings 30: sale_date=DATE '2024-01-01' + n::INT, remark
        heats 90: id, race_date>race_date_info, sale_date=DATE '2024-01-02' + n::INT % 20
    """,
    "home and away": """
        ploegen 18: p_id, naam
        wedstrijden 120: id, thuis>ploegen, uit>ploegen
    """,
}


@pytest.mark.parametrize("kind", SCHEMAS)
def test_foreign_keys(kind, bench_on):
    statements, expected = built(SCHEMAS[kind])
    assert links(bench_on(*statements)) == expected


def test_a_list_of_pairs_leaves_the_plain_keys(bench_on):
    statements, _ = built("""
        skippers 20: skipper_id, name
        boats 30: boat_id, name
        skipper_boats 40: skipper_id=n%20+1, boat_id=n%30+1
        trips 200: trip_id, skipper_id=(n%40+1)%20+1, boat_id=(n%40+1)%30+1
    """)
    assert keys(bench_on(*statements)) >= {
        "trips (skipper_id) → skippers(skipper_id)",
        "trips (boat_id) → boats(boat_id)",
    }
