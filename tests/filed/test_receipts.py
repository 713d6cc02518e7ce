"""Jobs that each start with an empty review, on a local catalog and on a workspace."""

import itertools
from contextlib import closing
from pathlib import Path

import pytest

from lakevet.core.filed import receipts
from lakevet.core.review.file import Review
from lakevet.core.warehouse import receipts as shelves
from lakevet.core.warehouse.connect import identity_of
from lakevet.core.warehouse.local import LocalWarehouse
from support import applying, build
from support.loopback import Http, Loopback, Refuse

BINS = "dev.core.bins"
FIRST, SECOND = "Painted on the lid.", "Stencilled on the lid."
MAP = ("--map-catalog", "dev=prod")


class Jobs:
    def __init__(self, cli, warehouse, options, server=None):
        self.cli, self.warehouse, self.options, self.server = cli, warehouse, options, server
        self._numbers = itertools.count()

    def start(self, folder="approved"):
        self.path = Path(f"job{next(self._numbers)}.db")
        return self("import", folder, *MAP, *self.options)

    def __call__(self, *arguments):
        return self.cli(*arguments, "--review", self.path)

    def work(self, how=applying.apply):
        with closing(Review(self.path)) as review:
            return how(review, self.warehouse)

    def run(self, folder="approved"):
        """Each row's status and live value after the import and the apply."""
        self.start(folder)
        self.work()
        return [(row["status"], row["live"]) for row in self("list", "--json").json]

    def tamper(self, text):
        self.warehouse.execute(f"ALTER TABLE prod.core.bins ALTER COLUMN label COMMENT '{text}'")


@pytest.fixture
def prod(review, cli, tmp_path):
    build.add(review, build.comment("label", FIRST, BINS))
    build.observe(review, build.table_state(BINS, "label", "depot"))
    cli("accept", "all")
    cli("export", "yaml")
    table = "CREATE TABLE bins (label VARCHAR, depot INTEGER)"
    return build.local_catalog(tmp_path / "prod.duckdb", table)


@pytest.fixture
def local(prod, cli):
    with LocalWarehouse(prod) as warehouse:
        yield Jobs(cli, warehouse, ("--local", prod))


@pytest.fixture
def workspace(prod, cli, monkeypatch):
    monkeypatch.setattr(shelves, "RETRY_SECONDS", (0,))
    with Loopback(prod) as server:
        server.export(monkeypatch)
        with server.connect() as warehouse:
            yield Jobs(cli, warehouse, (), server)


@pytest.fixture(params=["local", "workspace"])
def jobs(request):
    return request.getfixturevalue(request.param)


def change(review, cli, folder):
    build.edit(review, "id:1", SECOND)
    assert cli("export", "yaml", "-o", folder).status == 0


def test_a_removed_value_is_stale_until_it_is_approved_again(jobs, cli):
    assert jobs.run() == [("applied", FIRST)]
    jobs.tamper("")
    ran = jobs.start()
    assert (ran.status, "changed or removed since" in ran.err) == (1, True)
    assert jobs("plan", "--exit-code").status == 1
    assert (cli("reset", "all").status, cli("accept", "all").status) == (0, 0)
    cli("export", "yaml")
    assert jobs.run() == [("applied", FIRST)]


def test_a_revert_is_written_and_a_rollback_leaves_the_receipt_as_before(local, review, cli):
    local.run()
    change(review, cli, "later")
    assert local.run("later") == [("applied", SECOND)]
    assert local.run() == [("applied", FIRST)]
    assert local.work(applying.roll_back).counts == {"restored": 1}
    assert local.run() == [("applied", FIRST)]
    assert local.run("later") == [("applied", SECOND)]
    local.tamper(FIRST)
    assert local.run("later") == [("stale", FIRST)]
    local.tamper("Written in production.")
    assert local.run() == [("stale", "Written in production.")]


def test_an_approval_that_no_job_applied_does_not_replace_a_later_one(local, review, cli):
    change(review, cli, "later")
    local.run("later")
    assert local.run() == [("stale", SECOND)]


