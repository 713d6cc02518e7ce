import html
import json
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from lakevet import api
from lakevet.core.warehouse.base import Overdue
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import local_catalog
from support.model_server import ModelServer, Status

BINS = "yard.core.bins"
GOOD = f"SELECT depot_id, count(*) AS n FROM {BINS} GROUP BY depot_id"
YARD = """
CREATE TABLE bins AS SELECT n AS id, n % 3 AS depot_id, 'Quillfeather' AS keeper
    FROM range(300) t (n);
CREATE TABLE depots AS SELECT n AS depot_id, NULL::INT AS size FROM range(3) t (n);
CREATE TABLE tmp_bins AS FROM bins; COMMENT ON TABLE bins IS 'Filled nightly from Okonkwo.'
"""
SCORE = {"summary": "It saves trips.", "priority": 80, "value_low": 1000, "value_high": 5000}
SCORE |= {"phase": "quick_win", "beneficiary": "Planners", "sponsor": "Head of yard"}


def idea(title, *sql, **more):
    said = {"title": title, "problem": "Bins fill.", "solution": "Count them.", "technique": "Sums"}
    return said | {"tables": ["bins"], "columns": ["bins.id"], "sql": list(sql) or [GOOD]} | more


class Model:
    """Answers each step. An idea's `sql` has its attempts, of which the last is repeated."""

    def __init__(self, server):
        self.server, self.ideas, self.failing, self.steps = server, [], {}, []
        server.default = self.reply

    def reply(self, request):
        facts = request.facts
        marks = {"related_tables": "ideas", "taxonomy": "domain", "compare_with": "same"}
        marks |= {"use_case": "sql", "use_cases": "score"}
        self.steps.append(step := next(step for key, step in marks.items() if key in facts))
        if step in self.failing:
            return self.failing[step]
        if step == "ideas":
            return [self.ideas[int(name[5:]) - 1] | {"name": name} for name in request.names]
        by_title = {each["title"]: each for each in self.ideas}
        if step == "sql":
            attempts = by_title[facts["use_case"]["title"]]["sql"]
            return [
                {"name": request.names[0], "sql": attempts.pop(0) if attempts[1:] else attempts[0]}
            ]
        usual = SCORE | {"domain": "Supply Chain", "same_as": ""}
        return [
            usual | by_title[case["title"]] | {"name": name}
            for name, case in facts["use_cases"].items()
        ]


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    return local_catalog(tmp_path_factory.mktemp("cases") / "yard.duckdb", YARD)


@pytest.fixture(autouse=True)
def yard(pristine, tmp_path, monkeypatch):
    (path := tmp_path / "yard.duckdb").write_bytes(pristine.read_bytes())
    monkeypatch.setenv("LAKEVET_LOCAL", str(path))


@pytest.fixture
def model(monkeypatch):
    with ModelServer() as server:
        server.export(monkeypatch)
        yield Model(server)


@pytest.fixture
def suggest(cli, model):
    def run(*ideas, more=()):
        model.ideas, model.steps = list(ideas) or model.ideas, []
        return cli("suggest", "usecases", "yard.core.*bins", "--cases", len(model.ideas), *more)

    return run


@pytest.fixture
def sent(monkeypatch):
    statements = []
    for name in ("query", "query_within", "execute"):
        method = getattr(LocalWarehouse, name)

        def spy(self, *arguments, original=method):
            statements.extend(each for each in arguments if isinstance(each, str))
            return original(self, *arguments)

        monkeypatch.setattr(LocalWarehouse, name, spy)
    return statements


def listed(cli):
    return {row["name"]: row for row in cli("list", "kind:usecase", "--json").json}


