import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lakevet.core.errors import LakevetError
from lakevet.core.review import select
from lakevet.core.review.filters import complete_query
from lakevet.core.review.query import parse_query, quote
from support.build import add, comment, edit, pii, rows

ORDERS = "shop.sales.orders"


@pytest.fixture
def filled(review):
    add(
        review,
        comment("created_at", "When it was made, 100% sure", ORDERS),
        comment("Größe", "ÉTÉ [size] of ana@example.org", ORDERS),
        comment("a.b", "two words", "qa-east.core.bins"),
        name="run1.tsv",
    )
    add(review, pii("net mass", "pii", ORDERS, confidence=0.9), name="run2.tsv")
    edit(review, "id:3", "three other words")
    return review


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("all", [1, 2, 4, 3]),
        ("WHEN", [1]),
        ("été", [2]),
        ("été,when", [1, 2]),
        ('"é [size]"', [2]),
        ("100%", [1]),
        ("1_0", []),
        ("orders.created", [1]),
        ("qa-east", [3]),
        ('"two words"', []),
        ('"other words"', [3]),
        ("-words -kind:pii", [1, 2]),
        (r"/\d+% SURE$/", [1]),
        ("/^net /", [4]),
        ("id:1,3", [1, 3]),
        ("KIND:pii,domain", [4]),
        ("status:accepted", [3]),
        ("-status:accepted is:leak", [2]),
        ("is:edited", [3]),
        ("is:held", [2]),
        ("table:shop.*.order*", [1, 2, 4]),
        ("table:bins", [3]),
        ("table:sales.*", [1, 2, 4]),
        ("table:order", []),
        ("column:*_AT", [1]),
        ("column:GRÖ*", [2]),
        ('column:"net mass",a.b', [4, 3]),
        ("conf>=0.9", [4]),
        ("conf<0.9", []),
        ("-conf>=0.9", [1, 2, 3]),
        ("source:run2*", [4]),
    ],
)
def test_queries(filled, query, ids):
    assert [row.id for row in rows(filled, query)] == ids


@pytest.mark.parametrize(
    "query",
    [
        *("", " ", "-", '""', '"open', "/open", "/(/", "kind:", "kind:nope", "kind:pii,", "is:x"),
        *("colour:red", "conf>=high", "conf>=90", "id:one", "status>pending", "a " * 300),
    ],
)
def test_a_query_that_does_not_parse_is_an_error(query):
    with pytest.raises(LakevetError):
        parse_query(query)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.text(alphabet='ab:"/\\,-*%_[]é ()^<=1', max_size=12))
def test_any_text_is_a_query_or_a_clear_error(filled, text):
    try:
        assert len(rows(filled, text)) <= 4
    except LakevetError as error:
        assert str(error).endswith(".")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), min_size=1, max_size=8))
def test_quoted_text_finds_itself(review, text):
    table = f"a.b.t{len(rows(review))}"
    add(review, comment("c", f"<{text}>", table))
    assert len(rows(review, f"table:{table} {quote(text)}")) == 1


def test_searching_in_slices_gives_the_same_order(review, monkeypatch):
    add(review, *(comment(f"c{n // 30}", f"text {n}", f"a.b.t{n % 30}") for n in range(600)))
    whole = [row.id for row in rows(review, "text")]
    monkeypatch.setattr(select, "_ROWS_PER_SLICE", 50)
    assert [row.id for row in rows(review, "text")] == whole
    assert len(whole) == 600


def test_sorting(filled):
    def order(name):
        return [row.id for row in select.select_rows(filled, parse_query("all"), name)]

    assert (order("risk")[0], order("confidence")[0], order("name")) == (2, 4, [3, 1, 2, 4])


def test_completion(filled):
    assert complete_query(filled, "is:leak -ki") == ["is:leak -kind:"]
    assert complete_query(filled, "kind:pii,do") == ["kind:pii,domain"]
    assert complete_query(filled, "table:ord") == [f"table:{ORDERS}"]
    assert complete_query(filled, "column:net") == ['column:"net mass"']
