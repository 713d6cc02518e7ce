import pytest

from lakevet import api
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.quality.score import DIMENSIONS
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import add, foreign_key, local_catalog, primary_key
from support.delta import days_ago, serve_delta
from support.loopback import Loopback

# Flawed in every dimension from the start, so that each score has room to rise.
ROWS = """SELECT CASE WHEN n = 2 THEN 1 ELSE n END AS id,
    CASE WHEN n = 3 THEN 77 ELSE n % 5 END AS depot,
    CASE WHEN n = 4 THEN NULL WHEN n = 5 THEN 'OAK' ELSE 'oak' END AS wood, n::VARCHAR AS code,
    'a' || n || '@b.example' AS mail, current_date - 20 AS updated_at FROM range(1, 101) t (n)"""
SOME = "UPDATE {t} SET %s WHERE id BETWEEN 50 AND 59"
DEFECTS = {
    "nulls": ("completeness", SOME % "wood = NULL"),
    "blanks": ("completeness", SOME % "code = '  '"),
    "stand_ins": ("completeness", SOME % "code = 'N/A'"),
    "null_references": ("completeness", SOME % "depot = NULL"),
    "emptied": ("completeness", "DELETE FROM {t}"),
    "repeats": ("uniqueness", SOME % "id = 50"),
    "orphans": ("key_integrity", SOME % "depot = 99"),
    "null_keys": ("key_integrity", SOME % "id = NULL"),
    "stale": ("freshness", "UPDATE {t} SET updated_at = updated_at - 40"),
    "cases": ("consistency", SOME % "wood = 'Oak'"),
    "padding": ("consistency", SOME % "code = code || ' '"),
    "words": ("consistency", SOME % "code = 'ten'"),
    "addresses": ("consistency", SOME % "mail = 'nobody'"),
    "future": ("consistency", SOME % "updated_at = current_date + 400"),
    "undescribed": ("documentation", "COMMENT ON TABLE {t} IS NULL"),
    "echo": ("documentation", "COMMENT ON COLUMN {t}.wood IS 'The wood'"),
}
OTHERS = (
    "CREATE TABLE depots AS SELECT n AS id FROM range(5) t (n)",
    "CREATE TABLE twice AS SELECT n // 2 AS a, [n // 2] AS b, 'x'::BLOB AS c FROM range(8) t (n)",
    "CREATE VIEW seen AS FROM base",
)


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    statements = []
    for name, (_, defect) in {"base": ("", "SELECT 1"), **DEFECTS}.items():
        statements += [
            f"CREATE TABLE {name} AS {ROWS}; COMMENT ON TABLE {name} IS 'Bins at each depot.'",
            f"COMMENT ON COLUMN {name}.wood IS 'What it is made of.'; {defect.format(t=name)}",
        ]
    return local_catalog(tmp_path_factory.mktemp("quality") / "yard.duckdb", *statements, *OTHERS)


@pytest.fixture
def yard(pristine, tmp_path, monkeypatch):
    """Runs Databricks statements on a copy."""
    (path := tmp_path / "yard.duckdb").write_bytes(pristine.read_bytes())
    monkeypatch.setenv("LAKEVET_LOCAL", str(path))

    def execute(*statements):
        with LocalWarehouse(path) as warehouse:
            for statement in statements:
                warehouse.execute(statement)

    return execute


@pytest.fixture
def server(yard, tmp_path, monkeypatch):
    monkeypatch.delenv("LAKEVET_LOCAL")
    with Loopback(tmp_path / "yard.duckdb") as server:
        server.export(monkeypatch)
        yield server


def accept_keys(cli, review, *names):
    add(review, primary_key("id", table="yard.core.depots"))
    for table in (f"yard.core.{name}" for name in names):
        add(review, primary_key("id", table=table))
        add(review, foreign_key("depot", "yard.core.depots", table=table))
    assert cli("refresh").status == cli("accept", "all", "--allow", "not-null").status == 0


def scores(cli, pattern, *more):
    found = cli("quality", f"yard.core.{pattern}", "--json", *more).json
    return {each["table"].split(".")[2]: each for each in found}


