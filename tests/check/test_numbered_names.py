from support import build


def test_a_number_in_a_columns_name_points_to_no_table(cli, review, tmp_path):
    tables = (
        f"CREATE TABLE {name} AS SELECT n AS c0, n AS c9 FROM range(20) r(n)"
        for name in ("t0", "t1", "t9")
    )
    local = build.local_catalog(tmp_path / "yard.duckdb", *tables)
    build.add(review, build.comment("c9", "Foreign key to t0.c0.", "yard.core.t1"))
    build.add(review, build.comment("c0", "A number.", "yard.core.t9"))
    cli("refresh", "--local", local)
    assert cli("check").status == 0
    assert [claim["holds"] for claim in cli("list", "id:1", "--json").json[0]["claims"]] == [True]
