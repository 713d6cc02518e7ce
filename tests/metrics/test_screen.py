"""The diff, a few result rows and the fix, on the review screen."""

import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.estate.metric_glance import answer
from lakevet.core.metric import statements
from lakevet.core.review.refresh import refresh
from lakevet.core.settings.load import config_folder
from lakevet.core.workbench import Workbench
from support import build
from support.metrics import SALES, VIEW, metric, named, takings
from support.stage import on_screen

SHOPS = "chain.core.shops"


@pytest.fixture
def bench(chain):
    config_folder().mkdir(parents=True)
    (config_folder() / "lakevet.yaml").write_text("check_ahead: false")
    chain.execute(f"ALTER TABLE {SHOPS} ALTER COLUMN keeper SET TAGS ('pii' = 'true')")
    dimensions = named(who="upper(shop.keeper)", opened="state = 'Open'")
    chain.execute(statements.create(VIEW, takings(dimensions=dimensions)))
    dimensions[1]["expr"] = "state = Shut"
    with Workbench(local="chain.duckdb", create=True) as bench:
        build.add(bench.review, metric(takings(dimensions=dimensions)))
        refresh(bench.review, bench.warehouse())
        yield bench


@on_screen
async def test_the_diff_the_fix_and_the_answer(stage, bench):
    assert "state = 'Open'" in stage.text and "version: 1.1" not in stage.text
    assert "f to mend its SQL: expr: state = 'Shut'" in stage.text
    await stage.press("f")
    row = build.row(bench.review, "id:1")
    assert (row.status.label, row.value["dimensions"][1]["expr"]) == ("accepted", "state = 'Shut'")
    shown = await stage.press("C")
    assert "130.00" in shown and "sensitive: who" in shown and "LIND" not in shown
    for file in bench.review.path.parent.glob("lakevet.db*"):
        assert b"130.0" not in file.read_bytes()


@pytest.mark.parametrize(
    "changes",
    [
        {"measures": named(last="MAX(shop.keeper)", n="COUNT(1)")},
        {"dimensions": named(who="shop.keeper", initial="left(who, 1)")},
        {"dimensions": named(who=f"(SELECT max(keeper) FROM {SHOPS})")},
        {"source": f"SELECT keeper AS k FROM {SHOPS}", "joins": [], "dimensions": named(k="k")},
        {"source": f"SELECT * FROM {SHOPS}", "joins": [], "dimensions": named(k="keeper")},
        {"source": VIEW, "joins": [], "dimensions": named(k="who")},
    ],
)
def test_nothing_made_of_a_sensitive_column_is_fetched(changes, bench):
    definition = takings(dimensions=[], measures=named(n="COUNT(1)")) | changes
    found = answer(bench, bench.warehouse(), definition)
    assert found.columns == ["n"] and found.withheld and len(found.rows) == 1


def test_rows_go_when_a_column_is_called_sensitive(bench):
    found = answer(bench, bench.warehouse(), takings(dimensions=named(state="state")))
    assert found.shown(bench).rows[0][:2] == (None, 160)
    build.add(bench.review, build.pii("amount", "pii", SALES))
    assert found.shown(bench).rows == []


def test_only_a_read_is_answered(bench):
    with pytest.raises(LakevetError, match="note"):
        answer(bench, bench.warehouse(), takings(measures=named(n="MAX(chain.core.note(id))")))