def test_from_a_context_to_a_report_and_never_to_the_catalog(cli, suggest, model, sent):
    Path("lakevet.yaml").write_text("model: {context: [{about: A timber yard.}]}")
    twin = idea("Tally", priority=10, same_as="count_bins")
    ran = suggest(twin, idea("Count bins"), idea("count  bins!"), more=["--language", "Irish"])
    assert (ran.status, "Removed 2 duplicates" in ran.out) == (0, True)
    assert f"comments of {BINS}" in ran.out
    [row] = listed(cli).values()
    assert (row["object"], row["table"], row["flags"]) == ("use_case", None, [])
    assert row["claims"][0]["found"] == "Its SQL ran, and gave 3 rows."
    value, [quality] = row["value"], cli("quality", BINS, "--json").json
    assert (value["domain"], value["quality"]) == ("supply_chain", {BINS: quality["score"]})
    assert value["model_estimates"] == SCORE | {"by": "scribe"}
    assert all(text in model.server.sent for text in ("A timber yard.", "Write in Irish"))
    assert not any(text in model.server.sent for text in ("tmp_bins", "Quillfeather", "Okonkwo"))
    assert {sql for sql in sent if GOOD in sql} == {f"{GOOD} LIMIT 0", f"{GOOD} LIMIT 100"}

    assert (suggest(more=["--language", "Irish"]).status, model.steps) == (0, [])
    assert cli("export", "usecases").status == 2
    assert cli("accept", "all").status == cli("apply", "--yes").status == 0
    assert listed(cli)["count_bins"]["status"] == "accepted"
    assert cli("export", "usecases").status == 0
    page = Path("use_cases/report.html").read_text()
    for heading in ("Summary", "Roadmap", "Stakeholders"):
        assert f'{heading} <span class="guess">a model\'s estimates' in page
    cells = json.loads(Path("use_cases/notebooks/count_bins.ipynb").read_text())["cells"]
    assert cells[1]["source"] == f"%sql\n{GOOD} LIMIT 1000"


def test_what_is_not_there_or_does_not_run_is_contradicted(cli, suggest, model, sent):
    suggest(
        idea("Mended", f"SELECT weight FROM {BINS}", "```sql\nSELECT id FROM bins;\n```"),
        idea("Table", tables=["bins", "lorries"]),
        idea("Column", columns=["bins.weight"]),
        idea("Broken", f"SELECT weight FROM {BINS}"),
        idea("Writes", f"DELETE FROM {BINS}"),
        idea("Twice", f"SELECT id FROM {BINS}; DROP TABLE {BINS}"),
        idea("Strays", "SELECT * FROM yard.core.tmp_bins"),
        idea("Empty", "SELECT 1"),
        idea("Quotes", f"SELECT CAST(keeper AS INT) FROM {BINS}"),
    )
    rows = listed(cli)
    assert {name for name, row in rows.items() if "contradicted" not in row["flags"]} == {"mended"}
    assert (len(rows), model.steps.count("sql")) == (9, 2 + 6 * 3)
    assert "quality" not in rows["table"]["value"]
    errors = [request.facts.get("error", "") for request in model.server.requests]
    assert any("weight" in each for each in errors) and any("some row" in each for each in errors)
    assert "quillfeather" not in (model.server.sent + json.dumps(rows)).lower()
    assert not [sql for sql in sent if "DELETE" in sql or "DROP" in sql or "tmp_bins LIM" in sql]
    cli("accept", "all")
    assert [row["name"] for row in cli("list", "status:accepted", "--json").json] == ["mended"]
    checked = cli("check", "--json")
    assert (checked.status, sum(each["passed"] for each in checked.json)) == (1, 1)


def test_an_edit_is_tested_again(cli, suggest):
    suggest(idea("Broken", f"SELECT weight FROM {BINS}"))
    row = listed(cli)["broken"]
    for change, flags in [({"title": "Fine"}, ["contradicted"]), ({"sql": GOOD}, [])]:
        edited = cli("edit", row["id"], json.dumps(row["value"] | change))
        assert edited.status == len(flags)
        assert listed(cli)["broken"]["flags"] == flags


