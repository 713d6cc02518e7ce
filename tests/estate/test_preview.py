import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.estate.preview import MASK, preview
from support.build import add, pii, reject
from support.loopback import Refuse

PEOPLE = "yard.core.people"


def test_tagged_and_suggested_columns_are_masked_until_revealed(bench, tmp_path):
    add(bench.review, pii("NAME", "pii", PEOPLE), pii("id", None, PEOPLE))
    masked = preview(bench, PEOPLE, "where id = 1 -- just her")
    assert [each.sensitive for each in masked.columns] == [None, "tagged", "suggested", None]
    assert (masked.rows, masked.more) == ([(1, MASK, MASK, 1)], False)
    assert preview(bench, PEOPLE, "id = 1", reveal=True).rows == [(1, "ana@example.org", "Ana", 1)]
    assert not any(b"ana@" in file.read_bytes() for file in tmp_path.glob("lakevet.db*"))
    reject(bench.review, "column:name")
    assert preview(bench, PEOPLE, "id = 1").rows == [(1, MASK, "Ana", 1)]


def test_a_view_masks_what_is_sensitive_under_the_same_name(bench, catalog):
    catalog.execute(f"ALTER TABLE {PEOPLE} ALTER COLUMN id SET TAGS ('pii' = '')")
    assert preview(bench, "yard.core.contacts", "id = 1").rows == [(MASK, MASK)]
    catalog.execute(f"ALTER TABLE {PEOPLE} ALTER COLUMN id UNSET TAGS ('pii')")
    catalog.execute(
        f"ALTER TABLE {PEOPLE} ALTER COLUMN Email UNSET TAGS ('data_subclassification')"
    )
    assert preview(bench, "yard.core.contacts", "id = 1").rows == [(1, MASK)]
    add(bench.review, pii("ID", "pii", PEOPLE))
    assert preview(bench, "yard.core.contacts", "id = 1").rows == [(MASK, MASK)]
    assert preview(bench, "yard.core.sites", "id = 1").rows == [(1,)]


def test_masked_values_are_not_fetched(remote, server):
    server.warehouse.execute(f"ALTER TABLE {PEOPLE} ALTER COLUMN name SET TAGS ('PII' = '')")
    preview(remote, PEOPLE)
    assert server.reads[-1] == "SELECT `id`, `site_id` FROM `yard`.`core`.`people` LIMIT 1001"
    assert not remote.has_review


def test_an_error_does_not_reveal_a_value(remote, server):
    server.inject(Refuse("[CAST_INVALID_INPUT] The value 'ana@example.org' is no INT."), "LIMIT")
    with pytest.raises(LakevetError, match="The value '…' is no INT"):
        preview(remote, PEOPLE, "Email = 1")


def test_a_thousand_rows_at_most_even_if_every_column_is_masked(bench):
    add(bench.review, pii("id", "pii", "yard.core.sites"))
    found = preview(bench, "yard.core.sites")
    assert (found.rows, found.more) == ([(MASK,)] * 1000, True)


@pytest.mark.parametrize(
    "where",
    [
        "1 = 1; DROP TABLE yard.core.people",
        "1 = 0) UNION ALL SELECT 1, Email, 2 FROM yard.core.people WHERE (1 = 1",
        "true UNION ALL SELECT 1",
        "id = 1 LIMIT 5000",
        "id = 1 /* open",
        "name = 'open",
        "name = '${env:HOME}'",
        "EXISTS (WITH gone AS (DELETE FROM yard.core.people) SELECT 1)",
        "reflect('java.lang.System', 'exit', 1) = ''",
        "where",
    ],
)
def test_only_one_condition_that_reads_is_sent(remote, server, where):
    with pytest.raises(LakevetError, match="condition"):
        preview(remote, PEOPLE, where)
    assert server.statements == []
