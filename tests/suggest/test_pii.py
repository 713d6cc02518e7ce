import pytest
from stdnum import luhn

from lakevet.core.errors import LakevetError
from lakevet.core.personal import columns_of_class, scanned_tables
from lakevet.core.review.findings import evidence_for
from lakevet.core.suggest.run import suggest
from lakevet.core.targets.read import read_tables
from support.build import add, flags, pii, reject, row, rows

T = "yard.core.bins"
CARDS = [f"4{n * 7919:014}" for n in range(1, 51)]
CARDS = [number + luhn.calc_check_digit(number) for number in CARDS]
EMAIL = "'user' || n || '@example.org'"


def table(name="bins", size=50, **columns):
    selected = ", ".join(f'{sql} AS "{column}"' for column, sql in columns.items())
    return f"CREATE TABLE {name} AS SELECT {selected} FROM range({size}) AS numbers (n)"


def scan(bench):
    return suggest(bench, "pii", "yard.core.*")


def types(bench):
    found = rows(bench.review, "kind:pii source:lakevet*")
    return {each.target.column: each.value["data_subclassification"] for each in found}


def tag(bench, column, level, type_):
    tags = f"'data_classification' = '{level}', 'data_subclassification' = '{type_}'"
    bench.warehouse().execute(f"ALTER TABLE {T} ALTER COLUMN {column} SET TAGS ({tags})")


def test_only_a_birth_date_is_a_personal_date(bench_on):
    day = "DATE '1990-01-01' + n::INT"
    bench = bench_on(table(packed_at=day, birth_date=day))
    scan(bench)
    assert types(bench) == {None: "pii", "birth_date": "pii"}


def test_values_are_recognised_under_names_that_say_nothing(bench_on):
    bench = bench_on(
        table(
            a=f"{CARDS}[n + 1]",
            b=f"upper({EMAIL})",
            c="(1715000000 + n * 86400)::VARCHAR",
            d="(10482 + n)::VARCHAR",
            e="'report' || n || '.pdf'",
            f=f"{CARDS}[n + 1]::BIGINT",
            g="(4000000000000000 + n)::VARCHAR",
            h="1715000000 + n",
            i=f"{{'to': {EMAIL}}}",
            j=f"CASE WHEN n = 7 THEN 'Ask ' || {EMAIL} || ' first' ELSE 'Fine' END",
        )
    )
    scan(bench)
    assert types(bench) == {None: "pci", "a": "pci", "b": "pii", "f": "pci", "i": "pii", "j": "pii"}
    states = list(read_tables(bench.warehouse(), [T]))
    assert columns_of_class(bench, "email", states).columns == {T: ["b", "i", "j"]}
    assert columns_of_class(bench, "number_as_text", states).columns == {T: [*"acdg"]}
    for absent in ("phone", "postal_code", "host_name"):
        assert columns_of_class(bench, absent, states).columns == {}
    with pytest.raises(LakevetError, match="There is no class 'emale'"):
        columns_of_class(bench, "emale", states)


def test_values_can_overrule_a_name(bench_on):
    bench = bench_on(table(email="['Y', 'N'][n % 2 + 1]", address="'https://example.org/' || n"))
    scan(bench)
    assert types(bench) == {}
    assert scanned_tables(bench.review)[T].columns == {"email": [], "address": []}


def test_identity_and_health_roll_up_to_phi(bench_on):
    bench = bench_on(table(surname="'Ruiz' || n", icd10_code="'E11.' || n"))
    scan(bench)
    assert types(bench) == {None: "phi", "surname": "pii", "icd10_code": "medical_information"}


def test_a_clean_column_that_now_holds_addresses_is_suggested(bench_on):
    bench = bench_on(table(memo="'fine'"))
    tag(bench, "memo", "None", "None")
    assert (scan(bench).added, scan(bench).unchanged) == (0, 1)
    bench.warehouse().execute(f"UPDATE {T} SET memo = 'ana@example.org'")
    assert scan(bench).unchanged == 0
    assert types(bench) == {None: "pii", "memo": "pii"}


def test_addresses_in_the_newest_rows_of_a_large_table_are_found(bench_on):
    bench = bench_on(table(size=60_000, memo=f"CASE WHEN n > 55000 THEN {EMAIL} ELSE 'fine' END"))
    scan(bench)
    assert types(bench)["memo"] == "pii"


