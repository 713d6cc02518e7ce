"""A merge is logged under its owner and its importer, and either can undo it."""

import pytest

from support.exporting import answer
from support.inputs import comment_row, write


def statuses(cli):
    return [row["status"] for row in cli("list", "--json").json]


@pytest.fixture(autouse=True)
def merged(isolated, cli):
    cli("import", write("run.tsv", [comment_row("a", "Its height"), comment_row("b", "Its width")]))
    cli("accept", "id:2")
    cli("export", "tsv", "id:1")
    answer("review.tsv", decision="accept")
    cli("import", "review.tsv", "--by", "olga")
    assert statuses(cli) == ["accepted", "accepted"]


@pytest.mark.parametrize("who", ["steward", "olga"])
def test_either_can_undo_and_redo_it(cli, who):
    cli("undo", "--by", who)
    assert statuses(cli) == ["pending", "accepted"]
    cli("redo", "--by", who)
    assert statuses(cli) == ["accepted", "accepted"]


def test_nobody_else_can(cli):
    cli("undo", "--by", "ben")
    assert statuses(cli) == ["accepted", "accepted"]


def test_it_is_undone_only_once(cli):
    cli("undo", "--by", "olga")
    cli("undo")
    assert statuses(cli) == ["pending", "pending"]


def test_the_log_names_both(cli):
    entry = cli("log", "id:1", "--json").json[-1]
    assert (entry["who"], entry["detail"]["imported_by"]) == ("olga", "steward")
    assert "imported by: steward" in cli("log", "id:1").out
