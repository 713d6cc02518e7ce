import hashlib
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lakevet.core.errors import LakevetError
from lakevet.core.settings import TagSettings
from support.build import sensitivity
from support.inputs import TABLE, Read, comment_row, domain_row, pi_row, write

AWKWARD = [
    *("Depot's bay", 'The "gold" tier', "Orders; refunds", "D:\\new\\", "${env:HOME}", "100%(x)s"),
    *("two\nlines", "N/A", "None", " padded ", 'a"; DROP TABLE x; --', "Use ALTER COLUMN `x` here"),
]


def without(row, *columns):
    return {key: value for key, value in row.items() if key not in columns}


@pytest.mark.parametrize("name", ["run.tsv", "run.csv", "run.xlsx"])
@pytest.mark.parametrize("column", [None, "code"])
def test_comments_arrive_as_typed(name, column):
    read = Read(write(name, [comment_row(column, text) for text in AWKWARD]))
    assert read.rows == [("comment", TABLE, column, text) for text in AWKWARD]
    assert {(each.ddl_value, each.created_at) for each in read.suggestions} == {
        (None, "2026-05-01T09:00:00.123000")
    }


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.text("\"'`\\;,\t\n -é()ab", min_size=1).filter(str.strip), st.sampled_from(["tsv", "csv"])
)
def test_any_comment_survives_and_agrees_with_its_ddl(text, suffix):
    rows = [comment_row("a", text), comment_row("b", "Next.")]
    read = Read(write(f"run.{suffix}", rows), encoding="utf-8")
    assert read.values == [("a", text), ("b", "Next.")]
    assert read.suggestions[0].ddl_value is None


def test_unusual_names_are_kept():
    columns = ["net mass", "a.b", "select", "None", "NA", "null", "back`tick", "BinID"]
    rows = [comment_row(column, "Text.", "qa-east.core.Bins") for column in columns]
    assert Read(write("run.tsv", rows)).rows == [
        ("comment", "qa-east.core.bins", column, "Text.") for column in columns
    ]


def test_the_source_is_named_hashed_and_measured():
    [source] = Read(write("runs/a.tsv", [comment_row("a", "Text.")])).sources
    assert (source.name, source.generator, source.fraction()) == ("a.tsv", "dbxmetagen", 1.0)
    assert source.sha256() == hashlib.sha256(Path("runs/a.tsv").read_bytes()).hexdigest()


def test_a_text_file_loads_no_heavy_library():
    write("run.tsv", [comment_row("a", 'The "gold" tier'), comment_row(None, "Bins.")])
    code = (
        "import sys; from lakevet.core.imports.readers import options, sources\n"
        "_, _ = next(sources.open_sources('run.tsv', options.ReadOptions())).items\n"
        "print({'sqlglot', 'yaml', 'chardet', 'python_calamine', 'dateutil'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("rows", "values"),
    [
        ([comment_row(None, "Bins."), comment_row("a", "A.")], ["column_content"]),
        ([pi_row(None, "protected", "pii"), pi_row("a", "None", "None")], ["type"]),
        ([pi_row("a", "pi", "phi")], ["type", "classification"]),
        ([domain_row("yard", "storage")], ["domain", "subdomain"]),
        ([domain_row("yard", "storage")], ["column_content", "reasoning", "ddl"]),
    ],
)
def test_only_the_target_and_the_value_are_needed(rows, values):
    cut = [{key: row[key] for key in [*values, "column_name", "table"]} for row in rows]
    assert Read(write("cut.tsv", cut)).rows == Read(write("whole.tsv", rows)).rows


def test_data_types_are_not_taken_for_sensitivity_types():
    read = Read(write("types.csv", "table,column,type\nyard.core.bins,a,string\n"))
    assert (read.suggestions, read.places) == ([], ["types.csv:2"])


@pytest.mark.parametrize(
    ("prefer", "value", "ddl_value"),
    [(None, "Edited.", "Original."), ("value", "Edited.", None), ("ddl", "Original.", None)],
)
def test_an_edit_to_one_column_is_a_mismatch(prefer, value, ddl_value):
    rows = [comment_row("a", "Original.") | {"column_content": "Edited."}]
    [found] = Read(write("run.tsv", rows), prefer=prefer).suggestions
    assert (found.value, found.ddl_value) == (value, ddl_value)


