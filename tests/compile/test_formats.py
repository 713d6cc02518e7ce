import hashlib
import json
import random
import re
from pathlib import Path
from types import SimpleNamespace

import duckdb
import jinja2
import pytest
import sqlglot
import yaml

from lakevet.core.model.expectation import Expectation
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.sql.expectations import DUCKDB, condition
from support import build
from support.compiling import CLIENTS, ORDERS, fill_shop
from support.exporting import contents


def rules(table):
    suite = json.loads(Path(f"expectations/{table}.json").read_bytes())["expectations"]
    return {
        (each["kwargs"].get("column"), each["type"].rpartition("_to_")[2]): each["kwargs"]
        for each in suite
    }


def test_only_claims_that_are_approved_and_confirmed_become_rules(review, cli):
    fill_shop(review, cli)
    cli("export", "expectations")
    clients, orders = rules(CLIENTS), rules(ORDERS)
    # The comment says "gold", and the rule is spelled as the rows are.
    assert clients["tier", "be_in_set"]["value_set"] == ["GOLD", "SILVER"]
    assert clients["country", "be_between"] == {"column": "country", "min_value": 2, "max_value": 2}
    assert {("country", "not_be_null"), ("email", "match_regex")} <= clients.keys()
    assert orders[None, "match_ordered_list"]["column_list"][:3] == ["id", "client", "price"]
    assert orders[None, "be_greater_than_b"]["column_A"] == "shipped"
    assert orders["stars", "be_between"]["max_value"] == 5
    assert ("price", "be_between") not in orders

    build.reject(review, "column:tier status:accepted kind:comment")
    build.edit(review, "column:stars", "The rating, ranging from 1 to 9.")
    cli("export", "expectations")
    assert ("tier", "be_in_set") not in rules(CLIENTS)
    assert ("stars", "be_between") not in rules(ORDERS)


def test_all_is_each_format_as_it_is_alone_with_a_manifest(review, cli):
    fill_shop(review, cli)
    assert cli("export", "all").status == 0
    written = contents("compiled")
    formats = json.loads(written.pop("manifest.json"))["formats"]
    del written[".lakevet-all.json"]
    listed = {path: hash_ for each in formats.values() for path, hash_ in each["sha256"].items()}
    assert listed == {path: hashlib.sha256(data).hexdigest() for path, data in written.items()}
    assert len(formats) == 12
    for name, each in formats.items():
        cli("export", name, "-o", f"alone/{each['path']}")
    assert {k: v for k, v in contents("alone").items() if ".lakevet-" not in k} == written


def dbt_renders(text, target="duckdb"):
    if not re.search(r"\{[{%#]|[#}%]\}", text):
        return text
    return jinja2.Template(text, keep_trailing_newline=True).render(
        target=SimpleNamespace(type=target),
        ref=lambda name: name,
        source=lambda schema, name: f"{schema}_{name}",
        config=lambda **_: "",
    )


def test_gold_takes_the_value_that_survives(review, cli):
    via = {"lookup_table": "orders", "source_key": "client_id", "lookup_key": "client"}
    derivation = {"table": "clients", "column": "country", "priority": 1}
    derivation["join_via"] = via | {"target_key": "client"}
    fill_shop(
        review, cli, {"id": {"strategy": "primary_key"}, "name": {"candidates": [derivation]}}
    )
    assert cli("export", "dbt-project").status == 0
    with duckdb.connect("shop.duckdb") as db:
        for table in ("clients", "orders"):
            db.execute(f"CREATE TEMP VIEW ingested_{table} AS FROM core.{table}")
        gold = dbt_renders(Path("dbt_project/models/gold/gold_profiles.sql").read_text())
        found = db.sql(f"SELECT id, name FROM ({gold}) ORDER BY id").fetchall()
    assert found == [(1, "SE"), (2, "NO"), (3, None)]


PIECES = [
    *("'", '"', "`", "\\", "\n", "\r", ";\n", "--", "/*", " ", ": ", "#", "é", "😀", "a", "$", "%"),
    *("{{ 6 * 7 }}", "{% endraw %}", "{% raw %}", "{#", "{", "}", "{uc_volume_path}", "\u2028"),
]


def some_text(rng, *more):
    return "x" + "".join(rng.choices([*PIECES, *more], k=rng.randint(1, 5))) + "y"


def texts_in(sql):
    """Its literals and quoted names, as a parser that is not lakevet's reads them."""
    return {token.text for token in sqlglot.tokenize(sql, "databricks")}


@pytest.mark.parametrize("seed", range(4))
def test_names_and_comments_stay_text(review, cli, seed):
    rng, table = random.Random(seed), "yard.core.t{{'`\"}}"
    names = [n for n in dict.fromkeys(some_text(rng) for _ in range(25)) if "${" not in n]
    comments = {name: some_text(rng, "${landing}") for name in [None, *names]}
    derived = {"candidates": [{"table": table, "column": names[1]}]}
    derived["survivorship"] = {"strategy": "priority", "default_value": comments[None]}
    build.add(review, *(build.comment(name, text, table) for name, text in comments.items()))
    build.add(review, Suggestion("derivation", Target(table, names[0]), derived), name="more")
    build.observe(review, build.table_state(table, *names))
    build.accept(review, allow="leak,debris")
    assert cli("export", "all").status == 0
    files = {path: data.decode() for path, data in contents("compiled").items()}

    def only(start, end=""):
        [text] = [t for path, t in files.items() if path.startswith(start) and path.endswith(end)]
        return text

    for start in ("ingest/tables", "ingest/catalog", "lakeflow/ingested", "lakeflow/gold"):
        assert "${" not in only(start)
        assert texts_in(only(start)) >= {*names, *comments.values()}
    assert texts_in(only("sdp_meta/conf/ddl")) >= {*names, *map(comments.get, names)}
    [flow] = json.loads(only("sdp_meta/conf/onboarding").replace("{uc_volume_path}", "/Volumes/v"))
    assert flow["silver_table_comment"] == comments[None]
    assert flow["source_details"]["source_schema_path"].startswith("/Volumes/v/conf/ddl/")

    [model] = yaml.safe_load(only("dbt_project/models/gold", ".yml"))["models"]
    said = [dbt_renders(each["description"]) for each in (model, *model["columns"])]
    assert said == list(comments.values())
    ingested, gold = (only(f"dbt_project/models/{layer}", ".sql") for layer in ("ingested", "gold"))
    assert texts_in(dbt_renders(gold, "databricks")) >= {*names, comments[None]}
    [source] = yaml.safe_load(only("dbt_project/models/sources"))["sources"]
    with duckdb.connect() as db:
        values = ", ".join(f"NULL AS {DUCKDB.identifier(name)}" for name in names)
        db.execute(f"CREATE TABLE core_{source['tables'][0]['name']} AS SELECT {values}")
        db.execute(
            f"CREATE TABLE {model['name'].replace('gold', 'ingested')} AS {dbt_renders(ingested)}"
        )
        rows = db.sql(dbt_renders(gold))
        assert rows.columns == [each["name"] for each in model["columns"]]
        assert rows.fetchall()[0][0] == comments[None]


def test_a_rules_values_stay_text_on_duckdb():
    rng = random.Random(0)
    with duckdb.connect() as db:
        for text in (some_text(rng) for _ in range(100)):
            test = condition(Expectation("one_of", ("v",), (text,)), DUCKDB)
            found = db.execute(f"SELECT {test} FROM unnest(?) AS t(v)", [[text, f"{text}!"]])
            assert found.fetchall() == [(True,), (False,)]
