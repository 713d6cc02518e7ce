import os
from pathlib import Path

import pytest

from lakevet.core.model.flags import Flag, Status
from lakevet.core.model.live import ColumnState
from lakevet.core.review.file import Review
from lakevet.core.review.findings import Annotation, annotate
from lakevet.core.review.log import Action, credit
from lakevet.core.review.revise import revise
from support import build
from support.exporting import contents

DEV, PROD = "dev.core.bins", "prod.core.bins"
PROMOTE = ("import", "dev.db", "--map-catalog", "dev=prod")


@pytest.fixture
def dev(tmp_path):
    review = Review(tmp_path / "dev.db", create=True)
    yield review
    review.close()


def comments(*columns, table=DEV):
    return [build.comment(name, f"About bin {name}", table) for name in columns]


def commented(table, **texts):
    return build.table_state(
        table, *(ColumnState(c, "string", comment=t) for c, t in texts.items())
    )


def statuses(review):
    return [row.status.label for row in build.rows(review)]


def mark_applied(review):
    with revise(Action(review, "lakevet", "run")) as revision, revision.rows(1) as table:
        for row in table.rows:
            table.move(row, Status.APPLIED)


def test_edits_rejections_and_authors_come_along_as_one_action(dev, review, cli):
    build.add(dev, *comments(*"abcd"), name="run1.tsv")
    cli("edit", 1, "Edited", "--review", "dev.db", "--by", "ana")
    cli("reject", "id:2", "--reason", "Wrong", "--review", "dev.db", "--by", "ben")
    build.accept(dev, "column:c", who="cem")
    assert cli(*PROMOTE).status == 0
    rows = build.rows(review)
    assert [(r.target.name, r.value, r.suggested, r.source) for r in rows[:1]] == [
        (PROD, "Edited", "About bin a", "run1.tsv")
    ]
    assert statuses(review) == ["accepted", "rejected", "accepted", "pending"]
    credits = [credit(review, row) for row in rows[:3]]
    assert [(c.who, c.reason) for c in credits] == [("ana", None), ("ben", "Wrong"), ("cem", None)]
    again = cli(*PROMOTE)
    assert again.status == 0 and "no new decisions, 3 already there" in again.out
    cli("undo")
    assert statuses(review) == ["pending"] * 4


def test_only_the_named_catalog_is_mapped(dev, review, cli):
    build.add(
        dev,
        build.comment("a", "Copied from dev.core.bins", DEV),
        build.comment("a", "The next version", "dev_v2.core.bins"),
        build.foreign_key("a", "dev.core.depots", table=DEV),
        build.foreign_key("b", "dev_v2.core.bins", table=DEV),
    )
    build.accept(dev)
    cli(*PROMOTE)
    found = {
        (row.target.name, row.value["ref_table"] if row.kind == "fk" else row.value)
        for row in build.rows(review, "status:accepted")
    }
    assert found == {
        (PROD, "Copied from dev.core.bins"),
        ("dev_v2.core.bins", "The next version"),
        (PROD, "prod.core.depots"),
        (PROD, "dev_v2.core.bins"),
    }


def test_applied_becomes_accepted_or_stale_by_what_the_reviewer_saw(dev, cli):
    build.add(dev, *comments(*"abcde"))
    build.observe(dev, commented(DEV, a=None, b="Old", c="Old", d="Old", e=None))
    build.accept(dev, allow="overwrites")
    mark_applied(dev)
    build.observe(dev, commented(DEV, **{name: f"About bin {name}" for name in "abcde"}))
    build.local_catalog(
        "prod.duckdb",
        "CREATE TABLE bins (a TEXT, b TEXT, c TEXT, d TEXT, e TEXT)",
        "COMMENT ON COLUMN bins.b IS 'Old'",
        "COMMENT ON COLUMN bins.c IS 'Written in prod'",
        "COMMENT ON COLUMN bins.e IS 'About bin e'",
    )
    ran = cli(*PROMOTE, "--local", "prod.duckdb")
    assert ran.status == 1 and "4 accepted, 1 stale" in ran.out
    prod = Review(Path("lakevet.db"))
    assert statuses(prod) == ["accepted", "accepted", "stale", "accepted", "accepted"]
    assert not prod.scalar("SELECT count(*) FROM actions WHERE kind = 'run'")
    cli("accept", "id:3")
    assert cli(*PROMOTE).status == 0
    assert statuses(prod) == ["accepted"] * 5