def test_every_planted_defect_lowers_its_own_dimension_and_raises_no_other(cli, yard, review):
    accept_keys(cli, review, "base", *DEFECTS)
    found = scores(cli, "*")
    base = found["base"]
    # 1 null in 600 cells; 1 repeat; 1 orphan; 13 days late; 1 in 400; 1 of 6 columns described.
    assert [base[each] for each in DIMENSIONS] == [99.8, 99, 99.5, 74, 99.7, 58.3]
    assert base["score"] == 88.4
    for name, (own, _) in DEFECTS.items():
        assert found[name][own] < base[own], name
        assert all((found[name][each] or 0) <= base[each] for each in DIMENSIONS), name
        new = [issue for issue in found[name]["issues"] if issue not in base["issues"]]
        assert own in [issue["dimension"] for issue in new], name


def test_what_is_unknown_is_left_out(cli, yard, tmp_path):
    twice = scores(cli, "twice")["twice"]
    assert [twice[each] for each in DIMENSIONS] == [100, 50, None, None, None, 0]
    assert (twice["score"], len(twice["unknown"])) == (50, 3)
    assert not (tmp_path / "lakevet.db").exists()
    assert scores(cli, "base", "--sample-rows", 20)["base"]["uniqueness"] is None


def test_keys_are_counted_beyond_the_sample_and_only_once_accepted(cli, yard, review):
    add(review, primary_key("id", table="yard.core.base"))
    add(review, Suggestion("comment", Target("yard.core.base", "code"), "Painted on its side."))
    assert scores(cli, "base")["base"]["key_integrity"] is None
    accept_keys(cli, review, "base")
    base = scores(cli, "base", "--sample-rows", 20)["base"]
    assert (base["uniqueness"], base["key_integrity"], base["documentation"]) == (99, 99.5, 66.6)


@pytest.mark.parametrize(
    "hiding", ["ALTER COLUMN wood SET MASK yard.core.stars", "SET ROW FILTER yard.core.f ON (id)"]
)
def test_a_masked_or_filtered_table_and_its_view_are_unknown(cli, yard, hiding):
    yard(f"ALTER TABLE yard.core.base {hiding}")
    for name in ("base", "seen"):
        found = scores(cli, name)[name]
        assert [found[each] for each in ("score", *DIMENSIONS[:5])] == [None] * 6
    assert cli("quality", "yard.core.base").status == 0
    ran = cli("quality", "yard.core.base", "--min", 0)
    assert (ran.status, "With no score" in ran.err, "unknown: it has a" in ran.out) == (1, 1, 1)


def test_a_filtered_parent_makes_no_orphans(cli, yard, review):
    accept_keys(cli, review, "orphans")
    yard("ALTER TABLE yard.core.depots SET ROW FILTER yard.core.f ON (id)")
    found = scores(cli, "orphans")["orphans"]
    assert "row filter" in found["unknown"][0]["text"]
    assert "key_integrity" not in [issue["dimension"] for issue in found["issues"]]


def test_min_sets_the_exit_status(cli, yard):
    least = ("50", "50.1", "101", "nan")
    assert [cli("quality", "yard.core.twice", "--min", n).status for n in least] == [0, 1, 2, 2]


def test_a_profile_of_suggest_is_reused_and_left_as_it_was(cli, yard, monkeypatch):
    cli("suggest", "pii", "yard.core.base")
    monkeypatch.setattr("lakevet.core.profile.profiler.counts_query", None)
    assert scores(cli, "base")["base"]["completeness"] == 99.8
    assert "1 unchanged" in "".join(cli("suggest", "pii", "yard.core.base")[1:])


def test_history_gives_the_age_where_no_column_does(cli, server):
    history = [(2, days_ago(1), "OPTIMIZE", {}), (1, days_ago(37), "WRITE", {})]
    serve_delta(server, {"depots": {"history": history}})
    assert scores(cli, "depots")["depots"]["freshness"] == 50
    assert scores(cli, "depots", "--fresh-days", 40)["depots"]["freshness"] == 100
    assert server.writes == []


def test_the_api_gives_a_frame(yard):
    with api.open_review() as review:
        [twice] = review.tables("yard.core.twice").quality().to_dict("records")
    assert (twice["score"], twice["issues"][0]["text"]) == (50, "4 of 8 rows repeat another row")
