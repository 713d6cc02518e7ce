"""Dictionaries as teams keep them, downloads of system views, and their options."""

import random
from pathlib import Path

import pytest
from openpyxl import Workbook

from support import build
from support.loopback import Loopback

WHERE = ("--catalog", "yard", "--schema", "core")


@pytest.fixture
def read(cli):
    def run(name, text=None, *options):
        if text is not None:
            Path(name).write_text(text)
        ran = cli("import", name, *WHERE, *options)
        rows = cli("list", "all", "--json").json if Path("lakevet.db").exists() else []
        where = (".".join(filter(None, [r["name"], r["column"]])) for r in rows)
        found = {
            (row["kind"], name.removeprefix("yard.core.")): row["value"]
            for name, row in zip(where, rows, strict=True)
        }
        assert len(found) == len(rows)
        return ran, found

    return run


def workbook(name, **sheets):
    book = Workbook(write_only=True)
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.save(name)


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("bins.csv", "Field Name,Description,Data Type\ncode,Label,text\n", ()),
        ("bins_data_dictionary.csv", "Field,Definition\ncode,Label\n", ()),
        ("Codebook - bins.csv", "Variable;Variable Label\ncode;Label\n", ()),
        ("dictionary.csv", "Field,Definition\ncode,Label\n", ("--table", "bins")),
        ("d.csv", "Dataset_Name,Variable,Type,Description\nbins,code,text,Label\n", ()),
        ("d.csv", "cdmTableName,cdmFieldName,userGuidance\nbins,code,Label\n", ()),
        ("d.csv", "Table,Name,Description\nbins,code,Label\n", ("--columns", "column=Name")),
        (
            "d.csv",
            'Tabelle,Spalte,"Was, genau"\nbins,code,Label\n',
            ("--columns", "table=Tabelle,description=Was, genau,column=spalte"),
        ),
    ],
)
def test_a_dictionary_is_read_however_it_names_things(read, name, text, options):
    ran, rows = read(name, text, *options)
    assert (ran.status, rows) == (0, {("comment", "bins.code"): "Label"})


def test_na_is_no_text_and_guidance_yields_to_a_tables_description(read):
    text = "tableName,tableDescription,userGuidance\nbins,Bins,Count them\ndepots,NA,NA\n"
    ran, rows = read("d.csv", text)
    assert rows == {("comment", "bins"): "Bins"} and "Not read: 'userGuidance'" in ran.out


def test_each_sheet_is_a_table_but_for_a_legend(read):
    header = ["Field Name", "Description"]
    sheets = {"Legend": [header, ["Type", "As in SQL"]], "bins": [header, ["code", "Label"]]}
    workbook("yard.xlsx", **sheets, depots=[header, ["id", "Number"]])
    ran, rows = read("yard.xlsx")
    assert rows == {("comment", "bins.code"): "Label", ("comment", "depots.id"): "Number"}
    assert "yard.xlsx[Legend] names no table" in ran.out


@pytest.mark.parametrize(
    ("name", "text", "options", "said"),
    [
        ("data dictionary.csv", "Field,Definition\ncode,Label\n", (), "Pass --table NAME"),
        ("d.csv", "Table,Column,Purpose\nbins,code,Label\n", (), "--columns description=HEADER"),
        ("d.csv", "Table,Name,Description\nbins,code,Label\n", (), "--columns column=HEADER"),
        ("d.csv", "Table,Description\nbins,Bins\n", ("--columns", "column=Nom"), "no header 'Nom'"),
        ("d.csv", "Table,Description\nbins,Bins\n", ("--columns", "colour=A"), "The meanings are"),
    ],
)
def test_a_refusal_names_what_is_lacking_and_the_option(read, name, text, options, said):
    ran, rows = read(name, text, *options)
    assert ran.status == 2 and said in ran.err and not rows


def test_sensitivity_keys_and_tags_are_read_and_the_rest_is_named(read):
    ran, rows = read(
        "d.csv",
        "Table,Column,Description,PII,Primary Key,References,Tags,Steward,Data Type\n"
        "bins,depot,,No,Yes,depots,,Stores,int\n"
        "bins,slot,,,PK,,,,int\n"
        "bins,keeper,,Yes,,,contact; team=ops,,text\n"
        "depots,id,,,x,,,,int\n"
        "moves,from_depot,,,,bins(depot),,,int\n"
        "moves,from_slot,,,,bins.slot,,,int\n",
    )
    to_bins = {"ref_table": "yard.core.bins", "ref_columns": ["depot", "slot"]}
    to_depots = {"ref_table": "yard.core.depots", "ref_columns": ["id"]}
    assert rows == {
        ("pii", "bins.depot"): dict.fromkeys(build.sensitivity("pii")),
        ("pii", "bins.keeper"): build.sensitivity("pii"),
        ("tag", "bins.keeper"): {"contact": "", "team": "ops"},
        ("pk", "bins"): {"columns": ["depot", "slot"]},
        ("pk", "depots"): {"columns": ["id"]},
        ("fk", "bins"): {"columns": ["depot"], **to_depots},
        ("fk", "moves"): {"columns": ["from_depot", "from_slot"], **to_bins},
    }
    assert ran.status == 0 and "Not read: 'Steward'." in ran.out


