"""The graph as GraphML, as Turtle, and as dbxmetagen's node and edge tables."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote
from xml.sax.saxutils import escape, quoteattr

from ..display import counted
from ..graph import Edge, KnowledgeGraph, Node, derive
from ..graph.model import RELATIONSHIPS
from ..ontology import known_types
from ..review.lineage import stored_edges
from .contents import Contents

_EDGE_FIELDS = ("relationship", "weight", "join_expression", "source_system", "detail")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|<(?=U\+[0-9A-F]{4}>)")
_PREFIXES = {
    "lv": "urn:lakevet:term:",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
_PREDICATES = {"name": "rdfs:label", "comment": "rdfs:comment"}


def write(contents: Contents) -> None:
    review, report = contents.review, contents.report
    states, feeds = [each.state for each in contents.tables()], stored_edges(review)
    settings = review.settings
    graph = derive(states, feeds, known_types(settings), settings.tags, contents.progress)
    if not feeds:
        report.note("The review knows no lineage. `lakevet lineage TABLE` reads it")
    if odd := [
        n.label for n in graph.nodes.values() if _NOT_IN_XML.search(" ".join(filter(None, n)))
    ]:
        report.note("In GraphML, what XML cannot hold is written as <U+0001>", *odd)
    files = {
        "graph.graphml": _graphml(graph),
        "graph.ttl": _turtle(graph),
        "graph_nodes.jsonl": (_json(node._asdict()) for node in graph.nodes.values()),
        "graph_edges.jsonl": map(_json, _edge_records(graph)),
    }
    for done, (name, lines) in enumerate(files.items()):
        contents.progress("Exporting", done, len(files))
        with contents.output.open(name) as file:
            file.writelines(f"{line}\n" for line in lines)
    report.holds = f"{counted(len(graph.nodes), 'node')} and {counted(len(graph.edges), 'edge')}"


def _json(value: object) -> str:
    """Its escapes are Turtle's too. Some readers break lines at the three added here."""
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)


def _edge_records(graph: KnowledgeGraph) -> Iterator[dict[str, Any]]:
    """Two keys between the same tables are two edges, and the second's id ends in `::2`."""
    seen: Counter[str] = Counter()
    for edge in graph.edges:
        id_ = f"{edge.src}::{edge.dst}::{edge.relationship}"
        seen[id_] += 1
        yield {
            "edge_id": id_ if seen[id_] == 1 else f"{id_}::{seen[id_]}",
            **{name: value or None for name, value in edge._asdict().items()},
            "source_system": RELATIONSHIPS[edge.relationship].source_system,
        }


def _xml(text: str) -> str:
    return _NOT_IN_XML.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)


def _graphml(graph: KnowledgeGraph) -> Iterator[str]:
    def element(tag: str, ends: dict[str, str], data: dict[str, Any]) -> str:
        attributes = " ".join(f"{name}={quoteattr(_xml(text))}" for name, text in ends.items())
        # A parser would turn a bare carriage return into a line feed.
        texts = ((k, escape(_xml(str(v)), {"\r": "&#13;"})) for k, v in data.items() if v)
        inner = "".join(f'<data key="{key}">{text}</data>' for key, text in texts)
        return f"<{tag} {attributes}>{inner}</{tag}>"

    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, names in (("node", Node._fields[1:]), ("edge", _EDGE_FIELDS)):
        for name in names:
            type_ = "double" if name == "weight" else "string"
            yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{type_}"/>'
    yield '<graph edgedefault="directed">'
    for node in graph.nodes.values():
        yield element("node", {"id": node.id}, dict(zip(Node._fields[1:], node[1:], strict=True)))
    for edge in _edge_records(graph):
        ends = {"id": edge["edge_id"], "source": edge["src"], "target": edge["dst"]}
        yield element("edge", ends, {name: edge[name] for name in _EDGE_FIELDS})
    yield "</graph>"
    yield "</graphml>"


def _iri(id_: str) -> str:
    return f"<urn:lakevet:node:{quote(id_, safe=':')}>"


def _turtle(graph: KnowledgeGraph) -> Iterator[str]:
    yield from (f"@prefix {name}: <{iri}> ." for name, iri in _PREFIXES.items())
    for node in graph.nodes.values():
        said = [f"a lv:{node.node_type.title()}"]
        for name, text in zip(Node._fields[2:], node[2:], strict=True):
            if text and name == "uri" and re.match(r"[A-Za-z][\w+.-]*:", text):
                said.append(f"rdfs:seeAlso <{quote(text, safe='%/:?#[]@!$&()*+,;=')}>")
            elif text and name != "parent_id":
                said.append(f"{_PREDICATES.get(name, f'lv:{name}')} {_json(text)}")
        yield f"{_iri(node.id)} {' ; '.join(said)} ."
    for edge in graph.edges:
        yield from _triples(edge)


def _triples(edge: Edge) -> Iterator[str]:
    """An edge with more to say is also a statement that says it."""
    subject, predicate, object_ = _iri(edge.src), f"lv:{edge.relationship}", _iri(edge.dst)
    yield f"{subject} {predicate} {object_} ."
    texts = {"join_expression": edge.join_expression, "detail": edge.detail}
    if said := [f"lv:{name} {_json(text)}" for name, text in texts.items() if text]:
        about = f"rdf:subject {subject} ; rdf:predicate {predicate} ; rdf:object {object_}"
        weight = f'lv:weight "{edge.weight}"^^xsd:decimal'
        yield f"[] a rdf:Statement ; {about} ; {' ; '.join([*said, weight])} ."
