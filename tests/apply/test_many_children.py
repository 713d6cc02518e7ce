"""A parent with many children costs no more for each of them than one with few."""

import cProfile
import pstats
from pathlib import Path

from lakevet.core.apply import rounds
from lakevet.core.review import intake, refresh
from lakevet.core.review.file import Review
from support.applying import apply, roll_back
from support.build import accept, add, foreign_key, table_state
from support.memory_warehouse import MemoryWarehouse

DEPOTS = "yard.core.depots"
CORE = str(Path(rounds.__file__).parents[1])


def take_through_the_loop(review, size):
    """By step, lakevet's calls and SQLite's steps."""
    children, costs = [f"yard.core.t{n}" for n in range(size)], {}
    warehouse = MemoryWarehouse(
        table_state(DEPOTS, "id"), *(table_state(name, "a") for name in children)
    )

    def count(name, work, *arguments):
        steps = []
        review.db.set_progress_handler(lambda: steps.append(None), 50)
        with cProfile.Profile() as profile:
            result = work(review, *arguments)
        own = (stat[1] for at, stat in pstats.Stats(profile).stats.items() if CORE in at[0])
        costs[name, "calls"], costs[name, "steps"] = sum(own), len(steps)
        return result

    count("import", add, *(foreign_key("a", DEPOTS, table=name) for name in children))
    count("refresh", refresh.refresh, warehouse)
    count("accept", accept, "all", "not-null")
    assert count("apply", apply, warehouse).succeeded
    assert all(warehouse.tables[name].foreign_keys for name in children)
    assert count("rollback", roll_back, warehouse).succeeded
    assert warehouse.tables[DEPOTS].primary_key is None
    return costs


def test_each_step_grows_with_the_children(tmp_path, monkeypatch):
    for module in (intake, refresh, rounds):
        monkeypatch.setattr(module, "OBJECTS_PER_TRANSACTION", 1)
    monkeypatch.setattr(rounds, "MAX_OBJECTS_PER_ROUND", 10)
    costs = []
    for size in (15, 60):
        review = Review(tmp_path / f"{size}.db", create=True)
        costs.append(take_through_the_loop(review, size))
        review.close()
    few, many = costs
    assert {step: many[step] / few[step] for step in few if many[step] > 4.6 * few[step]} == {}
