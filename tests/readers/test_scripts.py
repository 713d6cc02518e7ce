import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lakevet.core.errors import LakevetError
from lakevet.core.kinds.statements import requests_for, statements_for
from lakevet.core.model.live import ColumnState
from lakevet.core.model.write import Write
from support.build import foreign_key, pii, primary_key, sensitivity, table_state, tag
from support.inputs import TABLE, Read, write


def script(text, **options):
    return Read(write("a.sql", text), **options)


def test_the_pipelines_comments_are_raw():
    read = script(
        "-- ==== it's a banner ====\n"
        'COMMENT ON TABLE qa-east.core.bins IS "D:\\new\\";\n'
        'COMMENT ON COLUMN qa-east.core.bins.`a.b` IS "One;\n-- two\'s";\n'
        'ALTER TABLE qa-east.core.bins ALTER COLUMN `c` COMMENT "Say "hi"";\n'
        'COMMENT ON TABLE qa-east.core.bins IS "Use ALTER COLUMN `x` COMMENT here";\n'
    )
    assert read.values == [
        (None, "D:\\new\\"),
        ("a.b", "One;\n-- two's"),
        ("c", 'Say "hi"'),
        (None, "Use ALTER COLUMN `x` COMMENT here"),
    ]
    assert (read.problems, read.sources[0].generator) == ([], "dbxmetagen")


def test_other_scripts_follow_sqls_escapes():
    read = script(
        'COMMENT ON TABLE `yard`.`core`.`bins` IS "D:\\\\new";\n'
        f"/* COMMENT ON TABLE {TABLE} IS 'it\\'s'; */ comment on table {TABLE} is 'it\\'s';\n"
        f'COMMENT ON TABLE {TABLE} IS "Say \\"hi\\"; then go";\n'
        f'ALTER TABLE {TABLE} ALTER COLUMN `a` COMMENT "A", `b` COMMENT "B";\n'
        "/* the end */"
    )
    assert [row[3] for row in read.rows] == ["D:\\new", "it's", 'Say "hi"; then go', "A", "B"]


def test_tags_are_labelled_by_their_keys():
    read = script(
        f"SET TAG ON COLUMN {TABLE}.`a` data_classification = 'protected', "
        "data_subclassification = 'pii';\n"
        f"ALTER TABLE {TABLE} ALTER COLUMN `b` SET TAGS ('level' = 'None', 'class' = 'None');\n"
        f"ALTER TABLE {TABLE} SET TAGS ('domain' = 'yard', 'subdomain' = 'None', 'team' = 'x');\n"
        f"ALTER TABLE {TABLE} SET TAGS ('a' = '1', 'b' = '2', 'c' = '3');\n"
        f"ALTER TABLE {TABLE} ALTER COLUMN `c` SET TAGS ('fk_references' = 'yard.yard.p.id');\n",
        catalog_map={"yard": "prod"},
    )
    assert [(kind, value) for kind, _, _, value in read.rows] == [
        ("pii", sensitivity("pii")),
        ("pii", {"level": None, "class": None}),
        ("domain", {"domain": "yard"}),
        ("tag", {"team": "x"}),
        ("tag", {"a": "1", "b": "2", "c": "3"}),
        ("tag", {"fk_references": "prod.yard.p.id"}),
    ]


@pytest.mark.parametrize(
    "bad",
    [
        f"CREATE TABLE {TABLE} (a INT COMMENT 'no semicolon')",
        f"COMMENT ON TABLE {TABLE} IS 'Depot's bay';",
        f'COMMENT ON TABLE {TABLE} IS "never closed;',
        f"COMMENT ON TABLE {TABLE} IS 'no semicolon'",
        f"CREATE TABLE {TABLE} (a INT COMMENT 'Depot's bay');",
    ],
)
def test_a_bad_statement_costs_only_itself(bad):
    good = f"COMMENT ON TABLE {TABLE} IS 'a\nb';\nCOMMENT ON TABLE {TABLE} IS \"c\";\n"
    read = script(f"{good}{bad}\n{good}")
    assert (read.values, read.places) == ([(None, "a\nb"), (None, "c")] * 2, ["a.sql:4"])


def test_a_placeholder_catalog_needs_a_map():
    text = 'COMMENT ON TABLE ${env}.core.bins IS "Bins.";'
    with pytest.raises(LakevetError, match="--map-catalog"):
        script(text)
    assert script(text, catalog_map={"${env}": "yard"}).rows == [("comment", TABLE, None, "Bins.")]


@pytest.mark.parametrize("table_type", ["MANAGED", "VIEW", "FOREIGN"])
def test_our_own_statements_give_the_same_values(table_type):
    tagged = [ColumnState(name, "string", tags=sensitivity("pii") | {"old": "1"}) for name in "abc"]
    state = table_state(TABLE, "id", *tagged, type=table_type)
    wanted = [pii("a", None), pii("id", "phi"), tag("b", {"team": "it's", "old": None})]
    wanted += [tag("c", {"old": "2"}), primary_key("id", "a"), foreign_key("b", TABLE)]
    steps = [step for each in wanted for step in requests_for(each, lambda _: state)]
    read = script("-- plan\n" + "".join(f"{step};\n" for step in steps))
    assert (read.suggestions, read.problems) == (wanted, [])


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("\"'`\\;\n\r -/*${é"), min_size=1, max_size=3), st.sampled_from([1, 400]))
def test_any_text_that_we_render_is_read_back(texts, repeats):
    comments = {f"c`{number}": text * repeats for number, text in enumerate(texts)}
    state = table_state(TABLE, *comments)
    writes = [Write(0, "comment", column, None, None, text) for column, text in comments.items()]
    read = script(f"{statements_for(state, writes)[0].request};\n" * 2, encoding="utf-8")
    assert read.values == list(comments.items()) * 2
