"""Gaps between times, leading signs, and keys that are described by what they point to."""

from support import build

TABLE = "yard.core.artiste"
FALSE = [
    (None, "Holds exactly one row per user."),
    ("ends_at", "Always three hours after starts_at."),
    ("lapses_on", "Exactly two years after joined_on."),
    ("joined_on", "Exactly six months before lapses_on."),
    ("joined_on", "First day, all in 2018 or 2019."),
    ("tag", "Label, including its leading #."),
    ("tag", "Label, which is the unique key of the table."),
    ("tag", "Label; each is used only once."),
    ("tag", "Label, unique for each artist."),
    ("tag", "IP address of the visitor."),
    ("tag", "Postal address of the studio."),
    ("sex", "Gender code, M or F."),
    ("sex", "Gender, stored as m, f or d."),
    ("floor", "Storey, available for each studio."),
    ("floor", "Storey, mandatory for everyone."),
    ("age", "Age. All artistes are adults aged 18 or over."),
    ("age", "Kept in DD/MM/YYYY format."),
    ("bio_length", "Size of the text, limited to 140 characters."),
    ("usr_id", "Who it is (moods.id)."),
]
FAIR = [
    ("ends_at", "Always two hours after starts_at."),
    ("lapses_on", "Exactly one year after joined_on."),
    ("joined_on", "First day, all in 2020 or 2021."),
    ("tag", "Label, with the leading # removed."),
    ("bio_length", "Size of the text, limited to 400 characters."),
    ("fk_land", "Country of the artist, as an id in lands."),
    ("usr_id", "A name that the agent has on file."),
]


def test_only_the_false_are_contradicted(cli, review, tmp_path):
    path = build.local_catalog(
        tmp_path / "yard.duckdb",
        """CREATE TABLE moods AS SELECT 900 AS id;
        CREATE TABLE artiste AS SELECT i % 9 AS usr_id, i % 5 AS fk_land, 10 + i AS age,
        TIMESTAMP '2020-01-01' + INTERVAL (i) DAY AS starts_at,
        starts_at + INTERVAL 2 HOUR AS ends_at, DATE '2020-01-15' + CAST(i * 9 AS INT) AS joined_on,
        CAST(joined_on + INTERVAL 1 YEAR AS DATE) AS lapses_on, 10 * i AS bio_length,
        ['jazz', 'folk'][i % 2 + 1] AS tag, ['male', 'female'][i % 2 + 1] AS sex,
        nullif(i % 3, 0) AS floor FROM range(40) t(i)""",
    )
    build.add(review, *(build.comment(column, text, TABLE) for column, text in FALSE + FAIR))
    found = cli("--local", path, "check", "--json").json
    assert len(found) == len(FALSE + FAIR)
    assert {(each["column"], each["value"]) for each in found if not each["passed"]} == {*FALSE}


def test_a_synonym_of_its_own_name_is_no_swap(cli, review, tmp_path):
    path = build.local_catalog(
        tmp_path / "yard.duckdb",
        "CREATE TABLE artiste AS SELECT 'Light' AS size_category, 'metric' AS unit_classification",
    )
    texts = {
        "size_category": "Build classification derived from the index.",
        "unit_classification": "Measurement system used on the form.",
    }
    build.add(review, *(build.comment(column, text, TABLE) for column, text in texts.items()))
    assert [each["passed"] for each in cli("--local", path, "check", "--json").json] == [True] * 2
