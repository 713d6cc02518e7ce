import duckdb
import pytest

from lakevet.api import open_review
from support.build import add, comment, foreign_key, pii, tag
from support.lineage import PHI, PII, recorded, yard

CHAIN = (
    "CREATE TABLE raw (id INT, mail TEXT, town TEXT)",
    "CREATE VIEW clean AS WITH r AS (SELECT * FROM raw) SELECT id, mail AS contact, town FROM r",
    """CREATE VIEW wide AS SELECT c.contact AS address, upper(c.contact) AS loud
        FROM clean c JOIN raw ON raw.id = c.id""",
    "CREATE VIEW tally AS SELECT town, count(DISTINCT contact) AS n FROM clean GROUP BY town",
    "CREATE TABLE sent (recipient TEXT)",
    recorded("clean.contact>sent.recipient"),
)
RAW = "yard.core.raw"
HOLDERS = {"clean.contact", "wide.address", "wide.loud", "sent.recipient"}


def listed(cli, query="source:*inherited"):
    rows = [row for row in cli("list", query, "--json").json if row["column"]]
    return [row | {"at": f"{row['table'][10:]}.{row['column']}"} for row in rows]


def places(cli, query):
    return {row["at"] for row in listed(cli, query)}


def suggest(cli, path, *more):
    return cli("suggest", "inherited", "yard.*.*", "--local", path, *more)


@pytest.fixture
def chain(tmp_path, review, cli):
    """The source has pending rows, and the review has read its lineage."""
    path = yard(tmp_path, *CHAIN)
    add(review, pii("mail", "pii", RAW), comment("mail", "Where to write.", RAW))
    assert cli("lineage", RAW, "--local", path).status == 0
    return path


def test_each_sort_of_edge_passes_what_it_should(tmp_path, cli):
    tags = {"raw.mail": f"{PII}, 'team' = 'crm', 'fk_references' = 'a.b.c.d', 'class.email' = ''"}
    path = yard(tmp_path, *CHAIN, tags=tags, comments={"raw.mail": "Where to write."})
    assert "found" in suggest(cli, path, "--dry-run").out
    assert not (tmp_path / "lakevet.db").exists()
    assert suggest(cli, path).status == 0
    copies = {"clean.contact", "wide.address"}
    assert places(cli, "kind:pii") == places(cli, "class.email") == HOLDERS
    assert places(cli, "kind:comment") == places(cli, "crm") == copies
    assert places(cli, "fk_references") == set()
    [row] = listed(cli, "kind:comment column:address")
    steps = "yard.core.raw.mail → yard.core.clean.contact → yard.core.wide.address"
    assert row["evidence"] == f"A plain copy: {steps}."
    assert suggest(cli, path, "--json").json[0]["added"] == 0


def test_only_what_is_approved_is_inherited_and_offers_follow_it(chain, review, cli):
    add(review, foreign_key("id", "yard.core.sent", "recipient", RAW), tag("id", {"a": "b"}, RAW))
    suggest(cli, chain)
    assert listed(cli) == []
    cli("accept", "kind:pii,fk")
    suggest(cli, chain)
    assert places(cli, "source:*inherited") == HOLDERS
    cli("undo")
    assert "Withdrew 4" in suggest(cli, chain).out
    assert listed(cli) == []
    cli("redo")
    suggest(cli, chain)
    assert places(cli, "source:*inherited status:pending") == HOLDERS


def test_sources_that_disagree_conflict(tmp_path, review, cli):
    path = yard(
        tmp_path,
        "CREATE TABLE a (x TEXT); CREATE TABLE b (y TEXT)",
        "CREATE VIEW u AS SELECT x FROM a UNION ALL SELECT y FROM b",
        "CREATE VIEW v AS SELECT x AS z FROM u",
        tags={"b.y": PHI},
        comments={"a.x": "One thing.", "b.y": "Another thing."},
    )
    add(review, pii("x", "pii", "yard.core.a"))
    cli("lineage", "yard.core.a", "--local", path)
    [outcome] = cli("accept", "id:1", "--with-copies", "--json").json
    assert (outcome["accepted"], outcome["held_by_flag"]) == (1, {"conflict": 2})
    suggest(cli, path)
    assert [row["flags"].count("conflict") for row in listed(cli)] == [1] * 8


