import pytest

from lakevet.core.review.lineage import stored_edges
from lakevet.core.targets import edges
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.local import LocalWarehouse
from support.lineage import recorded, yard
from support.loopback import Loopback

RAW = "yard.core.raw"
VIEWS = (
    'CREATE TABLE raw (id INT, "E.Mail" TEXT); CREATE TABLE sent (recipient TEXT)',
    'CREATE VIEW clean AS SELECT "E.Mail" AS contact FROM raw',
    "CREATE VIEW mixed AS SELECT id FROM raw UNION ALL SELECT contact FROM clean",
)


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    written = recorded("clean.Contact>sent.recipient", "sent.recipient>dropped.x")
    return yard(tmp_path_factory.mktemp("lineage"), *VIEWS, written)


def refuse(monkeypatch, *words):
    query = LocalWarehouse.query

    def refusing(self, sql, parameters=None):
        if any(word in sql for word in words):
            raise Refused("[INSUFFICIENT_PERMISSIONS] No.", "INSUFFICIENT_PERMISSIONS")
        return query(self, sql, parameters)

    monkeypatch.setattr(LocalWarehouse, "query", refusing)


def test_both_directions_are_shown_through_the_connector(catalog, cli, monkeypatch, tmp_path):
    with Loopback(catalog) as server:
        server.export(monkeypatch)
        ran = cli("lineage", "yard.core.clean.CONTACT")
        assert server.writes == []
    assert (ran.status, ran.err, (tmp_path / "lakevet.db").exists()) == (0, "", False)
    assert ran.out.splitlines() == [
        "yard.core.clean.contact",
        "  ← yard.core.raw.e.mail  (copy)",
        "  → yard.core.mixed.id  (copy)",
        "  → yard.core.sent.recipient  (recorded)",
        "    → yard.core.dropped.x  (recorded)  gone, or hidden from you",
    ]


def test_a_union_that_casts_is_no_copy(catalog, cli):
    [edge] = cli("lineage", f"{RAW}.id", "--json", "--local", catalog).json
    assert (edge["target_table"], edge["how"]) == ("yard.core.mixed", "computed")


@pytest.mark.parametrize("name", ["raw", "yard.core.nothing", f"{RAW}.nothing", f"{RAW}."])
def test_a_wrong_name_is_refused(catalog, cli, name):
    assert cli("lineage", name, "--local", catalog)[:2] == (2, "")


def test_a_missing_system_table_and_an_untraced_column_are_named(tmp_path, cli):
    path = yard(
        tmp_path,
        *VIEWS,
        "CREATE MACRO f(x) AS x; CREATE VIEW odd AS SELECT f(recipient) r FROM sent",
    )
    ran = cli("lineage", f"{RAW}.`e.mail`", "--local", path)
    assert (ran.status, "clean.contact" in ran.out) == (0, True)
    assert "system.access.column_lineage" in ran.err and "No edge does not mean no copy" in ran.err
    ran = cli("suggest", "inherited", "yard.core.odd", "--local", path)
    assert (ran.status, "yard.core.odd. No source can be told for r." in ran.err) == (1, True)


def test_what_is_refused_is_named_and_its_stored_edges_stay(catalog, review, cli, monkeypatch):
    cli("lineage", RAW, "--local", catalog)
    before = stored_edges(review)
    refuse(monkeypatch, "system.access", "view_definition", "DESCRIBE")
    ran = cli("lineage", "yard.core.sent")
    assert ran.status == 1
    assert "INSUFFICIENT_PERMISSIONS" in ran.err
    assert "yard.core.clean, yard.core.mixed. Its definition is hidden" in ran.err
    assert stored_edges(review) == before != []


def test_views_of_others_are_described_within_a_bound(catalog, cli, monkeypatch):
    refuse(monkeypatch, "view_definition")
    monkeypatch.setattr(edges, "MAX_DESCRIBED", 1)
    ran = cli("lineage", RAW, "--local", catalog)
    assert (ran.status, "mixed" in ran.out, "--all-views" in ran.err) == (1, False, True)
    ran = cli("lineage", RAW, "--local", catalog, "--all-views")
    assert (ran.status, "mixed" in ran.out) == (0, True)


def test_an_unparsable_view_is_named(catalog, cli, monkeypatch):
    texts = {"yard.core.clean": "version: 1.1\nsource: yard.core.raw"}
    monkeypatch.setattr(edges, "view_definitions", lambda _: texts)
    ran = cli("lineage", RAW, "--local", catalog)
    assert (ran.status, "yard.core.clean. Its definition could not be parsed" in ran.err) == (
        1,
        True,
    )
