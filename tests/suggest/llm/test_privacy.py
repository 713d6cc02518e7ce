"""Which row values reach a model, and that none reaches the review."""

from pathlib import Path

import pytest

from support.build import add, pii, row, tag

BINS = """CREATE TABLE bins AS SELECT
    731900 + range AS id,
    ['ochre', 'ochre', 'teal'][range % 3 + 1] AS colour,
    'alder' AS wood,
    'quartz' AS stone,
    'pewter' AS metal,
    'Okonkwo' AS last_name,
    'ana' || range || '@example.org' AS misc,
    CASE WHEN range = 7 THEN 'bo@example.org' ELSE 'plainly' END AS stray,
    repeat('rambling ', 6) AS words,
    ['nested'] AS parts,
    DATE '1987-06-05' AS built
    FROM range(30)"""
VALUES = ["7319", "ochre", "alder", "Okonkwo", "example.org", "rambling", "nested'", "1987"]


@pytest.fixture
def run(cli, server, review):
    def run(*options, what="comments"):
        assert cli("suggest", what, "yard.*.*", *options).status == 0

    return run


def stored():
    return b"".join(path.read_bytes() for path in Path().glob("lakevet.db*"))


@pytest.mark.parametrize("what", ["comments", "domains"])
def test_by_default_no_value_is_sent(yard, run, server, what):
    yard(
        BINS,
        "COMMENT ON TABLE bins IS 'Ask ana3@example.org. Ids run from 731900 to 731929.'",
        "COMMENT ON COLUMN bins.last_name IS 'Its keeper, e.g. Okonkwo'",
        """COMMENT ON COLUMN bins.colour IS 'Often "ochre"'""",
    )
    run(what=what)
    assert "Its keeper, e.g. [removed]" in server.sent
    assert "e-mail addresses" in server.sent
    assert [value for value in VALUES if value in server.sent] == []


@pytest.mark.parametrize("what", ["comments", "domains"])
def test_samples_come_only_from_harmless_columns(yard, run, server, review, alter, what):
    yard(BINS)
    alter("ALTER TABLE yard.core.bins ALTER COLUMN wood SET TAGS ('data_classification' = 'high')")
    add(review, pii("STONE", "pii"), tag("metal", {"class.name": ""}), pii("colour", None))
    run("--send-samples", what=what)
    assert server.requests[0].facts["sample_values"] == {
        "id": ["731900", "731901", "731902", "731903", "731904"],
        "colour": ["ochre", "teal"],
        "built": ["1987-06-05"],
    }


def test_a_table_marked_as_a_whole_gives_no_samples(yard, run, server, alter):
    yard(BINS)
    alter("ALTER TABLE yard.core.bins SET TAGS ('data_classification' = 'protected')")
    run("--send-samples")
    assert "sample_values" not in server.sent


def test_a_tag_set_by_hand_keeps_samples_back_even_through_a_view(yard, run, server, alter):
    yard(BINS, "CREATE VIEW timber AS SELECT wood AS sort FROM bins")
    alter("ALTER TABLE yard.core.bins ALTER COLUMN wood SET TAGS ('PII' = 'true')")
    run("--send-samples")
    assert ("ochre" in server.sent, "alder" in server.sent) == (True, False)


def test_a_reply_cannot_carry_samples_into_the_review(yard, run, server, review):
    yard(BINS)
    server.script(
        [
            {"name": "colour", "comment": "Its paint, usually Ochre."},
            {"name": "wood", "comment": "What it is made of.", "reason": "Alder is a tree."},
        ]
    )
    run("--send-samples")
    assert "colour" in server.requests[1].names
    assert "sample_values" not in server.requests[1].facts
    assert row(review, "column:wood").value == "What it is made of."
    assert b"What it is made of." in stored()
    assert [value for value in VALUES if value.lower().encode() in stored().lower()] == []


def test_a_mask_is_not_copied_into_a_comment(yard, run, server, review):
    yard(BINS)
    server.script(lambda request: request.answers(comment="Its keeper, e.g. [removed]"))
    run()
    assert b"[removed]" not in stored()
