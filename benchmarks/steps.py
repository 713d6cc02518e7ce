"""Every command, screen and API call, each with the state that it starts from."""

from collections.abc import Callable
from dataclasses import dataclass

from mixed import ADDRESS, FIRST, VIEW, Shape

Job = Callable[[Shape, Shape], float]
"""How many times the work a step has at a shape as at its tenth."""


def by_row(shape: Shape, tenth: Shape) -> float:
    return shape.targets / tenth.targets


def one_table(shape: Shape, tenth: Shape) -> float:
    return shape.columns / tenth.columns


def constant(shape: Shape, tenth: Shape) -> float:
    return 1


@dataclass(frozen=True)
class Step:
    name: str
    does: str
    """A command line, Python on `review` and `tables`, or the keys that open a screen."""
    state: str = "imported"
    job: Job = by_row
    before: tuple[str, ...] = ()
    """Command lines that are not timed."""
    server: str | None = None
    """`model` or `workspace`."""
    exits: tuple[int, ...] = (0,)
    leaves: str | None = None
    """The state that other steps take from this one."""
    sort: str = "command"
    prepare: str = ""
    """Python or keys that are not timed."""
    shows: str = ""
    """The screen's class."""
    action: str = ""
    """The keys of its main action, which is timed apart."""


def command(line: str, state: str = "imported", job: Job = by_row, name: str = "", **more) -> Step:  # noqa: ANN003
    words = line.split()
    usual = " ".join(words[: 2 if words[0] in ("suggest", "export", "pipeline") else 1])
    return Step(name or usual, line, state, job, **more)


def call(name: str, code: str, state: str = "imported", job: Job = by_row, **more) -> Step:  # noqa: ANN003
    return Step(f"api {name}", code, state, job, sort="api", **more)


def screen(name: str, shows: str, keys: str, action: str, state: str = "imported", **more) -> Step:  # noqa: ANN003
    return Step(f"screen {name}", keys, state, sort="screen", shows=shows, action=action, **more)


ALL = "'mart.*.*'"
FEW = "'mart.s0.customers_*'"
"""Within what one Genie space can hold."""
SOURCES = "comments.tsv pii.tsv keys.sql"
LOCAL = "--local mart.duckdb"
ACCEPT = "accept all --allow overwrites,not-null"
COUNT = "'SELECT count(*) AS n FROM {full_table_name}'"
WORDS = "'The number by which the ledger knows this customer.'"
POLICY = "--config policy.yaml"
CHECKED = (0, 1)
"""A check may rightly not pass, and a format or a mask not fit everything."""

_MODEL = {"server": "model"}
_WORKSPACE = {"server": "workspace", "state": "bare"}
_ONBOARD = "onboarding.json --env dev"
_DEPLOY = (f"import {_ONBOARD}", "accept all", "apply --yes")
_DEPLOYED = _WORKSPACE | {"before": _DEPLOY}
_RUNNING = _DEPLOYED | {"before": (*_DEPLOY, "pipeline start nightly --yes")}
_ASSETS = (f"suggest genie {FEW}", f"suggest dashboards {FEW}", "accept all")
_DRIFT = (f"sql {FIRST} \"COMMENT ON TABLE {{full_table_name}} IS 'Changed.'\" --write --yes",)
_DRIFTED = {"state": "applied", "before": (*_DRIFT, "refresh")}
_AWAITING = {"before": (f"accept kind:comment {POLICY}",)}
_STARS = "CREATE FUNCTION mart.gold.stars(value STRING) RETURNS STRING RETURN value"
_MASKS = (f"sql {FIRST} '{_STARS} -- {{full_table_name}}' --write --yes",)
_CASES = f"suggest usecases {ALL} --cases 1"
_FORMATS = """sql dbxmetagen guidebook audit graph dbt umf odcs create jsonschema pyspark
expectations ingest lakeflow dbt-project sdp-meta all yaml""".split()  # noqa: SIM905

