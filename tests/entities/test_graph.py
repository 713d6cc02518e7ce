import json
import random
import time
from pathlib import Path
from urllib.parse import quote

import networkx
import pytest
import rdflib
from rdflib import RDF, RDFS, Literal, Namespace, URIRef

from lakevet.core.graph.similar import similar_tables
from lakevet.core.model.live import ColumnState, ObjectState
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.suggest.run import suggest
from lakevet.core.workbench import Workbench
from support import build
from support.exporting import contents
from support.stage import on_screen

LV = Namespace("urn:lakevet:term:")
CLIENTS, ORDERS, COPY = (f"yard.core.{n}" for n in ("dim_clients", "salesorders", "client_copy"))
CUSTOMER, ORDER = "entity::general::Customer", "entity::general::Order"


def iri(id_):
    return URIRef(f"urn:lakevet:node:{quote(id_, safe=':')}")


def read(folder="graph"):
    """The graph as networkx has it, once the other two forms are seen to hold the same edges."""
    graph = networkx.read_graphml(f"{folder}/graph.graphml", force_multigraph=True)
    triples = rdflib.Graph().parse(f"{folder}/graph.ttl")
    nodes, edges = (
        list(map(json.loads, Path(f"{folder}/graph_{name}.jsonl").read_text("utf-8").splitlines()))
        for name in ("nodes", "edges")
    )
    assert len(nodes) == len(graph) == len(set(triples.subjects(RDFS.label)))
    assert len({edge["edge_id"] for edge in edges}) == len(edges) == graph.number_of_edges()
    for edge in edges:
        assert (iri(edge["src"]), LV[edge["relationship"]], iri(edge["dst"])) in triples
    return graph, triples, {node["id"]: node for node in nodes}


@pytest.fixture
def bench(local):
    with Workbench(create=True) as bench:
        keys = [build.foreign_key(c, CLIENTS, "client_id", ORDERS) for c in ("buyer", "order_qty")]
        domain = Suggestion("domain", Target(ORDERS), {"domain": "sales", "subdomain": "web"})
        build.add(bench.review, *keys, domain, build.pii("first_name", "pii", CLIENTS))
        suggest(bench, "entities", "yard.core.*")
        team = Suggestion("entity", Target("yard.core.zz"), {"ontology_entity_type": "Team"})
        build.add(bench.review, team, build.primary_key("client_id", table=CLIENTS))
        build.accept(bench.review, "status:pending -table:t17", allow="not-null")
        yield bench


def test_it_has_every_sort_of_node_and_edge(bench, cli):
    assert "knows no lineage" in cli("export", "graph").err
    cli("lineage", CLIENTS)
    assert cli("export", "graph").status == 0
    graph, triples, nodes = read()
    edges = list(graph.edges(data="relationship"))
    assert set(edges) >= {
        ("yard.core", ORDERS, "contains"),
        (ORDERS, f"{ORDERS}.net", "contains"),
        (CLIENTS, f"{CLIENTS}.client_id", "primary_key"),
        (f"{ORDERS}.buyer", f"{CLIENTS}.client_id", "references"),
        (CLIENTS, CUSTOMER, "instance_of"),
        ("entity::general::Team", "entity::general::Organization", "is_a"),
        (ORDER, CUSTOMER, "relates_to"),
        (ORDERS, "domain::sales::web", "in_domain"),
        ("domain::sales", "domain::sales::web", "contains"),
        (COPY, CLIENTS, "derives_from"),
        (f"{COPY}.joined", f"{CLIENTS}.joined", "derives_from"),
    }
    assert edges.count((ORDERS, CLIENTS, "references")) == 2
    assert [edge for edge in edges if edge[2] == "similar_to"] == [(COPY, CLIENTS, "similar_to")]
    assert nodes[f"{CLIENTS}.first_name"]["security_level"] == "pii"
    assert graph.nodes[f"{ORDERS}.net"]["role"] == "measure"
    assert nodes["yard.core.t17"]["entity_type"] is None  # it is only suggested
    assert triples.value(iri(ORDER), RDFS.seeAlso) == rdflib.SDO.Order
    weight = triples.value(triples.value(None, RDF.predicate, LV.similar_to), LV.weight)
    assert float(weight) == 0.8
    cli("export", "graph", "-o", "again")
    assert contents("again") == contents("graph")


def test_any_text_stays_text(review, cli):
    rng = random.Random(7)
    pieces = [*"<>&\"'\\\n\r\t%.:#= é😀\x85\u2028", "]]>", '"""', "\\u0041", "&amp;", "::", "\r\n"]
    texts = [f"a{n}{''.join(rng.choices(pieces, k=6))}z" for n in range(40)]
    state = build.table_state(build.TABLE, "id")
    for text in (*texts, "bell\x07", "bell<U+0007>"):
        tags = {"domain": text, "ontology_entity_type": text}
        state.columns[text.lower()] = ColumnState(text, "string", comment=text, tags=tags)
    build.add(review, build.comment("id", "The key."))
    build.observe(review, state)
    assert "what XML cannot hold" in cli("export", "graph").err
    graph, triples, nodes = read()
    for text in (*texts, "bell\x07"):
        id_ = f"{build.TABLE}.{text.lower()}"
        assert (nodes[id_]["comment"], nodes[id_]["domain"]) == (text, text)
        assert triples.value(iri(id_), RDFS.comment) == Literal(text)
        in_xml = graph.nodes[id_.replace("\x07", "<U+0007>")]
        assert in_xml["comment"] == text.replace("\x07", "<U+0007>")


def test_similar_tables_take_time_and_edges_in_step_with_the_tables():
    def cost(count):
        columns = ["id", "name", "created", "updated"]
        states = [build.table_state(f"a.b.t{n}", *columns, f"own{n}") for n in range(count)]
        states.append(ObjectState("a.b.empty"))
        start = time.process_time()
        pairs = list(similar_tables(states))
        assert count - 1 <= len(pairs) <= 5 * count
        return time.process_time() - start

    assert cost(2_000) < 40 * cost(200)


@on_screen
async def test_a_type_is_picked_from_the_ontology(stage, bench):
    shown = await stage.press("/kind:entity Invoice<enter>e<ctrl+u>shipm")
    assert "Goods on their way" in shown
    await stage.press("<tab><enter>")
    assert build.row(bench.review, "table:t17 status:accepted").value == {
        "ontology_entity_type": "Shipment"
    }


@on_screen
async def test_the_browser_walks_it(stage, bench):
    await stage.press("B/core.salesorders<enter>")
    assert f"table {ORDERS}" in await stage.press("#")
    assert "entity Order" in await stage.press("<enter>")
    assert "entity Customer" in await stage.press("j<enter>")
    shown = await stage.press("/dim_clients<enter>")
    assert all(words in shown for words in ("referenced by", "feeds", "similar to", "4 of 5"))
    assert "entity Customer" in await stage.press("<escape>")
    await stage.press("l")
    assert stage.app.screen.node.target.name == COPY
