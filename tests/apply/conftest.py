import pytest

from lakevet.core.review.refresh import refresh
from lakevet.core.targets.read import read_tables
from support import applying, build
from support.loopback import Loopback

YARD = """
CREATE TABLE depots (id INTEGER, region VARCHAR);
INSERT INTO depots VALUES (1, 'north'), (2, 'north'), (3, NULL);
CREATE TABLE bins (binid INTEGER, from_depot INTEGER, to_depot INTEGER, label VARCHAR);
INSERT INTO bins VALUES (1, 1, 2, 'a'), (2, 2, 3, 'b'), (3, NULL, 3, 'c');
CREATE VIEW busy AS SELECT id, region FROM depots;
"""
ANY_FLAG = "overwrites,lowers,not-null,orphans,conflict,revisit"


class Yard:
    """A review, and a catalog reached through the real connector."""

    def __init__(self, review, server, warehouse):
        self.review, self.server, self.warehouse = review, server, warehouse

    def outside(self, *statements):
        """Somebody else's, with the schema left out of table names written as `$name`."""
        for sql in statements:
            self.server.warehouse.execute(sql.replace("$", "yard.core."))

    def live(self, table="bins"):
        [state] = read_tables(self.server.warehouse, [f"yard.core.{table}"])
        return state

    def load(self, *suggestions):
        build.add(self.review, *suggestions)
        refresh(self.review, self.server.warehouse)

    def approve(self, *suggestions):
        self.load(*suggestions)
        build.accept(self.review, allow=ANY_FLAG)

    def apply(self, *arguments, **options):
        return applying.apply(self.review, self.warehouse, *arguments, **options)

    def roll_back(self, *arguments, **options):
        return applying.roll_back(self.review, self.warehouse, *arguments, **options)

    def statuses(self, query="all"):
        return [row.status.label for row in build.rows(self.review, query)]


@pytest.fixture
def make_yard(tmp_path, monkeypatch, review, request):
    def make(*more):
        path = build.local_catalog(tmp_path / "yard.duckdb", YARD, *more)
        server = Loopback(path).__enter__()
        request.addfinalizer(server.__exit__)
        server.export(monkeypatch)
        warehouse = server.connect()
        request.addfinalizer(warehouse.close)
        return Yard(review, server, warehouse)

    return make


@pytest.fixture
def yard(make_yard):
    return make_yard()