COMMANDS = [
    command(f"import {SOURCES} {LOCAL}", "bare", leaves="imported"),
    command(ACCEPT, leaves="accepted"),
    command("apply --yes", "accepted", leaves="applied"),
    command("rollback last --yes", "applied"),
    command("--help", "bare", constant),
    command("demo", "bare", constant, sort="terminal", shows="decided"),
    command("review", job=constant, sort="terminal", shows="decided"),
    command(f"import {SOURCES}", name="import again"),
    command("import out.xlsx", name="import xlsx", before=("export xlsx -o out.xlsx",)),
    command(
        f"import approved --review job.db {LOCAL}",
        "accepted",
        name="import yaml",
        before=("export yaml",),
    ),
    command("refresh"),
    command("list"),
    command("list --json", name="list --json"),
    command("status"),
    command("inbox"),
    command("pin all"),
    command("unpin all", before=("pin all",)),
    command("put-right is:drifted", **_DRIFTED),
    command("reject all"),
    command("reset all", "accepted"),
    command(f"edit 2 {WORDS}", job=one_table),
    command(f"describe {FIRST} --print", job=one_table),
    command("replace 'finance team' 'treasury' --yes"),
    command("rules"),
    command("undo", "accepted"),
    command("redo", "accepted", before=("undo",)),
    command("assign all olga"),
    command("note all 'Is this still so?' --question"),
    command(f"approve is:awaiting {POLICY} --reason Agreed", **_AWAITING),
    command("check", exits=CHECKED),
    command("check --with-model", name="check --with-model", exits=CHECKED, **_MODEL),
    command("doctor", "accepted"),
    command("plan", "accepted"),
    command("plan --markdown", "accepted", name="plan --markdown"),
    command("runs 1", "applied"),
    command("log", "applied"),
    command("log --run 1", "applied", name="log --run"),
    command("drift", "applied"),
    command("eval truth.json"),
    command(f"coverage {ALL}", "applied"),
    command(f"lineage {FIRST}", job=one_table),
    command(f"sql {ALL} {COUNT}"),
    command(f"tag {ALL} tier=gold --column id"),
    command(f"search {ALL} {ADDRESS}"),
    command(f"erase {ALL} {ADDRESS} --class email --yes", exits=CHECKED),
    command(f"quality {ALL}", "applied"),
    command(f"housekeeping {ALL}"),
    *(command(f"suggest {what} {ALL}") for what in ("pii", "keys", "entities")),
    command(f"suggest inherited {ALL}", "accepted"),
    command(f"suggest masks {ALL}", "accepted", before=_MASKS, exits=CHECKED),
    command(f"suggest metrics {ALL}", "applied"),
    command(f"suggest genie {FEW}", "applied"),
    command(f"suggest dashboards {FEW}", "applied"),
    command(f"suggest comments {ALL}", **_MODEL),
    command(f"suggest domains {ALL}", **_MODEL),
    command(_CASES, **_MODEL),
    command("export xlsx"),
    command("export tsv"),
    *(command(f"export {name}", "accepted", exits=CHECKED) for name in _FORMATS),
    # An overrides file holds at most 9,999 rows.
    command(f"export overrides 'kind:comment table:{FIRST}'", "accepted", one_table, exits=CHECKED),
    command("export usecases", before=(_CASES, "accept kind:usecase"), **_MODEL),
    command("warehouses", job=constant, **_WORKSPACE),
    command(f"import {SOURCES}", name="import in a workspace", **_WORKSPACE),
    command(f"coverage {ALL}", name="coverage in a workspace", **_WORKSPACE),
    command("apply --yes", name="apply genie", before=_ASSETS, **_WORKSPACE),
    command(f"pipeline validate {_ONBOARD}", "bare"),
    command(f"pipeline preview {_ONBOARD}", "bare"),
    command("apply --yes", name="apply pipeline", before=_DEPLOY[:2], **_WORKSPACE),
    command("pipeline list", **_DEPLOYED),
    command("pipeline start nightly --yes", **_DEPLOYED),
    command("pipeline stop nightly --yes", **_RUNNING),
    command("pipeline events nightly", **_RUNNING),
    command("pipeline drift nightly", **_DEPLOYED),
]


def _editor(kind: str, shows: str, action: str = "<enter>", **more) -> Step:  # noqa: ANN003
    return screen(f"edit {kind}", shows, "e", action, prepare=f"/kind:{kind}<enter>", **more)


_EMAIL = "/column:email kind:comment<enter>"
SCREENS = [
    screen("review", "HomeScreen", "", "jajaja", job=one_table),
    screen("filter", "Prompt", "/", "finance<enter>"),
    screen("sort", "Menu", "o", "j<enter>"),
    screen("palette", "Finder", ":", "status<enter>"),
    screen("help", "Page", "?", "J", job=constant),
    screen("rules", "Question", ":rules<enter>", "y"),
    screen("accept all", "BulkDialog", "A", "y"),
    # One table alone has no group to open, until a column has a second comment.
    screen("groups", "GroupScreen", "b", "jj<enter>", before=("import fixable.sql",)),
    screen("spot check", "SampleScreen", "s<enter>", "aaa"),
    screen("inbox", "InboxScreen", "i", "<enter>"),
    screen("describe", "DescribeScreen", "d", "Kept by the ledger.<enter>", job=one_table),
    screen("catalog", "CatalogScreen", "B", "/contacts<enter>"),
    screen("graph", "GraphScreen", "#", "<enter>", "applied", prepare="B"),
    screen("coverage", "CoverageScreen", "V", "o"),
    screen("preview", "PreviewScreen", "P", "]]v", job=one_table),
    screen("results", "Results", ":search<enter>ana<enter>", "]", job=one_table),
    screen("lineage", "LineageScreen", "<", "L", job=one_table, prepare=_EMAIL),
    screen("plan", "PlanScreen", "p", "C", "accepted"),
    screen("run", "RunScreen", "<enter>", "G", "applied", prepare="H"),
    screen("history", "HistoryScreen", "H", "tG", "applied"),
    screen("rollback", "RollbackScreen", "R<enter>", "G", "applied", prepare="H"),
    screen("pipelines", "PipelinesScreen", "|", "<enter>", **_RUNNING),
    screen("columns", "ColumnsDialog", "no key", "<tab>", job=constant),
    _editor("comment", "CommentEditor", " More.<enter>", job=one_table),
    _editor("pii", "SensitivityEditor", job=one_table),
    _editor("domain", "DomainEditor", job=one_table),
    _editor("tag", "TagEditor", job=one_table),
    _editor("pk", "PrimaryKeyEditor", job=one_table),
    _editor("fk", "ForeignKeyEditor"),
    _editor("entity", "EntityEditor", job=one_table, before=(f"suggest entities {FIRST}",)),
]