def test_a_cell_that_cannot_be_understood_is_reported_and_costs_no_comment(read):
    ran, rows = read("d.csv", "Table,Column,Description,PII,FK\nbins,code,Label,TBD,codes\n")
    assert rows == {("comment", "bins.code"): "Label"}
    assert ran.status == 1 and "'TBD'" in ran.err and "references yard.core.codes" in ran.err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "table_catalog,table_schema,table_name,column_name,ordinal_position,comment\n"
            "yard,core,bins,code,0,Label\nyard,core,bins,slot,1,null\n",
            {("comment", "bins.code"): "Label"},
        ),
        (
            "table_catalog,table_schema,table_name,table_type,is_insertable_into,comment\n"
            "yard,core,bins,MANAGED,YES,Bins\nyard,core,depots,MANAGED,YES,null\n",
            {("comment", "bins"): "Bins"},
        ),
        (
            "catalog_name,schema_name,table_name,column_name,tag_name,tag_value\n"
            'yard,core,bins,code,team,"a, b"\nyard,core,bins,slot,gold,null\n',
            {("tag", "bins.code"): {"team": "a, b"}, ("tag", "bins.slot"): {"gold": ""}},
        ),
        (
            "catalog_name,schema_name,table_name,tag_name,tag_value\nyard,core,bins,team,ops\n",
            {("tag", "bins"): {"team": "ops"}},
        ),
        (
            "catalog_name,schema_name,schema_owner,comment\nyard,core,ops,Stores\n",
            {("comment", "yard.core"): "Stores"},
        ),
    ],
)
def test_downloads_of_information_schema(read, text, expected):
    ran, rows = read("download.csv", text)
    assert (ran.status, rows) == (0, expected)


def test_the_classifier_is_a_source_and_its_samples_are_never_selected(cli, monkeypatch):
    yard = build.local_catalog(Path("yard.duckdb"), "CREATE TABLE bins (keeper TEXT, note TEXT)")
    system = build.local_catalog(
        Path("audit.duckdb"),
        """CREATE TABLE results AS FROM (VALUES
            ('yard', 'core', 'bins', 'keeper', 'class.name', ['Ilse Brandt'], 'HIGH', 0.75),
            ('yard', 'core', 'bins', 'note', 'grade: secret', ['x'], 'LOW', 0.25),
            ('yard', 'core', 'bins', 'note', NULL, NULL, NULL, NULL)
        ) t(catalog_name, schema_name, table_name, column_name, class_tag, samples, confidence,
            frequency)""",
    )
    with Loopback(yard, system) as server:
        server.export(monkeypatch)
        assert cli("import", "audit.core.results").status == 0
        assert not [sql for sql in server.statements if "samples" in sql]
    rows = cli("list", "all", "--json").json
    assert [(row["column"], row["value"], row["confidence"]) for row in rows] == [
        ("keeper", {"class.name": ""}, 0.75),
        ("note", {"grade": "secret"}, 0.25),
    ]
    assert b"Brandt" not in Path("lakevet.db").read_bytes()


@pytest.mark.parametrize(
    ("options", "child", "parent"),
    [
        (("--map-schema", "RAW=gold"), "dev.gold.bins", "dev.ref.depots"),
        (("--map-schema", "other.raw=gold"), "dev.raw.bins", "dev.ref.depots"),
        (("--map-schema", "raw=ref", "--map-schema", "ref=raw"), "dev.ref.bins", "dev.raw.depots"),
        (
            ("--map-schema", "dev.ref=shared.lists", "--map-catalog", "dev=prod"),
            *("prod.raw.bins", "shared.lists.depots"),
        ),
    ],
)
def test_map_schema_moves_targets_and_parents_once(read, options, child, parent):
    text = "Table,Column,References\ndev.raw.bins,depot,ref.depots.id\n"
    _, rows = read("d.csv", text, *options)
    assert rows == {
        ("fk", child): {"columns": ["depot"], "ref_table": parent, "ref_columns": ["id"]}
    }


def test_the_order_of_columns_and_their_spelling_change_nothing(read):
    cells = {"table name": "bins", "column name": "code", "description": "Label", "is pk": "Y"}
    cells |= {"ref table": "codes", "ref column": "id", "tags": "a=b", "pii": "phi"}
    draw, results = random.Random(3), []
    for _ in range(8):
        headers = draw.sample(list(cells), len(cells))
        spell = draw.choice([str.upper, lambda h: h.title().replace(" ", ""), "_".join])
        lines = [map(spell, headers), map(cells.get, headers)]
        results.append(read("d.csv", "".join(f"{','.join(line)}\n" for line in lines))[1])
    assert len(results[0]) == 5 and all(each == results[0] for each in results)
