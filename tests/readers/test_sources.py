"""Folders, volumes and tables."""

import duckdb
import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.imports.readers import delta
from lakevet.core.imports.readers.options import ReadOptions
from lakevet.core.imports.readers.sources import open_sources
from support.build import sensitivity
from support.inputs import TABLE, Read, comment_row, delimited, pi_row, write
from support.loopback import Loopback

VOLUME = "/Volumes/yard/meta/runs"


class Workspace:
    def __init__(self, server):
        self.server, self.connected = server, server.connect()

    def warehouse(self):
        return self.connected

    def require_address(self):
        return self.server.address


@pytest.fixture
def remote(tmp_path, monkeypatch):
    rows = [comment_row("a", f"Old {n}.", f"yard.core.t{n}") for n in range(3)]
    rows += [comment_row("a", "New.", "yard.core.t1") | {"_created_at": "2026-06-01 00:00:00"}]
    rows = [row | {"metadata_type": "comment"} for row in rows]
    rows += [pi_row("a", "protected", "pii") | {"metadata_type": "pi", "presidio_results": "Ana"}]
    write("log.csv", rows)
    with duckdb.connect("yard.duckdb") as db:
        db.execute("CREATE SCHEMA core; CREATE TABLE core.log AS FROM 'log.csv'")
        db.execute("CREATE TABLE core.bins (Email TEXT); CREATE TABLE core.depots (email TEXT)")
    with Loopback(tmp_path / "yard.duckdb") as server:
        server.export(monkeypatch)
        workspace = Workspace(server)
        with workspace.connected:
            yield workspace


def test_a_folder_is_read_in_order_and_one_bad_file_costs_only_itself():
    for name in ("runs/2/a.tsv", "runs/1/b.xlsx", "runs/.old/c.tsv", "runs/~$d.xlsx"):
        write(name, [comment_row("a", "Text.")])
    write("runs/1/other.csv", "name,age\n")
    write("runs/readme.txt", "Notes")
    first, bad, last = open_sources("runs", ReadOptions())
    assert [first.name, bad.name, last.name] == ["b.xlsx", "other.csv", "a.tsv"]
    with pytest.raises(LakevetError, match=r"other\.csv has no header"):
        list(bad.items)
    assert len([*first.items, *last.items]) == 2


@pytest.mark.parametrize("spec", [".", "", "gone.tsv", "x" * 5000], ids=range(4))
def test_nothing_to_read(spec):
    with pytest.raises(LakevetError, match=r"no file|Cannot read"):
        Read(spec)


def test_a_table_is_read_in_pages_without_its_samples(remote, monkeypatch):
    monkeypatch.setattr(delta, "PAGE_ROWS", 2)
    read = Read("yard.core.log", remote)
    assert sorted(read.rows, key=str) == sorted(Read("log.csv").rows, key=str)
    assert {"New.", "Old 2."} < {str(value) for _, value in read.values}
    assert sum("BETWEEN" in sql for sql in remote.server.reads) == 3
    assert not any("presidio" in sql for sql in remote.server.statements)
    assert remote.server.writes == []


@pytest.mark.parametrize(
    ("spec", "cause"),
    [("yard.core.bins", "columns of a"), ("yard.core.gone", "gone"), ("run.1.tsv", "no file")],
)
def test_what_is_no_table_of_suggestions(remote, spec, cause):
    with pytest.raises(LakevetError, match=cause):
        Read(spec, remote)


def test_a_blank_name_in_overrides_matches_the_catalog(remote):
    text = "catalog,schema,table,column,comment,classification,type\n"
    text += ",,,EMAIL,,protected,pii\nyard,,depots,email,,None,None\n"
    assert Read(write("metadata_overrides.csv", text), remote).rows == [
        ("pii", TABLE, "Email", sensitivity("pii")),
        ("pii", "yard.core.depots", "email", sensitivity(None)),
    ]


def test_a_volume_file_and_folder(remote):
    for name in ("may/b.tsv", "june/a.tsv", "june/notes.md"):
        remote.server.files[f"{VOLUME}/{name}"] = delimited([comment_row("a", name)]).encode()
    assert Read(f"dbfs:{VOLUME}/may/b.tsv", remote).values == [("a", "may/b.tsv")]
    assert [source.name for source in Read(f"{VOLUME}/", remote).sources] == ["a.tsv", "b.tsv"]
    with pytest.raises(LakevetError, match="july"):
        Read(f"{VOLUME}/july", remote)
