"""Keys that are not an id that points at an id, and likenesses that are no keys."""

from lakevet.core import kinds
from lakevet.core.suggest.options import SuggestOptions
from lakevet.core.suggest.run import suggest
from support.build import flags, row, rows


def table(name, size, columns):
    return f"CREATE TABLE {name} AS SELECT {columns} FROM range({size}) AS numbers (n)"


def keys(bench, kind="fk", **options):
    assert suggest(bench, "keys", "yard.*.*", SuggestOptions(**options)).complete
    found = rows(bench.review, f"kind:{kind}")
    return {f"{r.target.name.split('.')[2]} {kinds.summary(kind, r.value)}" for r in found}


DOCKS = table("docks", 40, "n + 1 AS id, 'K' || (200 + 3 * n) AS code, 'Dock ' || n AS name")


def test_a_reference_to_a_unique_column(bench_on):
    bench = bench_on(DOCKS, table("crates", 900, "n AS id, 'K' || (200 + 3 * (n % 40)) AS dock"))
    assert keys(bench) == {"crates (dock) → docks(code)"}
    assert "code is unique, but is not" in row(bench.review, "kind:fk").evidence
    assert [each.value for each in rows(bench.review, "kind:pk table:docks")] == [
        {"columns": ["id"]}
    ]


def test_a_natural_key_of_the_same_name_and_a_second_id(bench_on):
    bench = bench_on(
        table("goods", 80, "n + 1 AS id, 'AB-' || n AS sku"),
        table("crews", 30, "n + 1 AS id, 8000 + n * 13 AS crew_feed_id"),
        table(
            "picks",
            500,
            "n AS id, 'AB-' || n % 70 AS sku, 8000 + n % 30 * 13 AS night_crew_feed_id",
        ),
    )
    assert keys(bench) == {
        "picks (sku) → goods(sku)",
        "picks (night_crew_feed_id) → crews(crew_feed_id)",
    }


def test_a_name_copied_beside_an_id_is_no_second_key(bench_on):
    crates = table("crates", 900, "n AS id, n % 40 + 1 AS dock_id, 'Dock ' || n % 40 AS dock_name")
    assert keys(bench_on(DOCKS, crates)) == {"crates (dock_id) → docks(id)"}


def test_a_column_that_repeats_outside_the_sample_is_no_parent(bench_on):
    bench = bench_on(
        table("goods", 5000, "n AS id, 'G' || least(n, 4998) AS sku"),
        table("lots", 5000, "n AS id, 'L' || n AS lot_code"),
        table("picks", 40, "n AS id, 'G' || n % 20 AS sku, 'L' || n % 20 AS lot_code"),
    )
    assert keys(bench, sample_rows=50) == {"picks (lot_code) → lots(lot_code)"}


def test_a_primary_key_of_plain_columns(bench_on):
    bench = bench_on(
        table(
            "tides",
            900,
            "'B' || n // 30 AS buoy_id, n // 3 % 10 AS year_id, n % 3 AS watch, n % 7 AS cm",
        ),
        table(
            "rosters",
            240,
            "'S' || n // 24 AS ship, n // 6 % 4 AS deck, n // 2 % 3 AS watch, n % 2 AS side",
        ),
        table("tallies", 60, "'S' || n % 6 AS ship, n // 6 AS quantity"),
    )
    assert keys(bench, "pk") == {
        "tides (buoy_id, year_id, watch)",
        "rosters (ship, deck, watch, side)",
    }


def test_strings_of_digits_need_a_name(bench_on):
    bench = bench_on(
        table("crates", 400, "(n + 1)::VARCHAR AS crate_id"),
        table("barges", 200, "(n + 1)::VARCHAR AS barge_id, (1 + n % 180)::VARCHAR AS drums"),
        table("lifts", 300, "n AS id, (1 + n % 45)::VARCHAR AS crate_id"),
    )
    assert keys(bench) == {"lifts (crate_id) → crates(crate_id)"}


