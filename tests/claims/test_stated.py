"""What comments state, tested against the rows by `check`."""

import json
import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.api.review import open_review
from lakevet.core.decide.fixes import obvious_fix
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.prose.claims.sorts import Unique
from lakevet.core.prose.claims.stated import stated_claims
from lakevet.core.prose.dropping import without_claims
from lakevet.core.warehouse.local import LocalWarehouse
from support import build
from support.claims import BOOKINGS, CONFIRMED, FAIR, FALSE, SCHEMA, tables
from support.model_server import ModelServer


@pytest.fixture
def catalog(tmp_path, monkeypatch):
    path = build.local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE ns AS FROM range(100) t(n)")
    with LocalWarehouse(path) as warehouse:
        for name, select in tables(lambda size: f"{SCHEMA}.ns WHERE n < {size}").items():
            warehouse.execute(f"CREATE TABLE {SCHEMA}.{name} AS {select}")
    monkeypatch.setenv("LAKEVET_LOCAL", str(path))
    return path


@pytest.fixture
def check(cli, review, catalog):
    def run(cases, *options):
        build.add(review, *(build.comment(column, text, BOOKINGS) for column, text in cases))
        found = cli("check", "--json", *options).json
        assert [each.get("error") for each in found] == [None] * len(cases)
        return {(each.get("column"), each["value"]): each["claims"] for each in found}

    return run


def verdicts(claims):
    return {claim["holds"] for claim in claims}


def test_false_comments_are_contradicted(check, cli):
    assert [case for case, claims in check(FALSE).items() if False not in verdicts(claims)] == []
    assert len(cli("list", "is:contradicted", "--json").json) == len(FALSE)
    assert cli("check").status == 1


def test_true_comments_are_confirmed(check, cli):
    assert {c: claims for c, claims in check(CONFIRMED).items() if verdicts(claims) != {True}} == {}
    assert cli("check").status == 0


def test_loose_wording_is_fair(check):
    assert {c: claims for c, claims in check(FAIR).items() if False in verdicts(claims)} == {}


def test_it_shows_counts_and_no_value(check):
    cases = [("paid_at", "Always populated."), ("state", "One of 'open' or 'paid'.")]
    found = check(cases)
    assert found[cases[0]] == [
        {"claim": "never null", "holds": False, "found": "4 of 100 are null"}
    ]
    assert found[cases[1]][0]["found"] == "33 of 100 hold something else"
    assert "void" not in json.dumps(list(found.values()))


@pytest.mark.parametrize(
    ("other", "verdict"), [("Sum still owed.", {False}), ("Deposit taken.", set())]
)
def test_a_siblings_own_comment_tells_a_swap(check, other, verdict):
    found = check([("balance", "Deposit of the guest."), ("deposit", other)])
    assert verdicts(found["balance", "Deposit of the guest."]) == verdict


def test_comments_exchanged_in_other_words_are_both_held(check):
    cases = [("first_name", "What the family is called."), ("last_name", "Forename.")]
    found = check(cases)
    assert [verdicts(found[case]) for case in cases] == [{False}, {False}]


def test_a_large_table_is_sampled_beyond_its_first_rows(cli, review, catalog, monkeypatch):
    monkeypatch.setattr("lakevet.core.check.claims.scan.MAX_ROWS", 5_000)
    with LocalWarehouse(catalog) as warehouse:
        warehouse.execute(
            f"CREATE TABLE {SCHEMA}.log AS SELECT CASE WHEN k < 20000 THEN k END AS v, "
            "CASE WHEN k < 20000 THEN 1 ELSE 99 END AS room_id FROM (SELECT a.n * 10000 + "
            f"b.n * 100 + c.n AS k FROM {SCHEMA}.ns a, {SCHEMA}.ns b, {SCHEMA}.ns c WHERE a.n < 9) "
            "ORDER BY k"
        )
    said = {"v": "Never null.", "room_id": "References rooms.id."}
    build.add(review, *(build.comment(*each, f"{SCHEMA}.log") for each in said.items()))
    found = [claim for each in cli("check", "--json").json for claim in each["claims"]]
    assert [(c["holds"], c["found"].endswith("in a sample")) for c in found] == [(False, True)] * 2


