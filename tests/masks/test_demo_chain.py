"""The demo's address goes from bronze to gold under three names."""

from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.sample_data.demo import open_demo

GOLD = "table:demo.gold.mailing_list"


def test_a_tag_reaches_gold_gets_a_mask_and_all_of_it_rolls_back(cli, tmp_path):
    open_demo(tmp_path).close()

    def held():
        with LocalWarehouse(tmp_path / "demo.duckdb") as warehouse:
            return [
                sorted(warehouse.query(f"FROM system.information_schema.{view}").rows, key=str)
                for view in ("column_masks", "column_tags", "table_tags")
            ]

    before = held()
    assert cli("suggest", "inherited", "demo.gold.*").status == 0
    assert cli("accept", GOLD).status == 0
    assert cli("suggest", "masks", "demo.gold.*").status == 0
    assert cli("accept", GOLD, "--allow", "masks").status == 0
    assert cli("apply", "--yes").status == 0
    masks, tags, _ = held()
    place = ("demo", "gold", "mailing_list", "recipient")
    assert [mask[:7] for mask in masks] == [(*place, "demo", "shop", "stars")]
    assert (*place, "data_subclassification", "pii") in tags
    assert cli("coverage", "demo.gold.*", "--max-unmasked", 0).status == 0
    assert cli("rollback", "last", "--yes").status == 0
    assert held() == before