def test_an_import_that_reached_no_catalog_leaves_the_receipt_to_the_apply(local):
    local.run()
    local.tamper("")
    local.options = ()
    assert local.start().status == 0
    assert local.work().counts == {"stale": 1}


def test_only_an_apply_with_news_writes_it_and_it_holds_no_text(workspace):
    server = workspace.server
    workspace.start()
    ran = workspace("plan", "--exit-code")
    assert (ran.status, "keeps a receipt" in ran.err, server.writes) == (3, True, [])
    workspace.work()
    [(path, content)] = server.pipelines.files.items()
    assert path.startswith("/Shared/.lakevet/")
    assert len(content) == 23
    written = list(server.writes)
    assert workspace.run() == [("applied", FIRST)]
    assert server.writes == written


def test_a_review_with_no_rows_from_files_asks_for_none(workspace, review):
    build.add(review, build.comment("depot", "Where it stands.", "prod.core.bins"))
    workspace.cli("accept", "table:prod.*")
    assert applying.apply(review, workspace.warehouse, "table:prod.*").counts == {"applied": 1}
    assert not [each for each in workspace.server.requests if "/workspace/" in each.path]


def test_one_that_was_not_written_fails_the_job_and_the_next_job_makes_up(workspace):
    workspace.server.inject(Http(403), "workspace/import")
    workspace.start()
    run = workspace.work()
    assert (run.succeeded, run.counts) == (False, {"applied": 1})
    assert "The receipt was not updated" in run.sentence()
    workspace.run()
    workspace.tamper("")
    assert workspace.run() == [("stale", None)]


def test_a_row_that_failed_is_written_by_the_next_job(workspace):
    workspace.server.inject(Refuse("[PERMISSION_DENIED] It takes MODIFY."), "ALTER TABLE")
    assert workspace.run() == [("failed", None)]
    assert workspace.run() == [("applied", FIRST)]


@pytest.mark.parametrize("damage", [None, b"", b"Something else"])
def test_nothing_is_written_while_it_cannot_be_read(workspace, damage):
    server, files = workspace.server, workspace.server.pipelines.files
    workspace.run()
    workspace.tamper("")
    [(path, content)], written = files.items(), list(server.writes)
    server.pipelines.throttled = 100 * (damage is None)
    files[path] = content if damage is None else damage
    ran = workspace.start()
    assert (ran.status, "receipt was not read" in ran.err) == (1, True)
    assert ("Delete it to start afresh" in ran.err) == (damage is not None)
    assert (workspace.work().counts, server.writes) == ({"unread": 1}, written)
    server.pipelines.throttled, files[path] = 0, content
    assert workspace.work().counts == {"stale": 1}


def test_a_job_under_another_identity_heeds_it(workspace, monkeypatch):
    workspace.run()
    workspace.tamper("")
    monkeypatch.setattr("getpass.getuser", lambda: "another")
    workspace.server.warehouse.close()  # the next session signs in anew
    assert identity_of(workspace.warehouse) == "another"
    assert workspace.run() == [("stale", None)]


@pytest.mark.parametrize(("folder", "kept"), [("/Teams/data", ["/Teams/data"]), ("null", [])])
def test_the_settings_name_its_folder_or_ask_for_none(workspace, folder, kept):
    Path("lakevet.yaml").write_text(f"receipts: {folder}")
    workspace.start()
    assert workspace("apply", "--yes").status == 0
    assert [path.rpartition("/")[0] for path in workspace.server.pipelines.files] == kept


def test_a_full_one_forgets_what_has_left_the_files(local, review, cli, monkeypatch):
    monkeypatch.setattr(receipts, "MAX_BYTES", 40)
    local.run()
    build.add(review, build.comment("depot", "Where it stands.", BINS))
    cli("accept", "id:2")
    cli("export", "yaml", "id:2", "-o", "later")
    local.start("later")
    assert "is full, and forgot 1 old value" in local.work().sentence()
    local.warehouse.execute("ALTER TABLE prod.core.bins ALTER COLUMN depot COMMENT ''")
    assert local.run("later") == [("stale", None)]
