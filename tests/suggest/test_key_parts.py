"""Keys of several columns and references named by a role, in the notation of test_key_styles."""
# ruff: noqa: E501

import pytest

from lakevet.core.suggest.run import suggest
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import rows

from .test_key_habits import links
from .test_key_styles import built
from .test_keys import keys

COMPOSITES = {
    "a number that is unique without its type": (
        """
        party 40: permit_type='P' || n%2, permit_no=500+n, surname
        pilot 12: permit_type='P' || n%2, permit_no=500+n, rating
        sortie 60: id, permit_type='P' || n%2, permit_no=500+(n+11)%12+1, route
        """,
        {
            "pilot (permit_type, permit_no) → party(permit_type, permit_no)",
            "sortie (permit_type, permit_no) → pilot(permit_type, permit_no)",
        },
    ),
    "a part that always travels with the first": (
        """
        wings 3: wing_id, name
        wards 9: wing_id=n%3+1, ward_no=n, colour
        cots 30: id, wing_id=(n%9+1)%3+1, ward_no=n%9+1, make
        """,
        {"wards (wing_id) → wings(wing_id)", "cots (wing_id, ward_no) → wards(wing_id, ward_no)"},
    ),
    "a list of the pairs that are allowed": (
        """
        welders 20: welder_id, name
        alloys 20: alloy_id, name
        certified 20: welder_id=n, alloy_id=n%7+1
        seams 50: id, welder_id=n%20+1, alloy_id=(n%20+1)%7+1, remark
        """,
        {
            "certified (welder_id) → welders(welder_id)",
            "certified (alloy_id) → alloys(alloy_id)",
            "seams (welder_id, alloy_id) → certified(welder_id, alloy_id)",
            "seams (welder_id) → welders(welder_id)",
            "seams (alloy_id) → alloys(alloy_id)",
        },
    ),
    "the lines of a document": (
        """
        quotes 20: quote_id, name
        alloys 20: alloy_id, name
        quote_lines 40: quote_id=n%20+1, alloy_id=n%7+1, quantity~9
        receipts 30: id, quote_id=n%20+1, alloy_id=n%7+1, quantity~9
        """,
        {
            "quote_lines (quote_id) → quotes(quote_id)",
            "quote_lines (alloy_id) → alloys(alloy_id)",
            "receipts (quote_id, alloy_id) → quote_lines(quote_id, alloy_id)",
        },
    ),
    "periods that every child has too": (
        """
        meets 20: meet_id=n-1
        heats 60: meet_id=n%20, heat_no=n//20, season=n%2, year=2020+n%3, venue
        results 90: id, meet_id=(n%60+1)%20, heat_no=(n%60+1)//20, season=(n+1)%2, year=2020+(n+1)%3
        protests 9: id, meet_id=n%20, heat_no=0, season=n%2, year=2020+n%3
        """,
        {
            "heats (meet_id) → meets(meet_id)",
            "results (meet_id, heat_no, season, year) → heats(meet_id, heat_no, season, year)",
            "protests (meet_id, heat_no, season, year) → heats(meet_id, heat_no, season, year)",
        },
    ),
    "one parent in two roles, and in its own": (
        """
        bays 40: hall_code='H' || n%4, bay_no=n//4, parent_hall_code='H1', parent_bay_no=n%2+1
        hauls 50: id, from_hall_code='H' || n%4, from_bay_no=n%5+1, to_hall_code='H' || n%3, to_bay_no=n%7+1
        """,
        {
            "bays (parent_hall_code, parent_bay_no) → bays(hall_code, bay_no)",
            "hauls (from_hall_code, from_bay_no) → bays(hall_code, bay_no)",
            "hauls (to_hall_code, to_bay_no) → bays(hall_code, bay_no)",
        },
    ),
    "a second column that one child copies": (
        """
        buyers 8: buyer_id, name
        bids 20: bid_id, buyer_id=n%8+1, lot
        fees 20: id, bid_id=n%9+1, buyer_id=(n%9+1)%8+1, remark
        """,
        {
            "bids (buyer_id) → buyers(buyer_id)",
            "fees (bid_id) → bids(bid_id)",
            "fees (buyer_id) → buyers(buyer_id)",
        },
    ),
}

