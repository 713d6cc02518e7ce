"""`housekeeping` on the figures and history of real Delta tables, which delta-rs writes."""

from datetime import UTC, datetime, timedelta

from arro3.core import Array, DataType, Table
from deltalake import DeltaTable, write_deltalake

from support.build import local_catalog
from support.delta import serve_delta
from support.loopback import Loopback


def described(path, age):
    """What Databricks' `DESCRIBE` would take from the same log, had it been written `age` ago."""

    def moment(milliseconds):
        return datetime.fromtimestamp(milliseconds / 1000, UTC).replace(tzinfo=None) - age

    table = DeltaTable(path)
    sizes = table.get_add_actions().column("size_bytes").to_pylist()
    return {
        "numFiles": len(sizes),
        "sizeInBytes": sum(sizes),
        "createdAt": moment(table.metadata().created_time),
        "partitionColumns": table.metadata().partition_columns,
        "history": [
            (c["version"], moment(c["timestamp"]), c["operation"], c["operationParameters"])
            for c in table.history()
        ],
    }


def test_following_the_advice_ends_it(cli, tmp_path, monkeypatch):
    def append(name, *numbers, **more):
        column = Array(list(numbers), DataType.int64())
        rows = Table.from_pydict({"id": column, "day": column})
        write_deltalake(tmp_path / name, rows, mode="append", **more)

    def look(name, days=0):
        served[name] = described(tmp_path / name, timedelta(days=days))
        [found] = cli("housekeeping", f"yard.core.{name}", "--json").json
        return found["files"], [each["code"] for each in found["advice"]]

    tables = (f"CREATE TABLE {name} (id BIGINT)" for name in ("events", "days"))
    with Loopback(local_catalog(tmp_path / "yard.duckdb", *tables)) as server:
        server.export(monkeypatch)
        serve_delta(server, served := {})
        for number in range(12):
            append("events", number)
        assert look("events", days=40) == (12, ["small_files"])
        DeltaTable(tmp_path / "events").optimize.compact()
        assert (look("events"), look("events", days=40)) == ((1, []), (1, ["vacuum"]))
        DeltaTable(tmp_path / "events").vacuum(0, dry_run=False, enforce_retention_duration=False)
        created = served["events"]["createdAt"]
        served["events"] = described(tmp_path / "events", timedelta()) | {"createdAt": created}
        [swept] = cli("housekeeping", "yard.core.events", "--json").json
        [file] = (tmp_path / "events").glob("*.parquet")
        assert (swept["advice"], swept["bytes"]) == ([], file.stat().st_size)
        assert swept["vacuumed_at"] >= swept["optimized_at"]

        for _ in range(2):
            append("days", *range(10), partition_by=["day"])
        assert look("days") == (20, ["small_files"])
        DeltaTable(tmp_path / "days").optimize.compact()
        assert look("days") == (10, ["small_partitions"])
