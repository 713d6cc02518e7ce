"""Stored flags follow the settings and lakevet's rules."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lakevet import api
from lakevet.core.model.live import ColumnState
from lakevet.core.review import fingerprints, rules
from lakevet.core.review.file import Review
from lakevet.core.workbench import Workbench
from support.build import accept, add, comment, flags, observe, table_state, tag
from support.modes import lakevet, read_only
from support.stage import on_screen

TABLES = [f"yard.core.{name}" for name in ("bins", "carts", "depots")]


@pytest.fixture(autouse=True)
def review(review):
    """Each table has a comment, then a tag that takes `grade` from restricted to public."""
    for table in TABLES:
        add(review, comment("a", "Who empties it", table), tag("a", {"grade": "public"}, table))
        observe(
            review, table_state(table, ColumnState("a", "string", tags={"grade": "restricted"}))
        )
    assert flags(review, "id:2") == ["overwrites"]
    return review


def classify_by_grade():
    Path("lakevet.yaml").write_text("tags: {classification: grade}")


def lowering(cli):
    return [row["id"] for row in cli("list", "is:lowers", "--json").json]


def test_commands_follow_the_settings_there_and_back(cli):
    classify_by_grade()
    assert lowering(cli) == [2, 4, 6]
    assert cli("accept", "kind:tag", "--allow", "overwrites").out == (
        "Nothing changed. Held back 3: 3 lowers.\n"
    )
    Path("lakevet.yaml").unlink()
    assert cli("accept", "kind:tag", "--allow", "overwrites").out == "Accepted 3 rows.\n"
    assert len(cli("list", "status:accepted", "--json").json) == 3


def test_the_api_follows_them_even_after_somebody_with_other_settings(cli):
    classify_by_grade()
    with api.open_review() as opened:
        assert list(opened.rows("is:lowers")["id"]) == [2, 4, 6]
        Path("lakevet.yaml").unlink()
        assert lowering(cli) == []
        outcome = opened.accept("kind:tag", allow=["overwrites"])
        assert (outcome.count, outcome.held_by_flag) == (0, {"lowers": 3})


@pytest.fixture
def bench():
    classify_by_grade()
    with Workbench() as bench:
        yield bench


@on_screen
async def test_the_screen_opens_with_them(stage, bench):
    await stage.until("lowers")


def test_flags_stored_by_a_process_with_other_settings_do_not_last(review, cli):
    classify_by_grade()
    assert lowering(cli) == [2, 4, 6]
    observe(review, table_state(TABLES[0], ColumnState("a", "int", tags={"grade": "restricted"})))
    assert flags(review, "id:2") == ["overwrites"]
    assert lowering(cli) == [2, 4, 6]


def test_a_read_only_review_follows_them_in_a_copy(review):
    review.close()
    classify_by_grade()
    before = review.path.read_bytes()
    with read_only(review.path):
        assert lakevet("list", "is:lowers", "--json").stdout.count("\n") == 3
    assert review.path.read_bytes() == before


def test_new_rules_reach_old_rows_and_move_and_log_nothing(review, cli, monkeypatch):
    accept(review, "kind:tag", allow="overwrites")
    before = cli("list", "--json").json, cli("log", "--json").json
    review.db.execute("UPDATE states SET flags = 0")  # as laxer rules would have left them
    assert cli("list", "--json").json != before[0]
    monkeypatch.setattr(fingerprints, "rules_digest", lambda: b"stricter")
    assert (cli("list", "--json").json, cli("log", "--json").json) == before


def test_every_place_that_is_said_to_hold_rules_exists():
    core = Path(fingerprints.__file__).parents[1]
    assert all(list(core.glob(pattern)) for pattern in fingerprints._WHERE_RULES_ARE)


def test_following_tag_settings_logs_nothing(cli):
    log = cli("log", "--json").json
    classify_by_grade()
    assert lowering(cli) == [2, 4, 6]
    assert cli("log", "--json").json == log


def test_with_nothing_changed_opening_writes_nothing_and_waits_for_nobody(review):
    Path("lakevet.yaml").write_text("theme: light")
    clock = review.clock()
    with review.lock("import"), closing(sqlite3.connect(review.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        Workbench(opening=lambda *step: pytest.fail(str(step))).close()
    assert review.clock() == clock


def test_it_goes_on_from_where_it_was_killed(cli, monkeypatch):
    classify_by_grade()
    program = """import os, lakevet.core.review.rules as rules, lakevet.core.workbench as workbench
rules.OBJECTS_PER_TRANSACTION = 1
workbench.Workbench(opening=lambda label, done, total: done and os.kill(os.getpid(), 9))"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == -9
    with closing(Review(Path("lakevet.db"))) as left:
        assert ["lowers" in flags(left, f"id:{n}") for n in (2, 4, 6)] == [True, False, False]
    steps = []
    monkeypatch.setattr(rules, "OBJECTS_PER_TRANSACTION", 1)
    Workbench(opening=lambda *step: steps.append(step)).close()
    assert steps == [("Bringing flags up to date", done, 2) for done in (0, 1)]
    assert lowering(cli) == [2, 4, 6]