_ERASE = f"'{ADDRESS}', class_='email'"
_FIXABLE = "review.import_sources('fixable.sql'); row = review.rows('source:fixable*')['id'][0]"
CALLS = [
    call("open_review", "open_review('lakevet.db').close()", job=constant),
    call("close", "review.close()", job=constant),
    call("import_sources", f"review.import_sources(*{SOURCES.split()})", "bare"),
    call("refresh", "review.refresh()"),
    call("rows", "review.rows()"),
    call("accept", "review.accept('all')"),
    call("reject", "review.reject('all')"),
    call("reset", "review.reset('all')", "accepted"),
    call("edit", f"review.edit(2, {WORDS})", job=one_table),
    call("fix", "review.fix(int(row))", job=one_table, prepare=_FIXABLE),
    call(
        "describe",
        f"review.describe('{FIRST}', {{'id': {WORDS}}}, allow='conflict')",
        job=one_table,
    ),
    call(
        "approve",
        "review.approve('is:awaiting', reason='Agreed')",
        prepare="review = open_review('lakevet.db', config='policy.yaml')",
        **_AWAITING,
    ),
    call("assign", "review.assign('all', 'olga')"),
    call("note", "review.note('all', 'Is this still so?')"),
    call("owners", "review.owners()", before=("assign all olga",)),
    call("inbox", "review.inbox()"),
    call("pin", "review.pin('all')"),
    call("unpin", "review.unpin('all')", before=("pin all",)),
    call("put_right", "review.put_right('is:drifted')", **_DRIFTED),
    call("undo", "review.undo()", "accepted"),
    call("redo", "review.redo()", "accepted", before=("undo",)),
    call("check", "review.check()"),
    call("eval", "review.eval('truth.json')"),
    call("plan", "review.plan()", "accepted"),
    call("apply", "review.apply(plan)", "accepted", prepare="plan = review.plan()"),
    call("rollback", "review.rollback()", "applied"),
    call("suggest", f"review.suggest('pii', {ALL})"),
    call("lineage", f"review.lineage('{VIEW}')", job=one_table),
    call("export", "review.export('tsv')"),
    call("drift", "review.drift()", "applied"),
    call("validate_pipeline", "review.validate_pipeline('onboarding.json')"),
    call("preview_pipeline", "review.preview_pipeline('onboarding.json')"),
    call("pipelines", "review.pipelines()", **_DEPLOYED),
    call("pipeline_events", "review.pipeline_events('nightly')", **_RUNNING),
    call("pipeline_tables", "review.pipeline_tables('nightly')", **_DEPLOYED),
    call("start_pipeline", "review.start_pipeline('nightly', confirm=True)", **_DEPLOYED),
    call("stop_pipeline", "review.stop_pipeline('nightly')", **_RUNNING),
    call("tables", f"review.tables({ALL}, having_columns='email').names()"),
    call("Tables.names", "tables.names()"),
    call("Tables.explain", f"tables.explain({COUNT})"),
    call("Tables.sql", f"tables.sql({COUNT})"),
    call("Tables.map", "tables.map(lambda table: table.state)"),
    call("Table.sql", f"tables.map(lambda table: table.sql({COUNT}))"),
    call("Tables.search", f"tables.search('{ADDRESS}')"),
    call("Tables.search_rows", f"tables.search_rows('{ADDRESS}')"),
    call("Tables.count_erasure", f"tables.count_erasure({_ERASE})"),
    call("Tables.erase", f"tables.erase({_ERASE})"),
    call("Tables.quality", "tables.quality()", "applied"),
    call("Tables.housekeeping", "tables.housekeeping()"),
    call("Tables.tag", "tables.tag('tier', 'gold', column='id')"),
    call("Tables.coverage", "tables.coverage()", "applied"),
]

STEPS = [*COMMANDS, *SCREENS, *CALLS]