ENDS = (table("goods", 30, "'G' || n AS good_id"), table("docks", 10, "'K' || n AS dock_id"))
LIFTS = table("lifts", 700, "n AS lift_id, 'G' || n % 30 AS good_id, 'K' || n % 10 AS dock_id")
TO_ENDS = {"lifts (good_id) → goods(good_id)", "lifts (dock_id) → docks(dock_id)"}


def _of_lifts(bench):
    return {key for key in keys(bench) if key.startswith("lifts")}


def test_a_table_with_the_same_two_parents_is_a_sibling(bench_on):
    stock = table("stock", 300, "'G' || n // 10 AS good_id, 'K' || n % 10 AS dock_id, 4 AS held")
    assert _of_lifts(bench_on(*ENDS, LIFTS, stock)) == TO_ENDS


def test_a_link_table_with_every_pair_is_no_parent(bench_on):
    pairs = table("dock_goods", 300, "'G' || n // 10 AS good_id, 'K' || n % 10 AS dock_id")
    assert _of_lifts(bench_on(*ENDS, LIFTS, pairs)) == TO_ENDS


def test_a_link_table_that_limits_the_pairs_is_a_parent(bench_on):
    columns = "'G' || n // 2 AS good_id, 'K' || (n // 2 + n % 2) % 10 AS dock_id"
    assert _of_lifts(bench_on(*ENDS, LIFTS, table("dock_goods", 60, columns))) == {
        "lifts (dock_id) → docks(dock_id)",
        "lifts (good_id) → goods(good_id)",
        "lifts (good_id, dock_id) → dock_goods(good_id, dock_id)",
    }


def test_a_composite_key_whose_own_part_is_a_name(bench_on):
    bench = bench_on(
        table("counties", 40, "'County ' || n // 4 AS name, 'S' || n % 4 AS state, 1 AS area"),
        table("farms", 90, "n AS id, 'County ' || n % 10 AS county, 'S' || n % 4 AS state"),
    )
    assert keys(bench) == {"farms (county, state) → counties(name, state)"}


def test_well_named_text_may_have_many_orphans(bench_on):
    bench = bench_on(
        table("hulls", 70, "'H' || n || 'X' AS hull_no"),
        table("voyages", 900, "n AS id, 'H' || n % 100 || 'X' AS hull_no"),
    )
    assert keys(bench) == {"voyages (hull_no) → hulls(hull_no)"}
    assert flags(bench.review, "kind:fk") == ["orphans"]


def test_text_is_compared_with_a_uuid(bench_on):
    docks = table("docks", 20, "n AS id, md5(n::VARCHAR)::UUID AS guid")
    assert keys(bench_on(docks, table("lifts", 50, "n AS id, 'K' || n % 5 AS dock"))) == set()


def test_the_table_of_that_name_wins_over_one_that_shares_its_key(bench_on):
    bench = bench_on(
        table("port", 30, "'P' || n || 'X' AS code, 'Port ' || n AS name"),
        table("tariff", 30, "'P' || n || 'X' AS port, 3 AS fee"),
        table("calls", 200, "n AS id, 'P' || n % 30 || 'X' AS port"),
    )
    assert keys(bench) == {"tariff (port) → port(code)", "calls (port) → port(code)"}


def test_a_column_called_after_its_own_table_points_at_another_row(bench_on):
    bench = bench_on(table("canal", 40, "'Canal ' || n AS name, 'Canal ' || n // 5 AS canal"))
    assert keys(bench) == {"canal (canal) → canal(name)"}


def test_a_unique_column_outside_the_pattern_is_found(bench_on):
    bench = bench_on(DOCKS, table("crates", 90, "n AS id, 'K' || (200 + 3 * (n % 40)) AS dock"))
    suggest(bench, "keys", "yard.core.crates")
    assert row(bench.review, "kind:fk").value["ref_columns"] == ["code"]