def test_a_cycle_and_a_long_chain_end(tmp_path, cli):
    length = 1200
    columns = ", ".join(f"c{n} TEXT" for n in range(length))
    edges = [f"t.c{n}>t.c{(n + 1) % length}" for n in range(length)]
    path = yard(tmp_path, f"CREATE TABLE t ({columns})", recorded(*edges), tags={"t.c0": PII})
    assert suggest(cli, path, "--json").json[0]["added"] == length - 1
    [last] = listed(cli, f"column:c{length - 1}")
    assert "t.c0 → 1,192 more → yard.core.t.c1193" in last["evidence"]
    assert len(cli("lineage", "yard.core.t.c0", "--json").json) == 2 * length


def test_a_source_and_its_copies_are_one_action_without_a_warehouse(chain, cli):
    with duckdb.connect(chain):  # nobody else can open it now
        before = cli("list", "--json").json
        [outcome] = cli("accept", "table:raw", "--with-copies", "--json").json
        assert (outcome["kinds"], "disagreeing" in outcome) == ({"pii": 5, "comment": 3}, False)
        assert places(cli, "kind:pii status:accepted") == {"raw.mail", *HOLDERS}
        cli("undo")
        assert cli("list", "--json").json == before
        assert "Accepted 8 rows" in cli("accept", "table:raw", "--with-copies").out


def test_an_inherited_row_stands_for_a_source_that_has_no_row(tmp_path, cli):
    suggest(cli, yard(tmp_path, *CHAIN, tags={"raw.mail": PII}))
    cli("accept", "column:recipient", "--with-copies")
    assert places(cli, "status:accepted") == HOLDERS


def test_holds_are_respected_at_the_source_and_at_a_copy(tmp_path, review, cli):
    path = yard(tmp_path, *CHAIN, comments={"clean.contact": "Its own.", "raw.town": "A town."})
    add(review, comment("mail", "Where to write.", RAW), comment("town", "A city.", RAW))
    cli("lineage", RAW, "--local", path)
    [outcome] = cli("accept", "all", "--with-copies", "--json").json
    assert outcome["held_by_flag"] == {"overwrites": 2}
    assert places(cli, "status:accepted") == {"raw.mail"}
    assert places(cli, "status:pending") == {"raw.town", "clean.contact"}
    cli("accept", "id:1", "--with-copies", "--allow", "overwrites")
    assert places(cli, "status:accepted") == {"raw.mail", "clean.contact", "wide.address"}


def test_a_rejected_copy_stays_rejected(chain, cli):
    cli("accept", "id:1")
    suggest(cli, chain)
    cli("reject", "column:loud")
    cli("accept", "id:1", "--with-copies")
    assert places(cli, "status:rejected") == {"wide.loud"}


def test_a_row_with_no_known_copy_is_refused(review, cli):
    add(review, pii("mail", "pii", RAW))
    ran = cli("accept", "all", "--with-copies")
    assert (ran.status, "knows of no copy" in ran.err, places(cli, "status:accepted")) == (
        2,
        True,
        set(),
    )


def test_accepting_and_lowering_count_what_disagrees(chain, cli):
    assert "disagree" not in cli("accept", "id:2").out
    assert "4 downstream columns now disagree." in cli("accept", "kind:pii column:mail").out
    assert "disagree" not in cli("accept", "id:1", "--with-copies").out
    clean = '{"data_classification": null, "data_subclassification": null}'
    assert cli("edit", 1, clean, "--json").json[0]["disagreeing"] == 4


def test_a_view_that_no_longer_reads_the_source_is_forgotten(chain, cli):
    with duckdb.connect(chain) as db:
        db.execute("CREATE OR REPLACE VIEW core.wide AS SELECT 'a' AS address, 'b' AS loud")
    cli("lineage", RAW)
    cli("accept", "id:1", "--with-copies")
    assert places(cli, "status:accepted") == {"raw.mail", "clean.contact", "sent.recipient"}


def test_python_has_it_all(tmp_path):
    with open_review(local=yard(tmp_path, *CHAIN, tags={"raw.mail": PII})) as review:
        edges = review.lineage("yard.core.sent.recipient")
        assert (list(edges.how), edges.attrs["gaps"]) == (["recorded", "copy"], {})
        assert review.suggest("inherited", "yard.*.*").added == 4
        assert review.accept("column:loud", with_copies=True).count == 4


def test_the_demos_tag_reaches_a_table_two_steps_down(tmp_path, cli):
    from lakevet.sample_data.build import build_catalog

    ran = cli("suggest", "inherited", "demo.gold.*", "--local", build_catalog(tmp_path))
    [row] = cli("list", "--json").json
    assert (ran.status, row["table"], row["column"]) == (0, "demo.gold.mailing_list", "recipient")
    assert row["value"]["data_subclassification"] == "pii"