def test_a_rejected_finding_stays_rejected_and_is_named(bench_on):
    bench = bench_on(table(memo=EMAIL))
    scan(bench)
    reject(bench.review, "column:memo")
    report = scan(bench)
    assert report.added == 0
    assert report.notes == [f"Decided as not sensitive, but the values look personal: {T}.memo."]


def test_a_view_over_a_dropped_table_is_not_scanned(catalog, cli, review):
    catalog(
        table("gone", a="n"), "CREATE VIEW a_view AS FROM gone", "DROP TABLE gone", table(b=EMAIL)
    )
    ran = cli("suggest", "pii", "yard.*.*")
    assert ran.status == 1
    assert ran.err.startswith("Not scanned: yard.core.a_view.")
    assert ran.out == "Scanned 1 of 2 tables: 2 suggestions added.\n"
    assert list(scanned_tables(review)) == [T]


def test_a_table_that_can_no_longer_be_read_is_no_longer_scanned(bench_on):
    bench = bench_on(table(a="n"), "CREATE VIEW a_view AS FROM bins")
    scan(bench)
    assert len(scanned_tables(bench.review)) == 2
    bench.warehouse().execute(f"DROP TABLE {T}")
    scan(bench)
    assert "yard.core.a_view" not in scanned_tables(bench.review)


def test_a_live_tag_is_never_lowered(bench_on):
    bench = bench_on(table(plain="n", own=EMAIL, both=EMAIL, enough=EMAIL))
    tag(bench, "plain", "protected", "pci")
    tag(bench, "own", "protected", "secret")
    tag(bench, "`both`", "restricted", "medical_information")
    tag(bench, "enough", "protected", "phi")
    scan(bench)
    assert types(bench) == {None: "all", "both": "phi"}
    assert row(bench.review, "column:both").value["data_classification"] == "restricted"
    assert rows(bench.review, "is:lowers") == []


def test_imported_suggestions_get_a_second_opinion(bench_on):
    nearly = f"CASE WHEN n > 0 THEN {EMAIL} ELSE 'none' END"
    bench = bench_on(table(memo=nearly, site="'https://example.org/' || n", surname="'Ruiz' || n"))
    add(bench.review, pii("memo", None), pii("site", "pii"), pii("surname", "phi"))
    assert scan(bench).annotated == 3
    said = [evidence_for(bench.review, each) for each in rows(bench.review, "source:run*")]
    assert said[:2] == [
        ["The model said clean; 98% of 50 values are e-mail addresses."],
        [
            "The model said pii; the scan found nothing personal in the name or in 50 values. "
            "100% of 50 values are URLs."
        ],
    ]
    assert "conflict" in flags(bench.review, "column:memo source:run*")
    assert types(bench) == {None: "phi", "memo": "pii"}
    assert scan(bench).annotated == 0


def test_no_value_leaves_the_warehouse(bench_on, queries, review_text):
    columns = {"id": "987654000 + n", "email": EMAIL, "card": f"{CARDS}[n + 1]"}
    broken = "CREATE VIEW broken AS SELECT email::INT AS n FROM bins"
    bench = bench_on(table(**columns), table("lids", bin_id="987654000 + n // 2"), broken)
    complaints = scan(bench).complaints()
    suggest(bench, "keys", "yard.core.*")
    assert len(rows(bench.review, "kind:fk")) == len(complaints) == 1
    for seen in (repr([found for _, found in queries]), review_text(), *complaints):
        assert not any(value in seen for value in ("987654", "@example.org", CARDS[0][:9]))


def test_a_dry_run_makes_no_review(catalog, cli, tmp_path):
    catalog(table(email=EMAIL))
    assert cli("suggest", "pii", "yard.*.*", "--dry-run").out.endswith("2 suggestions found.\n")
    assert not (tmp_path / "lakevet.db").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["yard.core"], "not a pattern"),
        (["yard.core.none*"], "No table that you can see matches"),
        (["yard.*.*", "--jobs", "0"], "--jobs takes"),
        (["yard.*.*", "--sample-rows", "-1"], "--sample-rows takes"),
    ],
)
def test_wrong_calls(catalog, cli, arguments, message):
    catalog(table(a="n"))
    ran = cli("suggest", "pii", *arguments)
    assert (ran.status, message in ran.err) == (2, True)