def test_a_value_found_in_prod_only_later_makes_it_stale_too(dev, review, cli):
    build.add(dev, *comments("a"))
    build.accept(dev)
    cli(*PROMOTE)
    build.observe(review, commented(PROD, a="Written in prod"))
    assert statuses(review) == ["stale"]


def test_an_unseen_tag_is_stale_but_half_of_the_wanted_ones_is_not(dev, review, cli):
    build.add(dev, build.pii("a", "pii", DEV), build.pii("b", "pii", DEV))
    build.accept(dev)
    held = [{"data_classification": "protected"}, build.sensitivity("phi")]
    columns = (
        ColumnState(name, "string", tags=tags) for name, tags in zip("ab", held, strict=True)
    )
    build.observe(review, build.table_state(PROD, *columns))
    cli(*PROMOTE)
    assert [row.status.label for row in build.rows(review, "column:*")] == ["accepted", "stale"]


def test_decisions_made_here_are_not_overwritten(dev, review, cli):
    build.add(dev, *comments(*"abc"))
    build.accept(dev)
    build.add(review, *comments(*"ab", table=PROD), build.comment("c", "Our own", PROD))
    build.reject(review, "column:a")
    cli("edit", 2, "Our edit")
    build.accept(review, "column:c")
    ran = cli(*PROMOTE)
    assert ran.status == 1 and ran.err.count("decided differently here") == 2
    assert [(row.status.label, row.value) for row in build.rows(review)] == [
        ("rejected", "About bin a"),
        ("accepted", "Our edit"),
        ("accepted", "Our own"),
        ("pending", "About bin c"),
    ]
    cli(*PROMOTE, "--allow", "revisit")
    assert build.row(review, "column:c").value == "About bin c"


def test_flags_that_the_reviewer_saw_pass_and_new_ones_hold(dev, review, cli):
    leak = build.comment("a", "Such as ana.silva@gmail.com", DEV)
    build.add(dev, leak, build.primary_key("a", table=DEV))
    build.observe(dev, build.table_state(DEV, ColumnState("a", "string", nullable=False)))
    build.accept(dev, allow="leak")
    build.observe(review, build.table_state(PROD, "a"))
    assert "--allow not-null" in cli(*PROMOTE).out
    assert {row.kind: row.status.label for row in build.rows(review)} == {
        "pk": "pending",
        "comment": "accepted",
    }


def test_rivals_stand_as_they_stood(dev, review, cli):
    build.add(dev, *comments("a", "b"))
    build.add(dev, build.comment("b", "A rejected rival", DEV), generator="dbt")
    build.reject(dev, "rival")
    build.accept(dev)
    build.add(dev, build.comment("a", "Reworded later", DEV))
    cli(*PROMOTE)
    shown = [[(r.value, r.status, r.flags) for r in build.rows(each)] for each in (dev, review)]
    assert shown[0] == shown[1]


def test_a_colleagues_key_check_still_holds_its_row(dev, review, cli):
    build.add(dev, build.foreign_key("a", "dev.core.depots", table=DEV))
    annotate(dev, "check", [Annotation(build.row(dev, "all"), "3 orphans", Flag.ORPHANS)])
    cli("import", "dev.db")
    cli(*PROMOTE)
    assert "orphans" in build.flags(review, f"table:{DEV}")
    assert "orphans" not in build.flags(review, f"table:{PROD}")


def test_the_source_is_left_as_it_was(cli):
    Path("theirs").mkdir()
    theirs = Review(Path("theirs/dev.db"), create=True)
    build.add(theirs, *comments("a"))
    build.accept(theirs)
    theirs.close()
    before = contents("theirs")
    assert cli("import", "theirs/dev.db").status == 0
    assert contents("theirs") == before


def test_a_review_is_not_its_own_source(review, cli):
    os.link("lakevet.db", "same.db")
    for extra in ([], ["--dry-run"]):
        ran = cli("import", "same.db", *extra)
        assert ran.status == 2 and "the review itself" in ran.err


def test_a_damaged_review_is_named(dev, cli):
    build.add(dev, *comments("a"))
    dev.close()
    whole = Path("dev.db").read_bytes()
    Path("dev.db").write_bytes(whole[:4096] + b"\xff" * (len(whole) - 4096))
    ran = cli("import", "dev.db")
    assert ran.status == 2 and "dev.db" in ran.err
    assert not Path("lakevet.db").exists()