def test_a_key_that_fits_by_chance_is_held(cli, review, catalog):
    value = {"ref_table": f"{SCHEMA}.guests", "ref_columns": ["guest_id"]}
    keys = [value | {"columns": [column]} for column in ("tier", "guest_id")]
    build.add(review, *(Suggestion("fk", Target(BOOKINGS), key) for key in keys))
    chance, _ = cli("check", "kind:fk", "--json").json
    assert not chance["passed"] and "span 4 of the 20 keys" in chance["chance"]
    assert "span 4 of the 20 keys" in cli("check", "kind:fk").out
    held = cli("list", "kind:fk is:inconclusive", "--json").json
    assert [each["value"] for each in held] == keys[:1]
    assert [each["value"] for each in cli("list", "kind:fk is:confirmed", "--json").json] == keys[
        1:
    ]


def test_the_api_scores_what_it_checked(review, catalog, tmp_path):
    build.add(review, build.comment("paid_at", "Never null.", BOOKINGS))
    truth = tmp_path / "truth.json"
    known = {"target": "bookings.paid_at", "text": "Never null.", "false": True}
    truth.write_text(json.dumps({"comments": [known]}))
    with open_review(review.path) as opened:
        with pytest.warns(UserWarning):
            assert opened.eval(truth).set_index("kind").right["contradicted"] == 0
        opened.check()
        assert opened.eval(truth).set_index("kind").right["contradicted"] == 1


def test_a_model_reads_other_languages(review, catalog, monkeypatch):
    texts = [
        "La fecha del pago, que nunca está vacía", "Das Datum der Zahlung ist niemals leer",
        "La date du paiement, qui est obligatoire", "La data del pagamento è obbligatoria",
        "A data do pagamento, que nunca está vazia", "De datum van de betaling is nooit leeg",
    ]  # fmt: skip
    build.add(review, *(build.comment("paid_at", f"{text}.", BOOKINGS) for text in texts))
    lines = "\n".join(f"{text} => Never null." for text in texts)
    with ModelServer() as server, open_review(review.path) as opened:
        server.export(monkeypatch)
        monkeypatch.setenv("LAKEVET_MODEL", "reader")
        server.script(lambda asked: json.dumps({"answers": asked.answers(claims=lines)}))
        assert list(opened.check(with_model=True).passed) == [False] * len(texts)
        assert [text for text in texts if text.split()[-1] not in server.sent] == []


def test_a_tables_claims_take_two_scans_and_no_name_is_sought_twice(check, monkeypatch):
    sent, real = [], LocalWarehouse.query
    monkeypatch.setattr(LocalWarehouse, "query", lambda *a: sent.append(a[1]) or real(*a))
    monkeypatch.setattr(LocalWarehouse, "takes_turns", False)  # as in a workspace
    check(FALSE + CONFIRMED)
    assert len([sql for sql in sent if " AS seen" in sql]) == 2
    # One listing for the claims' references, and one for the table of a quoted person.
    listings = [sql for sql in sent if "information_schema.tables" in sql and "instr(" in sql]
    sought = [stem for sql in listings for stem in re.findall(r"'(\w+)'\) > 0", sql)]
    assert len(listings) == 2 and "guest" in sought and len(sought) == len(set(sought))


def test_a_sample_disproves_never_but_not_exists(check, monkeypatch):
    monkeypatch.setattr("lakevet.core.check.claims.scan.MAX_ROWS", 50)
    cases = [("paid_at", "Never null."), ("tier", "Never null."), ("tier", "Null for walk-ins.")]
    found = check(cases)
    assert [verdicts(found[case]) for case in cases] == [{False}, {None}, {None}]


def test_a_sample_confirms_no_never_when_filters_are_unknown(check, monkeypatch):
    from lakevet.core.warehouse.restrictions import Restriction

    unknown = Restriction(unknown="Permission denied.")
    monkeypatch.setattr("lakevet.core.check.claims.scan.MAX_ROWS", 50)
    monkeypatch.setattr(
        "lakevet.core.check.data.restrictions_of",
        lambda _, names, __: dict.fromkeys(names, unknown),
    )
    [claims] = check([("tier", "Never null.")]).values()
    assert verdicts(claims) == {None}


def test_a_masked_column_proves_nothing(check, monkeypatch):
    from lakevet.core.warehouse.restrictions import Restriction

    masked = Restriction(masked=frozenset({"paid_at"}))
    monkeypatch.setattr(
        "lakevet.core.check.data.restrictions_of", lambda _, names, __: dict.fromkeys(names, masked)
    )
    [claims] = check([("paid_at", "Never null.")]).values()
    assert claims == [{"claim": "never null", "holds": None, "found": "paid_at is masked"}]


