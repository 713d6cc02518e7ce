"""Random children and parents with nulls and repeats, and what a key's test must count in them."""

import random
from collections import Counter

from lakevet.core.kinds import KINDS
from lakevet.core.model.suggestion import Proposal
from lakevet.core.model.target import Target
from lakevet.core.warehouse.restrictions import Restriction


def assert_keys_are_counted(seed, schema, execute, query):
    pick, tables = random.Random(seed), {}
    for name, size in ((f"{schema}.child_{seed}", 6 * seed), (f"{schema}.parent_{seed}", 5)):
        tables[name] = [tuple(pick.choices([None, 1, 2, 3], k=2)) for _ in range(size)]
        execute(f"CREATE TABLE {name} (a INT, b INT)")
        if size:
            execute(f"INSERT INTO {name} VALUES {str(tables[name])[1:-1].replace('None', 'NULL')}")
    child, parent = tables
    for columns in (["a"], ["a", "b"]):
        ours, theirs = (
            Counter(row[: len(columns)] for row in rows if None not in row[: len(columns)])
            for rows in tables.values()
        )
        both = {"rows": len(tables[child]), "nulls": len(tables[child]) - ours.total()}
        link = {"ref_table": parent, "ref_columns": columns}
        of_link = {
            "orphans": sum(count for key, count in ours.items() if key not in theirs),
            "parent_duplicates": sum(theirs[key] > 1 for key in ours),
        }
        for kind, more, own in (
            ("pk", {}, {"duplicates": ours.total() - len(ours)}),
            ("fk", link, of_link),
        ):
            proposal = Proposal(kind, Target(child), {"columns": columns, **more})
            evidence = KINDS[kind].test(proposal, query, dict.fromkeys(tables, Restriction()))
            assert evidence.counts == both | own, (kind, columns, tables)
