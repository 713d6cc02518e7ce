"""Lists and firms that only look personal, and personal columns that hardly do."""

from datetime import date

from lakevet.core.personal import sensitive_looking
from lakevet.core.personal.lookup import pii_probes
from lakevet.core.profile import Profiler
from lakevet.core.profile.options import ProfileOptions
from lakevet.core.targets.read import read_tables

from .test_pii_small_tables import scan, table

SIX, ONES = range(1, 7), [1] * 6
PEOPLE = [f"{a} {b}" for a in ("Maria", "John", "Peter") for b in ("Okafor", "Garcia")]
STREETS = [f"{n} Quarry Lane" for n in SIX]


def test_what_is_nobodys_is_not_tagged_and_still_kept_from_models(bench_on):
    bench = bench_on(
        table(
            "areas_served",
            postal_code=[f"K1A 0B{n}" for n in SIX],
            latitude=[45.1234 + n for n in SIX],
        ),
        table(
            "tblicdcodes",
            ValidityFrom=[date(2020, 1, n) for n in SIX],
            ICDCode=[f"B0{n}1" for n in SIX],
            AuditUserID=ONES,
        ),
        table(
            "tblcc",
            CCName=[f"{town} District Hospital" for town in "ABCDEF"],
            CCAddress=STREETS,
            AuditUserID=ONES,
        ),
        table("legal_persons", Name=[f"QRT{n}" for n in SIX], contact_name=PEOPLE),
        table("products", max_surgeries=SIX, AuditUserID=ONES, PriceListKindIP=list("QRQRQR")),
        table(
            "leagues",
            inaugural=[date(1920 + 9 * n, 5, 1) for n in SIX],
            top_player=PEOPLE,
        ),
    )
    kept = {
        "areas_served": {"postal_code", "latitude"},
        "tblicdcodes": {"icdcode"},
        "tblcc": {"ccaddress"},
        "legal_persons": {"name"},
        "products": {"pricelistkindip", "max_surgeries"},
        "leagues": {"inaugural"},
    }
    assert scan(bench)[1] == {
        "legal_persons.contact_name",
        "leagues.top_player",
    }
    warehouse = bench.warehouse()
    states = list(read_tables(warehouse, [f"yard.core.{name}" for name in kept]))
    profiler = Profiler(warehouse, bench.review, ProfileOptions(), pii_probes(bench.settings))
    for state, profile in zip(states, profiler.profile(states), strict=True):
        columns = kept[state.name.rpartition(".")[2]]
        assert sensitive_looking(bench.settings, state, columns, profile) == columns


def test_names_that_are_easily_passed_over(bench_on):
    bench = bench_on(
        table(
            "officers",
            othernames=["Zub", "Qat", "Vex"] * 4,
            permanentaddress=[""] * 11 + ["By the old mill"],
            tempatlahir=["Bogor", "Depok"] * 6,
        ),
        table("lockers", pin=[f"04{n}7" for n in SIX]),
        table("chips", pin=SIX),
        table("wallets", creditcard_exp_date=[date(2030, n, 1) for n in SIX]),
        table("atm_transactions", account_number=[48201100 + n for n in SIX]),
        table("ledger_entries", account_number=[48201100 + n for n in SIX]),
    )
    assert scan(bench)[1] == {
        "officers.othernames",
        "officers.permanentaddress",
        "officers.tempatlahir",
        "lockers.pin",
        "wallets.creditcard_exp_date",
        "atm_transactions.account_number",
    }


def test_values_under_names_that_say_nothing(bench_on):
    many = range(48)
    bench = bench_on(
        table(
            "t1",
            c1=[f"WAYAN {letter}UKERTI" for letter in "BDKLMS"],
            c2=[f"51710{n}1{n}0{n}8{n}000{n}" for n in SIX],
            c3=[f"20260501120000{n}0" for n in SIX],
        ),
        table(
            "t2",
            c1=["Kerkstraat", "Molenweg", "Lindelaan", "Dorpsplein", "Havenstraat", "Zandweg"],
            c2=["4", "17", "9b", "120", "33", "2"],
        ),
        table(
            "t3",
            c1=PEOPLE * 8,
            c2=[1940 + n % 44 for n in many],
            c3=[7310482265 + 104729 * n for n in many],
            c4=[1715000000 + n for n in many],
        ).replace("::int", "::bigint"),
        table(
            "t4",
            c1=["Иванов", "Петров", "Смирнов", "Кузнецов", "Попов", "Соколов"],
            c2=["Дэнни", "Ярик", "Тёма", "Гоша", "Лёва", "Сёма"],
        ),
    )
    assert scan(bench)[1] == {"t3.c3"} | {f"t{t}.c{c}" for t in (1, 2, 3, 4) for c in (1, 2)}