def test_a_comments_text_stays_text(check):
    cases = [
        ("state", 'One of "a\') OR 1=1 --", "${x}\\" or ":name".'),
        ("reference", 'Starts with "%\\(".'),
        ("total", "Equals nights / 0."),
        ("total", "At most 999999999999999999."),
        ("start_date", "Never before 2020-99-99."),
    ]
    found = check(cases)
    assert [verdicts(found[case]) for case in cases] == [{False}, {False}, {None}, {True}, {False}]


MENDED = {
    ("paid_at", "When it was paid. Always populated. In UTC."): "When it was paid. In UTC.",
    ("paid_at", "When it was paid; never null."): "When it was paid.",
    ("paid_at", "Payment time (required), in UTC."): "Payment time, in UTC.",
    (
        "paid_at",
        "Payment time, which is never null and set by us.",
    ): "Payment time, which is set by us.",
    ("tier", "Loyalty tier, ranging from 1 to 3."): "Loyalty tier.",
    ("tier", "Loyalty tier: 1 = basic, 2 = plus."): "Loyalty tier.",
    ("state", "Stage of the booking, one of 'open' or 'paid'."): "Stage of the booking.",
    ("state", "Stage of the booking (open or paid)."): "Stage of the booking.",
    ("country", "A two-letter ISO code of the country."): "An ISO code of the country.",
    ("total", "What is due, calculated as tier × night_price. In euros."): "What is due. In euros.",
    ("balance", "What is owed, never negative, a whole number."): "What is owed.",
    ("paid_at", "Always populated."): None,
}


def test_the_fix_drops_the_claim(check, review):
    check(list(MENDED))
    fixes = {(row.target.column, row.value): obvious_fix(row) for row in build.rows(review)}
    assert {case: fix and fix.value for case, fix in fixes.items()} == MENDED


@pytest.mark.parametrize(("thing", "loose"), [("bill line", False), ("item", True)])
def test_a_globally_unique_line_number_is_unique_in_its_table(thing, loose):
    state = build.table_state(f"{SCHEMA}.bill_items", "position")
    claims = stated_claims(f"Universally unique number for a {thing}.", state, "position")
    assert [claim.loose for claim in claims if isinstance(claim, Unique)] == [loose]


STATE = build.table_state(BOOKINGS, *{column for column, _ in FALSE if column}, "nights")
WORDS = sorted({word for _, text in FALSE + FAIR for word in text.split()} | set("()\n;,'`²"))


@given(
    st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join), st.sampled_from(["total", None])
)
def test_any_text_is_read_and_mended(text, column):
    for claim in stated_claims(text, STATE, column):
        start, end = claim.span
        assert 0 <= start < end <= len(text)
        assert len(without_claims(text, [claim.span])) < len(text)


def test_dropping_leaves_other_sentences_alone():
    for column, text in FALSE:
        whole = f"Kept by the desk. {text.rstrip('.')}. Ask the desk."
        claims = stated_claims(whole, STATE, column)
        spans = [claim.span for claim in claims if claim.span[0]]
        mended = without_claims(whole, spans)
        assert mended.startswith("Kept by the desk. ") and mended.endswith(" Ask the desk.")
        assert [c for c in stated_claims(mended, STATE, column) if c.span[0]] == [], mended


@pytest.mark.parametrize(
    "piece", ["a ", "a", "1", "(", "'a', ", "1 = a, ", "never null ", "total * ", "a_", "\n", "a. "]
)
def test_the_longest_comment_is_read_quickly(piece):
    text, started = piece * (100_000 // len(piece)), time.process_time()
    without_claims(text, [claim.span for claim in stated_claims(text, STATE, "total")])
    assert time.process_time() - started < 5


def test_a_model_finds_claims_in_other_words(check, cli, monkeypatch):
    text = "Payment time; a gap here does not happen. Write to ana.ruiz@hotelmar.es"
    lines = [
        "a gap here does not happen => Never null.",
        "words that are not there => Always null.",
        "Payment time => References `payments.id`.",
        "Payment time => SELECT 1; DROP TABLE bookings",
    ]
    with ModelServer() as server:
        server.export(monkeypatch)
        monkeypatch.setenv("LAKEVET_MODEL", "reader")
        server.script(lambda asked: json.dumps({"answers": asked.answers(claims="\n".join(lines))}))
        [claims] = check([("paid_at", text)], "--with-model").values()
        assert "does not happen" in server.sent and "ruiz" not in server.sent
    assert claims == [{"claim": "never null", "holds": False, "found": "4 of 100 are null"}]
