import pytest

from lakevet.core.errors import LakevetError
from support.build import sensitivity
from support.inputs import TABLE, Read, write

DEPOT = {"columns": ["depot_id"], "ref_table": "yard.core.depots", "ref_columns": ["id"]}
OVERRIDES = "catalog,schema,table,column,comment,classification,type,domain,subdomain\n"


@pytest.mark.parametrize("name", ["export.tsv", "export.xlsx"])
def test_a_web_app_row_holds_several_kinds(name):
    rows = [
        {"level": "table", "table_name": TABLE, "column_name": "", "comment": "Bins."}
        | {"domain": "yard", "subdomain": "", "has_pii": True},
        {"level": "column", "table_name": TABLE, "column_name": "None", "comment": "null"}
        | {"classification": "protected", "classification_type": "pii"},
        {"level": "column", "table_name": TABLE, "column_name": "b", "has_pii": True},
    ]
    assert Read(write(name, rows)).rows == [
        ("comment", TABLE, None, "Bins."),
        ("domain", TABLE, None, {"domain": "yard"}),
        ("comment", TABLE, "None", "null"),
        ("pii", TABLE, "None", sensitivity("pii")),
    ]


def test_a_download_writes_null_for_nothing():
    text = (
        "table_name,column_name,comment,classification,classification_type,confidence\n"
        f"{TABLE},a,null,protected,phi,0.8\n{TABLE},b,Text.,null,null,null\n"
    )
    read = Read(write("column_knowledge_base.csv", text))
    assert read.values == [("a", sensitivity("phi")), ("b", "Text.")]
    assert read.suggestions[0].confidence == 0.8


def test_key_predictions():
    whole = {"src_table": TABLE, "src_column": f"{TABLE}.depot_id", "dst_table": "yard.core.depots"}
    whole |= {"dst_column": "yard.core.depots.id", "final_confidence": 0.9, "is_fk": "true"}
    rows = [
        whole | {"ai_reasoning": "Names match.", "join_rate": 0.97},
        whole | {"src_column": "depot_id", "dst_column": "id", "is_fk": "null"},
        whole | {"src_table": "", "dst_table": "", "is_fk": ""},
        whole | {"is_fk": "FALSE", "final_confidence": 0.99},
        whole | {"is_fk": "perhaps"},
        whole | {"src_table": "yard.core.other"},
    ]
    read = Read(write("fk.csv", rows))
    assert read.values == [(None, DEPOT)] * 3
    assert (read.skipped, read.places) == (["is_fk is false"], ["fk.csv:6", "fk.csv:7"])
    assert read.suggestions[0].evidence == "Names match. (join rate 97%)"
    mapped = Read("fk.csv", catalog_map={"yard": "prod"}).suggestions[0]
    assert (mapped.target.name, mapped.value["ref_table"]) == ("prod.core.bins", "prod.core.depots")


def test_a_column_of_statements():
    key = f"ALTER TABLE {TABLE} ADD CONSTRAINT IF NOT EXISTS k FOREIGN KEY (`depot_id`) "
    key += "REFERENCES yard.core.depots (`id`);"
    rows = [{"src_column": "x", "dst_column": "y", "ddl_statement": key, "confidence": 0.7}]
    [found] = Read(write("fk_ddl_statements.csv", rows)).suggestions
    assert (found.value, found.confidence) == (DEPOT, 0.7)
    cells = [["ddl"], [f'COMMENT ON TABLE {TABLE} IS "D:\\";'], [f"DROP TABLE {TABLE};"], [key]]
    read = Read(write("ddl.xlsx", cells))
    assert (read.values, read.places) == ([(None, "D:\\"), (None, DEPOT)], ["ddl.xlsx[Sheet1]:3"])


def test_later_overrides_win():
    text = "yard,core,bins,a,First.,protected,pii,,\nyard,core,bins,a,Second.,,,,\n"
    text += "yard,core,bins,,,,,yard,storage\n,,,email,,protected,pii,,\n"
    read = Read(write("metadata_overrides.csv", OVERRIDES + text))
    assert read.values == [
        ("a", "Second."),
        ("a", sensitivity("pii")),
        (None, {"domain": "yard", "subdomain": "storage"}),
    ]
    assert "warehouse" in read.problems[0].message


@pytest.mark.parametrize(
    "text",
    [
        "Table,Column,Description\nbins,,Bins.\nbins,code,Label.\n",
        "Table Name;Field Name;Type;Definition\ncore.bins;;;Bins.\n;code;int;Label.\n",
        "catalog,schema,table,column,type,comment\nyard,core,bins,,,Bins.\n,,bins,code,,Label.\n",
        "table,table comment,column,column description\nbins,Bins.,code,Label.\nbins,Bins.,b,\n",
        "database|entity|attribute|remarks\ncore|bins||Bins.\ncore|bins|`code`|Label.\n",
        "table, column, description\nbins, , Bins.\nbins, code, Label.\n",
        "table,column,classification,description\nbins,,,Bins.\nbins,code,,Label.\n",
    ],
)
def test_data_dictionaries(text):
    read = Read(write("dictionary.csv", text), catalog="yard", schema="core")
    assert read.rows == [("comment", TABLE, None, "Bins."), ("comment", TABLE, "code", "Label.")]
    assert read.sources[0].generator == "dictionary"


def test_a_row_that_resembles_a_header_is_a_row():
    text = "table,column,description\nbins,comment,Free text\n,ddl,Statement\n,description,Words\n"
    read = Read(write("dictionary.csv", text), catalog="yard", schema="core")
    assert [column for _, _, column, _ in read.rows] == ["comment", "ddl", "description"]


@pytest.mark.parametrize(
    ("options", "lacking"),
    [
        ({}, "--catalog and --schema"),
        ({"schema": "s"}, "--catalog"),
        ({"catalog": "c"}, "--schema"),
    ],
)
def test_short_names_ask_for_the_missing_option(options, lacking):
    with pytest.raises(LakevetError, match=f"pass {lacking}\\.$"):
        Read(write("dictionary.csv", "table,column,description\nbins,a,Text.\n"), **options)
