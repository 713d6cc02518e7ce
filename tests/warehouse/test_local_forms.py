"""A query whose form is known is answered as one that is translated whole."""

import random

import pytest
import sqlglot

from lakevet.core.sql.text import identifier, literal
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.warehouse.local.quoting import quoted
from support.build import local_catalog

NAMES = ["a", "Yard", "b c", "it's", 'q"q', "t`k", "x, y", "(", "SELECT a", "--", "é", "a\\b"]
TEXTS = ["", "it's", "`a`", "), count(", '"a"', "SELECT a FROM ", "\\", "--", "é", "$x", "{0}"]
ITEMS = [
    "{a}",
    "{a} AS v",
    "left(CAST({a} AS STRING), 2) AS short",
    "left({a}, -1)",
    "nullif(trim({a}), {text})",
    "CAST(struct({a}, {b}) AS STRING)",
    "CAST(transform(array({a}), x -> x || {b}) AS STRING)",
    "CAST(CASE WHEN {a} = {text} THEN {b} END AS STRING) AS c1",
    "xxhash64({a}, {b}) % 7",
    "count({a}) OVER ()",
    "max({a} /* it's */) OVER ()",
    "nullif({a}, :given)",
    "CAST((SELECT max({b}) FROM `yard`.`core`.`t`) AS STRING)",
    "{text}",
]
QUERIES = [
    "SELECT {items} FROM `yard`.`core`.`t`",
    "SELECT {items} FROM (SELECT {a}, {b} FROM `YARD`.core.`t` LIMIT 5) AS `one`",
    "SELECT {items} FROM `yard`.`core`.`t` UNION ALL SELECT {items} FROM `yard`.`core`.`t`",
    "SELECT {items}, stack(2, 0, {a}, 1, {b}) AS (place, raw) FROM `yard`.`core`.`t`",
    "SELECT {items} FROM `elsewhere`.`core`.`t`",
    "SELECT {items} FROM `yard`.`_lakevet`.`t`",
    "SELECT {items} FROM `yard`.`core`.`t`; DELETE FROM `yard`.`core`.`t`",
]


@pytest.fixture
def warehouse(tmp_path):
    columns = ", ".join(f"'v{n}' AS {quoted(name)}" for n, name in enumerate(NAMES))
    path = local_catalog(tmp_path / "yard.duckdb", f"CREATE TABLE t AS SELECT {columns}")
    with LocalWarehouse(path, linger=60) as opened:
        yield opened


def answer(warehouse, sql):
    try:
        return warehouse.query(sql, {"given": "v0"})[:2]
    except Refused as error:
        return str(error).partition("Line ")[0]


def test_names_and_texts_of_any_sort_give_the_same_answer(warehouse):
    rng, answered = random.Random(1), 0
    for _ in range(200):
        a, b = map(identifier, rng.sample(NAMES, 2))
        fill = {"a": a, "b": b, "text": literal(rng.choice(TEXTS))}
        items = ", ".join(each.format(**fill) for each in rng.sample(ITEMS, rng.randint(1, 3)))
        sql = rng.choice(QUERIES).format(items=items, **fill)
        whole = answer(warehouse, sql.replace("SELECT", "select", 1))
        assert answer(warehouse, sql) == whole, sql
        answered += not isinstance(whole, str)
    assert answered > 80


def test_other_columns_in_another_order_are_not_parsed_again(warehouse, monkeypatch):
    source = "FROM `yard`.`core`.`t`"
    warehouse.query(f"SELECT count(`a`) AS n0, max(`b c`) AS n1 {source}")
    monkeypatch.setattr(sqlglot.Dialect, "parse", None)
    found = warehouse.query(f"SELECT max(`it's`) AS n0, max(`t``k`) AS n1, count(`(`) {source}")
    assert found.rows == [("v3", "v5", 1)]