@pytest.mark.parametrize(
    ("text", "ddl", "ddl_value"),
    [
        ("a\nb", 'COMMENT ON COLUMN yard.core.bins.`a` IS "a b";', None),
        ("D:\\new", 'ALTER TABLE yard.core.bins ALTER COLUMN `a` COMMENT "D:\\new";', None),
        ("D:\\new", 'COMMENT ON COLUMN `yard`.`core`.`bins`.`a` IS "D:\\\\new";', None),
        ("Old", "comment on column yard.core.bins.a is 'New'", "New"),
        ("Old", 'COMMENT ON COLUMN yard.core.bins.`a` IS "A "new" one";', 'A "new" one'),
        ("Old", "DROP TABLE yard.core.bins;", None),
    ],
)
def test_other_forms_of_ddl_are_compared(text, ddl, ddl_value):
    read = Read(write("run.tsv", [comment_row("a", text) | {"ddl": ddl}]))
    assert [(each.value, each.ddl_value) for each in read.suggestions] == [(text, ddl_value)]
    assert bool(read.remarks) == ddl.startswith("DROP")


def test_a_ddl_about_another_column_is_reported():
    read = Read(write("run.tsv", [comment_row("a", "Text.") | {"column_name": "b"}]))
    assert (read.suggestions, read.places) == ([], ["run.tsv:2"])


def test_sensitivity():
    rows = [
        pi_row("a", "protected", "pci"),
        pi_row("b", "None", "None"),
        pi_row(None, "protected", "None"),
        pi_row("c", "secret", "hr"),
        pi_row("d", "protected", "pii", keys=("level", "class")),
    ]
    read = Read(write("run.tsv", rows))
    assert read.values == [
        ("a", sensitivity("pci")),
        ("b", sensitivity(None)),
        (None, sensitivity(None)),
        ("c", {"data_classification": "secret", "data_subclassification": "hr"}),
        ("d", {"level": "protected", "class": "pii"}),
    ]
    assert {(each.confidence, each.ddl_value) for each in read.suggestions} == {(0.95, None)}


def test_an_edited_type_is_a_mismatch():
    [found] = Read(write("a.tsv", [pi_row("a", "protected", "pii") | {"type": "phi"}])).suggestions
    assert (found.value, found.ddl_value) == (sensitivity("phi"), sensitivity("pii"))


def test_settings_give_the_keys_and_can_ask_for_none_tags():
    tags = TagSettings(classification="level", type="class", write_none=True)
    read = Read(write("run.tsv", [without(pi_row("a", "None", "None"), "ddl")]), tags=tags)
    assert read.values == [("a", {"level": "None", "class": "None"})]


def test_domains():
    rows = [domain_row("yard", "storage"), domain_row("yard", "None"), domain_row("yard", "")]
    rows += [domain_row("unknown", "None", 0), domain_row("children's", "")]
    read = Read(write("run.tsv", rows))
    assert [value for _, value in read.values] == [
        {"domain": "yard", "subdomain": "storage"},
        {"domain": "yard"},
        {"domain": "yard"},
        {"domain": "children's"},
    ]
    assert read.skipped == ["failed model call"]
    assert {(each.kind, each.evidence, each.ddl_value) for each in read.suggestions} == {
        ("domain", "It holds bins.", None)
    }


@pytest.mark.parametrize("other", ["live", "{env}", "${env}_x"])
def test_ddl_meant_for_another_catalog_needs_a_map(other):
    write("run.tsv", [comment_row("a", "Text.", f"{other}.core.bins") | {"table": TABLE}])
    with pytest.raises(LakevetError) as refusal:
        Read("run.tsv")
    assert all(part in str(refusal.value) for part in (TABLE, f"{other}.core", "--map-catalog"))
    for old, new in [("yard", "yard"), ("yard", "prod"), (other, "prod")]:
        assert Read("run.tsv", catalog_map={old: new}).rows[0][1] == f"{new}.core.bins"


def test_a_map_changes_the_exact_catalog_and_no_text():
    rows = [comment_row("a", "From dev.core.bins.", f"{name}.dev.t") for name in ("dev", "dev_v2")]
    assert Read(write("run.tsv", rows), catalog_map={"DEV": "prod"}).rows == [
        ("comment", f"{name}.dev.t", "a", "From dev.core.bins.") for name in ("prod", "dev_v2")
    ]


def test_the_newest_row_of_a_log_counts():
    def logged(mode, day, row):
        return row | {"metadata_type": mode, "_created_at": f"2026-05-{day}T09:00:00Z"}

    rows = [
        logged("comment", "03", comment_row("a", "Newest.")),
        logged("comment", "01", comment_row("A", "Oldest.")),
        logged("pi", "01", pi_row("a", "protected", "pii")),
        logged("pi", "02", pi_row("a", "protected", "phi")),
        logged("domain", "01", domain_row("yard", "")),
    ]
    read = Read(write("log.csv", rows))
    assert read.values == [("a", "Newest."), ("a", sensitivity("phi")), (None, {"domain": "yard"})]
    assert len(read.skipped) == 2