NAMES = {
    "roles of the table's own rows": """
        modules 30: module_no=n*10, title, prerequisite=CASE WHEN 20<n THEN (n%4+1)*10 END>modules
        joiners 30: joiner_id, name, mentor_joiner=CASE WHEN 20<n THEN n%3+1 END>joiners, joiner_level=n%9+1
    """,
    "roles of people and of files": """
        users 50: id, name
        media 50: id, path
        clubs 9: id, name, admin_id>users, logo_id>media
    """,
    "people whose table has no known name": """
        surveyors 6: id, last_name
        plots 20: id, director>surveyors, town
    """,
    "people whom another table names": """
        employees 20: id, last_name
        pilots 6: pilot_id=n+8>employees, licence
    """,
    "a stray letter, a doubled name and a single letter": """
        monteure 40: monteur_nr, name
        forno 30: codf, nome
        lote 30: idlote, nome
        einsatz 4: id, emonteur_nr=n%2+1>monteure, codf=n%2+1>forno, lote_idlote=n%2+1>lote
    """,
    "capitals that open each table's columns": """
        foundry 30: id, FYName, FYTown
        pattern_use 9: id, PATNote, PATWhen, PATFYID=n%2+1>foundry
    """,
    "a cut name run into a long word for an id": """
        barco 4: chr_barccodigo='B' || n, vch_barcnombre, vch_barcpuerto
        tasa 4: chr_barccodigo='B' || n>barco, vch_tasanota, vch_tasaclase
        viaje 20: chr_viajcodigo='V' || n, chr_barccodigo='B' || n%2+1>barco, vch_viajnota
    """,
    "the id of a code": """
        zips 30: zip_id, name
        zip_codes 30: zip_code_id, name
        letters 40: id, zip_code_id>zip_codes
    """,
    "a stand-in beside one real value, and a constant creator": """
        person 40: person_id, surname, creator=1
        kilns 5: id, name, creator=1
        firings 9: id, kiln_id=n%2*3>kilns, creator=1
    """,
    "a parent that only the table's name gives": """
        barges 12: id, name
        cargoes 12: id, name
        locks 12: id, name
        barge_cargoes 40: hull_id>barges, cargo_id>cargoes, remark
    """,
}


@pytest.mark.parametrize("kind", COMPOSITES)
def test_foreign_keys_of_several_columns(kind, bench_on):
    schema, expected = COMPOSITES[kind]
    assert keys(bench_on(*built(schema)[0])) == expected


@pytest.mark.parametrize("kind", NAMES)
def test_foreign_keys_by_name(kind, bench_on):
    statements, expected = built(NAMES[kind])
    assert links(bench_on(*statements)) == expected


def test_primary_keys_of_few_rows(bench_on):
    statements, _ = built("""
        crews 5: crew_id, name
        docks 5: dock_id, name
        posted_at 4: crew_id, dock_id=n%2+1
        crew_shifts 9: shift_id, crew_id=n%5+1, remark
        wages 12: crew_id=n%5+1, paid_on=DATE '2020-01-01' + n::INT, remark=''
        dock_gates 6: cod_portao, number=n*7
    """)
    assert keys(bench_on(*statements), "pk") >= {
        "posted_at (crew_id, dock_id)",
        "crew_shifts (shift_id)",
        "wages (crew_id, paid_on)",
        "dock_gates (cod_portao)",
    }


FLEET = "sheds 9: id, name\n" + "\n".join(f"vans{n} 20: id, shed_id>sheds" for n in "abcdefgh")


def test_small_tables_share_a_query_whatever_their_integers(bench_on, queries):
    statements, expected = built(FLEET + "\ncarts 20: id, shed_id=(n%9+1)::TINYINT>sheds")
    assert links(bench_on(*statements)) == expected
    assert sum("AS matched" in sql for sql, _ in queries) == 1


def test_a_table_that_is_refused_does_not_stop_those_beside_it(bench_on, monkeypatch):
    bench, real = bench_on(*built(FLEET)[0]), LocalWarehouse.query

    def query(self, sql, parameters=None):
        if "AS matched" in sql and "vansc" in sql:
            raise Refused("No entry.")
        return real(self, sql, parameters)

    monkeypatch.setattr(LocalWarehouse, "query", query)
    assert list(suggest(bench, "keys", "yard.core.*").not_scanned) == ["yard.core.vansc"]
    assert len(rows(bench.review, "kind:fk")) == 7
