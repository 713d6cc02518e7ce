import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.estate import browse
from lakevet.core.estate.by_hand import write_by_hand
from lakevet.core.estate.joins import KeyGraph, Link, read_key_graph, table_keys
from lakevet.core.estate.jump import NameIndex, read_names
from lakevet.core.model.live import Absent, Unread
from lakevet.core.model.target import Target
from support.build import add, foreign_key
from support.loopback import Refuse

PEOPLE, ORDERS, SITES = "yard.core.people", "yard.core.orders", "yard.core.sites"
DENIED = Refuse("[INSUFFICIENT_PERMISSIONS] No.")
CORE, ODD = Target("yard.core", object="schema"), Target("yard.odd", object="schema")


def names(listing):
    return [live.name for live in listing.objects]


def test_each_level_loads_alone(bench):
    warehouse = bench.warehouse()
    assert "yard" in names(browse.inside(warehouse, None))
    assert {"yard.core", "yard.odd"} <= {
        *names(browse.inside(warehouse, Target("yard", object="catalog")))
    }
    core = browse.inside(warehouse, CORE)
    assert (names(core), core.error) == (["yard.core.contacts", ORDERS, PEOPLE, SITES], None)
    view, _, people, _ = core.objects
    assert (view.type, people.comment, people.columns) == ("VIEW", "Everyone", {})
    people = browse.table(warehouse, "Yard.Core.People")
    assert people.column("email").tags == {"data_subclassification": "pii"}
    assert people.primary_key.columns == ["id"]
    assert people.owner
    assert isinstance(browse.table(warehouse, "yard.core.gone"), Absent)
    assert not bench.has_review


def test_what_cannot_be_read_is_marked_and_the_rest_loads(remote, server):
    warehouse = remote.warehouse()
    server.inject(DENIED, "'odd'", times=None)
    assert "INSUFFICIENT_PERMISSIONS" in browse.inside(warehouse, ODD).error
    assert isinstance(browse.table(warehouse, "yard.odd.any"), Unread)
    assert len(browse.inside(warehouse, CORE).objects) == 4
    index = read_names(warehouse)
    assert "INSUFFICIENT_PERMISSIONS" in index.gaps[0]
    assert index.rank("people") == [Target(PEOPLE)]


def test_jump_reaches_schemas_tables_and_columns(bench):
    index = read_names(bench.warehouse())
    assert index.rank("odd")[0] == ODD
    assert index.rank("ppl")[0] == Target(PEOPLE)
    assert index.rank("people email") == [Target(PEOPLE, "Email")]
    assert index.rank("n.m")[0] == Target("yard.odd.o'b`r\\x", "n.m")
    assert index.rank("zzz") == index.rank(" ") == []


def test_closer_matches_come_first():
    best_first = [
        Target("c.s.order"),
        Target("c.s.t", "order"),
        Target("c.s.order_lines"),
        Target("c.s.t", "reorder"),
        Target("c.s.order", "id"),
        Target("c.s.t", "on_road_ever"),
        Target("c.sor.de", "r"),
    ]
    index = NameIndex([Target("c.s.t"), *reversed(best_first)])
    assert index.rank("ORDER") == best_first
    assert index.rank("order", limit=2) == best_first[:2]


@given(st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=1, max_size=12))
def test_a_column_is_found_by_its_own_name(name):
    assert Target("c.s.t", name) in NameIndex([Target("c.s.t", name)]).rank(name)


def test_keys_in_and_out_are_live_or_accepted_but_not_pending(bench):
    add(bench.review, foreign_key("id", PEOPLE, table=SITES))
    write_by_hand(bench, foreign_key("site_id", SITES, table=PEOPLE))
    keys = table_keys(bench, PEOPLE)
    assert keys.incoming == [Link(ORDERS, ("person_id",), PEOPLE, ("id",), live=True)]
    assert keys.outgoing == [Link(PEOPLE, ("site_id",), SITES, ("id",), live=False)]
    assert (keys.primary_key.columns, keys.error) == (["id"], None)


def test_a_join_path_runs(bench):
    assert read_key_graph(bench).path(SITES, ORDERS) is None
    write_by_hand(bench, foreign_key("site_id", SITES, table=PEOPLE))
    path = read_key_graph(bench).path(SITES, ORDERS)
    assert path.tables == [SITES, PEOPLE, ORDERS]
    assert len(bench.warehouse().query(path.sql()).rows) == 2


@pytest.mark.parametrize("order", [1, -1])
def test_the_path_is_the_shortest_and_names_alike_get_aliases(order):
    pairs = [("c.a.t", "c.a.x"), ("c.a.x", "c.b.t"), ("c.a.t", "c.b.t")][::order]
    graph = KeyGraph(Link(child, ("p", "q"), parent, ("m", "n"), True) for child, parent in pairs)
    assert graph.path("c.b.t", "c.a.t").sql().splitlines()[1:] == [
        "FROM `c`.`b`.`t` AS `t`",
        "JOIN `c`.`a`.`t` AS `t_2` ON `t_2`.`p` = `t`.`m` AND `t_2`.`q` = `t`.`n`",
    ]


def test_hidden_parents_join_nothing():
    graph = KeyGraph(Link(child, ("p",), "?.?.?", ("?",), True) for child in ("c.s.a", "c.s.b"))
    assert graph.path("c.s.a", "c.s.b") is None
