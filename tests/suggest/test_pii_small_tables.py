"""Personal data in a few rows, under terse or foreign names, and what only resembles it."""

from datetime import date

import pytest

from lakevet.core.model.live import ColumnState
from lakevet.core.personal import sensitive_looking
from lakevet.core.personal.classify import classify
from lakevet.core.personal.rulebook import load_rulebook
from lakevet.core.settings import Settings
from lakevet.core.suggest.options import SuggestOptions
from lakevet.core.suggest.run import suggest
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import rows, table_state


def table(name, **columns):
    records = ", ".join(
        "({})".format(", ".join(f"'{value}'::{type(value).__name__}" for value in record))
        for record in zip(*columns.values(), strict=True)
    )
    records = records.replace("::str", "::text")
    return f"CREATE TABLE {name} AS FROM (VALUES {records}) t({', '.join(columns)})"


def scan(bench):
    report = suggest(bench, "pii", "yard.core.*", SuggestOptions(jobs=1))
    named = (row.name.removeprefix("yard.core.") for row in rows(bench.review))
    return report, {name for name in named if "." in name}


@pytest.mark.parametrize(
    "described",
    [
        "sailors: sid +sname rating",
        "boats: bid bname gender",
        "teams: teamname gender +coach_name",
        "staff: +frstnme +stf_sex +marital_status +pswrd +date_of_death +sal strid",
        "rota: +surname +sexo +wage name +essn",
        "clients: +nomcli +telcli +adrcli villecli",
        "professoren: persnr +name raum",
        "dogs: name sex birth_date +owner_name",
        "address_status: address_status diagnostic gzip",
        "pracownicy: +imie +nazwisko +pesel +data_urodzenia +plec miasto",
    ],
)
def test_terse_and_foreign_names(described):
    name, *marked = described.replace(":", "").split()
    columns = [ColumnState(each.lstrip("+"), "string") for each in marked]
    state = table_state(f"a.b.{name}", *columns)
    matches = classify(load_rulebook(Settings()), state, None)
    found = [("+" if any(m.is_personal for m in each) else "") + k for k, each in matches.items()]
    assert found == marked
    personal = {each[1:] for each in marked if each[0] == "+"}
    assert sensitive_looking(Settings(), state, personal, None) == personal


def test_a_few_rows_are_enough_and_tables_are_counted_together(bench_on, queries):
    year = date.today().year
    born = [date(year - age, 3, 1 + age % 20) for age in (29, 33, 36, 38, 41, 44)]
    sums, letters = [31500, 42000, 38750, 56000, 47200, 29900], list("MFFMFM")
    names = ["ROSSI Marco", "DUPONT Claire", "NOWAK Anna", "SILVA Pedro", "WEBER Eva", "KHAN Ali"]
    things = ["Kettle", "Ladder", "Bucket", "Trowel", "Bellows", "Anvil"]
    bench = bench_on(
        table("t1", c1=names, c2=letters, c3=born, c4=sums, c5=things, budget=sums),
        table("t2", c1=things, c2=letters, c4=sums),
        table("t3", c1=["Ingrid", "Paolo", "Yusuf"], c2=["Tveitane", "Zanfrini", "Akkoyun"]),
        table("t4", customer_name=["Quill Ltd", "Nordlicht GmbH", "Harbour Tools"]),
    )
    assert scan(bench)[1] == {"t1.c1", "t1.c2", "t1.c3", "t1.c4", "t3.c1", "t3.c2"}
    assert sum("stack(" in sql for sql, _ in queries) == 2


def test_a_table_that_cannot_be_counted_does_not_fail_the_others(bench_on, monkeypatch):
    query = LocalWarehouse.query

    def refuse(self, sql, *rest):
        if "stack(" in sql and "`t2`" in sql:
            raise Refused("A file is missing.")
        return query(self, sql, *rest)

    monkeypatch.setattr(LocalWarehouse, "query", refuse)
    report, found = scan(bench_on(*(table(f"t{n}", c=["bo@example.org"]) for n in (1, 2, 3))))
    assert (list(report.not_scanned), found) == (["yard.core.t2"], {"t1.c", "t3.c"})
