"""Commands through the real connector, against sending one statement at a time.

The loopback workspace adds 200 ms to every statement. lakevet is timed as a whole command:
starting, connecting, reading, writing and reading back. The baseline is timed on a sample, already
connected, and scaled.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from unittest.mock import patch

from measuring import measure
from ratios import Ratio, Trial, require
from steps import CHECKED, COUNT

from lakevet.core.warehouse.address import Address
from lakevet.core.warehouse.connect import connect
from support.build import local_catalog
from support.loopback import LoopbackProcess

DELAY_SECONDS = 0.2
SAMPLE = 40
# A column's values, a comment on it, and whether that is true.
CLAIMS = [
    ("n", "Running number. No two rows share a value.", True),
    ("nullif(n % 25, 0)", "Shelf of the item; never null.", False),
    ("['A', 'B', 'C'][n % 3 + 1]", "Grade, one of 'A' or 'B'.", False),
    ("n % 5 + 1", "Rating from 1 to 5.", True),
    ("n - 10", "Stock on hand, never negative.", False),
    ("'EUR'", "Three-letter currency code.", True),
    ("DATE '2021-01-01' + n::INT", "Day of sale, from 2020 onwards.", True),
    ("n * (n % 5 + 1)", "Calculated as c0 times c3.", True),
    ("n / 4", "Weight, in whole grams.", False),
    ("n % 50", "Foreign key to t0.c0.", True),
] * 2

Env = dict[str, str]


@contextmanager
def _served(
    trial: Trial, tables: int, definition: str, script: Iterable[str]
) -> Iterator[LoopbackProcess]:
    """A workspace with these tables and `baseline`, and a review that has imported the script."""
    names = [*(f"t{n}" for n in range(tables)), "baseline"]
    creates = (f"CREATE TABLE {name} {definition}" for name in names)
    path = local_catalog(trial.folder / "yard.duckdb", "BEGIN", *creates, "COMMIT")
    with LoopbackProcess(path, delay=DELAY_SECONDS) as server:
        if text := ";\n".join(script):
            (trial.folder / "rows.sql").write_text(text)
            trial.run("import rows.sql", server.env)
        yield server


def _seconds_each(trial: Trial, env: Env, statement: str) -> float:
    own = env | {"DATABRICKS_CONFIG_FILE": f"{trial.folder}/none"}
    with patch.dict(os.environ, own, clear=True):
        host, name = env["DATABRICKS_HOST"], env["DATABRICKS_WAREHOUSE_ID"]
        warehouse = connect(Address(host=host, warehouse=name))
        try:
            send = warehouse.query if statement.startswith("SELECT") else warehouse.execute
            send(statement)
            started = time.perf_counter()
            for _ in range(sample := trial.sized(SAMPLE)):
                send(statement)
            return (time.perf_counter() - started) / sample
        finally:
            warehouse.close()


def _apply(trial: Trial, what: str, columns: int, template: str, least: int | None) -> Ratio:
    tables = trial.sized(200)
    definition = f"({', '.join(f'c{n} VARCHAR' for n in range(columns))})"
    script = [template.format(t=f"t{t}", c=f"c{c}") for t in range(tables) for c in range(columns)]
    with _served(trial, tables, definition, script) as server:
        env = server.env
        trial.run("accept all", env)
        baseline = _seconds_each(trial, env, template.format(t="baseline", c="c0")) * len(script)
        seconds = trial.run("apply --yes --json", env).wall
    require(trial.json[0]["applied"], len(script), "rows applied")
    label = f"{len(script):,} {what} through the connector, against a statement a row"
    return Ratio(label, seconds, baseline, "s", least, is_speedup=True)


def comments(trial: Trial) -> Iterator[Ratio]:
    template = "COMMENT ON COLUMN yard.core.{t}.{c} IS 'What {c} of {t} holds, in a sentence.'"
    yield _apply(trial, "comments", 20, template, 150)


def tags(trial: Trial) -> Iterator[Ratio]:
    template = "ALTER TABLE yard.core.{t} ALTER COLUMN {c} SET TAGS ('team' = 'yard', 'tier' = '1')"
    yield _apply(trial, "tags", 5, template, None)


def check(trial: Trial) -> Iterator[Ratio]:
    tables = trial.sized(200)
    values = ", ".join(f"{value} AS c{n}" for n, (value, _, _) in enumerate(CLAIMS))
    script = [
        f'COMMENT ON COLUMN yard.core.t{t}.c{n} IS "{text}"'
        for t in range(tables)
        for n, (_, text, _) in enumerate(CLAIMS)
    ]
    with _served(trial, tables, f"AS SELECT {values} FROM range(1000) r(n)", script) as server:
        env = server.env
        each = _seconds_each(trial, env, "SELECT count(*), count(c1) FROM yard.core.baseline")
        before = len(server.statements)
        used = measure(trial.install.command("check --json"), trial.folder, env=env, exits=CHECKED)
        sent = len(server.statements) - before
    truth = [is_true for _, _, is_true in CLAIMS] * tables
    require([row["passed"] for row in trial.json] == truth, True, "every verdict is right")
    label = f"`check` of {len(script):,} comments through it, against a query a claim"
    yield Ratio(label, used.wall, each * len(script), "s", 10, is_speedup=True)
    yield Ratio("Its queries, against its tables", sent, tables, "", 5)


def sql(trial: Trial) -> Iterator[Ratio]:
    with _served(trial, tables := trial.sized(200), "(id INT)", []) as server:
        env = server.env
        each = _seconds_each(trial, env, "SELECT count(*) AS n FROM yard.core.baseline")
        seconds = trial.run(f"sql 'yard.core.t*' {COUNT} --json", env).wall
    require(len(trial.json), tables, "tables read")
    label = f"`sql` on {tables} tables through it, against one at a time"
    yield Ratio(label, seconds, each * tables, "s", 6, is_speedup=True)
