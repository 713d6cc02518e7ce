from support.build import add, comment
from support.lineage import yard

READS = """CREATE SCHEMA _lakevet; CREATE TABLE _lakevet.table_lineage AS
    SELECT 'yard.core.' || name AS source_table_full_name
    FROM (VALUES ('b', 9), ('C', 10)) AS t (name, n), range(n)"""


def test_the_most_read_tables_come_first(tmp_path, review, cli):
    add(review, *(comment(None, "A table.", f"yard.core.{name}") for name in "abc"))
    rows = cli("list", "--sort", "reads", "--json", "--local", yard(tmp_path, READS)).json
    assert [row["table"][-1] for row in rows] == ["c", "b", "a"]


def test_without_counts_that_order_is_refused(tmp_path, review, cli):
    ran = cli("list", "--sort", "reads", "--local", yard(tmp_path))
    assert (ran.status, "table_lineage is not readable" in ran.err) == (2, True)