@pytest.mark.parametrize("step", ["ideas", "domain", "score", "same", "sql"])
def test_a_failed_step_is_reported_and_a_rerun_goes_on_from_it(cli, suggest, model, step):
    model.failing = {step: Status(401) if step == "same" else "I would rather not."}
    ran = suggest(idea("One"), idea("Two"))
    assert (ran.status, listed(cli)) == (1, {})
    assert "No answer" in ran.err or "Stopped early" in ran.err
    done, model.failing = set(model.steps) - {step}, {}
    assert (suggest().status, set(listed(cli))) == (0, {"one", "two"})
    assert step in model.steps and not done & set(model.steps)


@pytest.mark.parametrize("wrong", [{"priority": 101}, {"value_low": 9000}, {"phase": "soon"}])
def test_an_impossible_estimate_is_no_score(cli, suggest, wrong):
    ran = suggest(idea("Odd", **wrong), idea("Even"))
    assert (ran.status, list(listed(cli)), "the score (odd)" in ran.err) == (1, ["even"], True)


def test_a_rejected_one_stays_away_and_a_dry_run_asks_nothing(cli, suggest, model):
    assert "answer_for" in suggest(idea("One"), more=["--dry-run"]).out
    assert (model.steps, Path("lakevet.db").exists()) == ([], False)
    with api.open_review() as review:
        assert review.suggest("usecases", BINS, cases=1).added == 1
    cli("reject", "all")
    suggest(more=["--force"])
    assert [row["status"] for row in cli("list", "all", "--json").json] == ["rejected"]


def test_forges_json_is_checked_measured_and_exported_as_text(cli):
    text = "<script>x</script> [a](b) *b* $x$ `c` # d & http://e.example \\(f\\)"
    scores = {"scores": {"priority": 0.5, "feasibility": 0.99}, "userScores": {"priority": None}}
    case = {"name": text, "statement": text, "sponsor": text, "domain": text, **scores}
    cases = [
        case | {"tablesInvolved": ["`Old`.core.Depots"]},
        {"name": "Ghost", "tablesInvolved": [BINS, "yard.core.lorries"]},
        {"name": "Ghost", "tablesInvolved": [BINS], "sqlCode": "%sh echo hello"},
        {"name": "Loud", "scores": {"priority": 7}},
    ]
    Path("forge.json").write_text(json.dumps({"useCases": cases}))
    ran = cli("import", "forge.json", "--map-catalog", "old=yard")
    assert (ran.status, "use case 4" in ran.err) == (1, True)
    assert "contradicted" in listed(cli)["ghost"]["flags"]
    assert [each["passed"] for each in cli("check", "--json").json].count(True) == 1
    cli("accept", "all", "--allow", "contradicted")
    [quality] = cli("quality", "yard.core.depots", "--json").json
    assert "Marked as contradicted" in cli("export", "usecases").err
    page = Path("use_cases/report.html").read_text()
    assert "<script" not in page and text in html.unescape(page)
    assert f"<td>{quality['score']:g}, its tables" in page and "<td>25.0</td>" in page
    books = [json.loads(path.read_text()) for path in Path("use_cases/notebooks").iterdir()]
    cells = [cell for book in books for cell in book["cells"]]
    assert (len(books), {cell["cell_type"] for cell in cells}) == (3, {"markdown"})
    shown = "".join(MarkdownIt().render(cell["source"]) for cell in cells)
    assert f"<h1>{html.escape(text)}</h1>" in shown


def test_check_does_not_wait_for_ever(cli, suggest, monkeypatch):
    def slow(self, seconds, sql):
        if sql.endswith("LIMIT 100"):
            raise Overdue(f"It took over {seconds} s.")
        return self.query(sql)

    suggest(idea("Slow"))
    monkeypatch.setattr(LocalWarehouse, "query_within", slow)
    assert cli("check").status == 1
    assert listed(cli)["slow"]["claims"][0]["found"] == "Its SQL did not finish in time."
