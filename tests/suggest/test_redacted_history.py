import pytest

from lakevet.core.suggest.keys.history import Redacted, read_joins
from support.build import local_catalog, table_state
from support.loopback import Loopback

JOIN = "SELECT * FROM bins b JOIN depots d ON b.site = d.id"


def serve(tmp_path, *statements):
    values = ", ".join(f"('{text}')" for text in statements)
    history = local_catalog(
        tmp_path / "system.duckdb",
        "CREATE SCHEMA query",
        f"""CREATE TABLE query.history AS SELECT *, 'FINISHED' AS execution_status,
        now()::TIMESTAMP AS start_time, 'BI' AS client_application
        FROM (VALUES {values}) AS t (statement_text)""",
    )
    depots = "CREATE TABLE depots AS SELECT range AS id FROM range(20)"
    return Loopback(local_catalog(tmp_path / "yard.duckdb", depots), history)


def test_a_redacted_history_is_reported(cli, tmp_path, monkeypatch):
    with serve(tmp_path, "<REDACTED>", "<REDACTED>") as server:
        server.export(monkeypatch)
        ran = cli("suggest", "keys", "yard.*.*")
    assert (ran.status, "system.query.history" in ran.out) == (0, True)


def test_what_a_partly_redacted_history_shows_is_kept(tmp_path, monkeypatch):
    states = [table_state("yard.core.bins", "site"), table_state("yard.core.depots", "id")]
    with serve(tmp_path, JOIN, "<REDACTED>") as server:
        server.export(monkeypatch)
        with server.connect() as warehouse, pytest.raises(Redacted, match="some past") as caught:
            read_joins(warehouse, states)
    assert caught.value.joins["yard.core.bins", "site"] == {("yard.core.depots", "id"): 1}
