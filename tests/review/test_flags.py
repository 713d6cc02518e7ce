import pytest

from lakevet.core.model.flags import Status
from lakevet.core.model.live import Absent, ColumnState, Key, Unread
from lakevet.core.model.target import Target
from support.build import (
    TABLE,
    accept,
    add,
    comment,
    edit,
    flags,
    foreign_key,
    observe,
    pii,
    primary_key,
    row,
    table_state,
    tag,
)

DEPOTS = "yard.core.depots"


def tagged(**tags):
    return table_state(TABLE, ColumnState("a", "string", tags=tags))


def typed(type_):
    return tagged(data_classification="protected", data_subclassification=type_)


@pytest.mark.parametrize(
    ("suggestion", "state", "expected"),
    [
        (comment("a", "New text"), Unread(Target(TABLE)), ["unread"]),
        (comment("a", "New text"), Absent(Target(TABLE)), ["missing"]),
        (comment("gone", "New text"), tagged(), ["missing"]),
        (comment("A", "New text"), tagged(), []),
        (comment(None, "New text"), table_state(TABLE, comment="Old"), ["overwrites"]),
        (comment(None, "Old"), table_state(TABLE, comment="Old"), ["same"]),
        (comment("${x}", "New text"), Unread(Target(TABLE)), ["invalid", "unread"]),
        (comment("a", "Like ana@example.org"), tagged(), ["leak"]),
        (comment("a", "One", ddl_value="Other"), tagged(), ["mismatch"]),
        (pii("a", "pii"), tagged(team="yard", **{"class.us_ssn": ""}), []),
        (pii("a", "phi"), typed("pii"), ["overwrites"]),
        (pii("a", "pci"), typed("phi"), ["overwrites", "lowers"]),
        (pii("a", "all"), typed("site-secret"), ["overwrites", "lowers"]),
        (pii("a", None), typed("pii"), ["overwrites", "lowers"]),
        (pii("a", None), tagged(data_classification="None"), ["same"]),
        (pii("a", "pii"), tagged(data_classification="None", data_subclassification="None"), []),
        (tag("a", {"data_subclassification": "pii"}), typed("phi"), ["overwrites", "lowers"]),
        (
            tag("a", {"class.us_ssn": None}),
            tagged(**{"class.us_ssn": ""}),
            ["overwrites", "lowers"],
        ),
        (tag("a", {"pii": "false"}), tagged(pii="true"), ["overwrites", "lowers"]),
        (tag("a", {"Contains_PII": None}), tagged(Contains_PII=""), ["overwrites", "lowers"]),
        (tag("a", {"pii": "true"}), tagged(pii="false"), ["overwrites"]),
        (tag("a", {"pii": "email"}), tagged(pii="true"), ["overwrites"]),
        (tag("a", {"cost-centre": "x", "a/b": ""}), tagged(), []),
        (tag("a", {"cost.centre": "x"}), tagged(), ["invalid"]),
        (tag("a", {"cost=centre": "x"}), tagged(), ["invalid"]),
        (tag("a", {"k": "v" * 257}), tagged(), ["invalid"]),
        (tag("a", {"k": "v"}), tagged(**{f"k{n}": "" for n in range(50)}), ["invalid"]),
        (primary_key("a"), tagged(), ["not-null"]),
        (primary_key("a"), table_state(TABLE, ColumnState("a", "int", nullable=False)), []),
        (primary_key("a"), table_state(TABLE, "a", type="VIEW"), ["invalid"]),
        (primary_key("a"), table_state(TABLE, "a", "b", primary_key=Key("k", ["b"])), ["invalid"]),
        (primary_key("A"), table_state(TABLE, "a", primary_key=Key("theirs", ["a"])), ["same"]),
    ],
)
def test_flags_against_live_state(review, suggestion, state, expected):
    add(review, suggestion)
    observe(review, state)
    assert flags(review, "all") == expected
    assert bool(row(review, "all").note) == bool({"missing", "invalid"} & set(expected))


@pytest.mark.parametrize(
    ("child_keys", "parent", "expected"),
    [
        ([], table_state(DEPOTS, "id"), []),
        ([], Absent(Target(DEPOTS)), ["missing"]),
        ([], Unread(Target(DEPOTS)), ["unread"]),
        ([], table_state(DEPOTS, ColumnState("id", "int")), ["invalid"]),
        ([], table_state(DEPOTS, "id", "code", primary_key=Key("k", ["code"])), ["invalid"]),
        ([Key("other_name", ["a"], DEPOTS, ["ID"])], table_state(DEPOTS, "id"), ["same"]),
        ([Key("k", ["a"], "yard.core.else", ["id"])], table_state(DEPOTS, "id"), ["invalid"]),
    ],
)
def test_a_foreign_key_is_judged_against_its_parent(review, child_keys, parent, expected):
    add(review, foreign_key("a", DEPOTS))
    observe(review, table_state(TABLE, "a", foreign_keys=child_keys))
    observe(review, parent)
    assert flags(review, "kind:fk") == expected


def test_flags_follow_an_edit(review):
    add(review, comment("a", "Mail ana@example.org", ddl_value="Other"))
    observe(review, tagged())
    edit(review, "all", "Where we write to")
    assert flags(review, "all") == []


@pytest.mark.parametrize(
    ("now", "status"),
    [
        (table_state(TABLE, ColumnState("a", "string", comment="Theirs")), Status.STALE),
        (table_state(TABLE, "b"), Status.STALE),
        (table_state(TABLE, ColumnState("a", "string", comment="Ours")), Status.ACCEPTED),
        (tagged(team="new"), Status.ACCEPTED),
        (Unread(Target(TABLE), "429"), Status.ACCEPTED),
    ],
)
def test_a_decision_goes_stale_only_if_its_own_value_changed(review, now, status):
    add(review, comment("a", "Ours"))
    observe(review, tagged())
    accept(review)
    observe(review, now)
    assert row(review, "all").status is status


def test_a_row_accepted_unread_was_accepted_against_nothing(review):
    add(review, comment(None, "Ours"))
    accept(review)
    observe(review, table_state(TABLE, comment="Theirs"))
    assert row(review, "all").status is Status.STALE
    assert accept(review).count == 0
    assert accept(review, "status:stale", allow="overwrites").count == 1
    observe(review, table_state(TABLE, "new_column", comment="Theirs"))
    assert row(review, "all").status is Status.ACCEPTED


def test_a_local_table_that_unity_catalog_could_not_hold_is_invalid(review):
    add(review, pii("a", "pii", "yard.core.order details"))
    observe(review, table_state("yard.core.order details", "a"))
    assert flags(review, "all") == ["invalid"]
