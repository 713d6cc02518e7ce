"""Lists, patterns and uniqueness, said in passing."""

from support import build

TABLE = "yard.core.hr_porters"
FALSE = [
    ("paid", "Settlement, with the values DONE and OWING."),
    ("on_call", "A flag holding J or N."),
    ("paid", "Kind of contract, P (permanent) or T (temporary)."),
    ("on_call", "0 for off and 1 for on, with no other codes."),
    ("paid", "The two states: Open and Late."),
    ("hours", "Shift in HH:MM-HH:MM format."),
    ("badge", "In the pattern AB-1234."),
    ("badge", "In the format 000.000-00."),
    ("badge", "A login in the form of an email address."),
    ("badge", "The badge, which always begins with ZZ."),
    ("hours", "The shift, different for each porter."),
    ("hours", "The shift, which uniquely identifies the worker."),
    ("ward_id", "Each ward is listed a single time."),
    ("ward_id", "The ward; appears once only in this table."),
    ("on_call", "A flag; always 0 in this table."),
    ("ward_id", "The ward, unique across the whole site."),
    ("on_call", "Years served, 18 or older."),
]
FAIR = [
    ("insured", "Y/N flag indicating cover."),
    ("badge", "In the pattern 1-ABC-123."),
    ("badge", "The badge, different for each porter."),
    ("hours", "The shift, different for each ward."),
    ("hours", "An ID unique to each rota."),
    ("ward_id", "Uniquely identifies the unit."),
    ("ward_id", "Appears only once per shift."),
    ("on_call", "A score, which can be positive, zero or negative."),
    ("paid", "Settlement, with the values Open, Shut and Late."),
]


def test_only_the_false_are_contradicted(cli, review, tmp_path):
    path = build.local_catalog(
        tmp_path / "yard.duckdb",
        """CREATE TABLE hr_porters AS SELECT i AS porter_id, i % 4 AS ward_id, i % 3 AS on_call,
        ['Open', 'Shut', 'Late'][i % 3 + 1] AS paid, (i % 4) || 'h to 9h' AS hours,
        ['Y', 'N'][i % 2 + 1] AS insured, '2-KLM-' || (100 + i) AS badge FROM range(40) t(i)""",
    )
    build.add(review, *(build.comment(column, text, TABLE) for column, text in FALSE + FAIR))
    found = cli("--local", path, "check", "--json").json
    assert len(found) == len(FALSE + FAIR)
    assert {(each["column"], each["value"]) for each in found if not each["passed"]} == {*FALSE}
