import pytest

from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.review.refresh import refresh
from lakevet.core.settings.load import config_folder
from lakevet.core.workbench import Workbench
from support.build import add, comment, foreign_key, local_catalog, pii, tag

DEPOTS = "yard.core.depots"


@pytest.fixture(autouse=True)
def only_checks_when_asked(isolated):
    """Checking ahead would change the screen at moments that a test does not choose."""
    config_folder().mkdir(parents=True)
    (config_folder() / "lakevet.yaml").write_text("check_ahead: false")


@pytest.fixture
def bench(tmp_path):
    """Rows 1 to 9 are on bins, 10 to 13 on depots; 14 is the key that row 9 brings."""
    catalog = local_catalog(
        tmp_path / "yard.duckdb",
        "CREATE TABLE bins (id INT, depot_id INT, label TEXT, email TEXT)",
        "CREATE TABLE depots (id INT, code INT, label TEXT, email TEXT)",
        "COMMENT ON COLUMN bins.label IS 'Painted on the lid'",
        "INSERT INTO bins VALUES (1, 1, 'north', 'ana@example.org'), (2, 9, 'south', NULL)",
        "INSERT INTO depots VALUES (1, 7, 'quay', NULL)",
    )
    with Workbench(local=catalog, create=True) as bench:
        add(
            bench.review,
            comment("id", "Number of one bin"),
            comment("depot_id", "Where it stands"),
            comment("label", "Painted on the side"),
            comment("email", "Its keeper, e.g. ana@example.org."),
            pii("email", "pii"),
            tag("email", {"team": "yard"}),
            comment(None, "array[int] [/x] \x1b[31m\r\u202e"),
            Suggestion("domain", Target("yard.core.bins"), {"domain": "logistics"}),
            foreign_key("depot_id", DEPOTS),
            comment("id", "Number of one depot", DEPOTS),
            comment("label", "On the gate", DEPOTS),
            comment("email", "Its keeper", DEPOTS),
            pii("email", None, DEPOTS),
        )
        refresh(bench.review, bench.warehouse())
        yield bench
