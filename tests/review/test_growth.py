"""Work grows no faster than the rows, counted in calls and SQLite's steps."""

import cProfile
import pstats

import pytest

from lakevet.core.decide.edits import count_replacements
from lakevet.core.review import intake
from lakevet.core.review.file import Review
from lakevet.core.review.query import EVERYTHING
from support.build import TABLE, accept, add, comment, foreign_key, observe, pii, table_state

DEPOTS = "yard.core.depots"


def wide_table(review, names):
    add(review, *(comment(name, "Some text") for name in names))
    add(review, *(pii(name, "pii") for name in names))
    observe(review, table_state(TABLE, *names))
    count_replacements(review, EVERYTHING, "Some", "Any")


def keys_of_one_table(review, names):
    add(review, *(foreign_key(name, DEPOTS) for name in names))
    observe(review, table_state(TABLE, *names), table_state(DEPOTS, "id"))
    accept(review)


def keys_of_many_tables(review, names):
    add(review, *(foreign_key("a", f"c.p.{name}", table=f"c.s.{name}") for name in names))


def texts_for_one_target(review, names):
    add(review, *(comment("a", f"Text {name}") for name in names))


@pytest.mark.parametrize(
    ("work", "small", "large", "factor"),
    [
        (wide_table, 50, 200, 5),
        (keys_of_one_table, 50, 200, 5),
        (keys_of_many_tables, 50, 200, 5),
        (texts_for_one_target, 1_000, 10_000, 12),
    ],
)
def test_work_grows_with_the_rows(tmp_path, monkeypatch, work, small, large, factor):
    monkeypatch.setattr(intake, "OBJECTS_PER_TRANSACTION", 1)

    def cost(size):
        review = Review(tmp_path / f"{size}.db", create=True)
        review.db.set_progress_handler(lambda: None, 10)
        with cProfile.Profile() as profile:
            work(review, [f"c{n}" for n in range(size)])
        review.close()
        return pstats.Stats(profile).total_calls

    cost(1)  # loads what is loaded on first use
    assert cost(large) < factor * cost(small)
