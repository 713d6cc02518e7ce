"""Nodes and edges, with dbxmetagen's names where it has one."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..model.target import Target


class Node(NamedTuple):
    id: str
    node_type: str
    """`schema`, `table`, `column`, `entity` or `domain`."""
    name: str
    parent_id: str | None = None
    domain: str | None = None
    subdomain: str | None = None
    security_level: str | None = None
    comment: str | None = None
    data_type: str | None = None
    entity_type: str | None = None
    role: str | None = None
    uri: str | None = None

    @property
    def target(self) -> Target | None:
        """What it is in the catalog."""
        if self.node_type == "column":
            return Target(self.parent_id or "", self.name)
        return Target(self.id, object=self.node_type) if self.node_type in _OBJECTS else None

    @property
    def label(self) -> str:
        return self.target.label if self.target else self.name


_OBJECTS = ("schema", "table")


class Edge(NamedTuple):
    src: str
    dst: str
    relationship: str
    join_expression: str = ""
    detail: str = ""
    weight: float = 1.0


class Relationship(NamedTuple):
    forwards: str
    backwards: str
    source_system: str = "knowledge_graph"


RELATIONSHIPS = {
    "instance_of": Relationship("is a", "type of", "ontology"),
    "is_a": Relationship("a kind of", "has the kind", "ontology"),
    "relates_to": Relationship("refers to", "referred to by", "ontology"),
    "in_domain": Relationship("in domain", "domain of"),
    "references": Relationship("references", "referenced by"),
    "derives_from": Relationship("fed by", "feeds"),
    "similar_to": Relationship("similar to", "similar to"),
    "primary_key": Relationship("primary key", "key of"),
    "contains": Relationship("holds", "in"),
}
"""In the order that a node's edges are shown."""
_PLACES = {name: place for place, name in enumerate(RELATIONSHIPS)}


class Step(NamedTuple):
    """An edge as it is seen from one of its ends."""

    words: str
    node: Node
    edge: Edge


@dataclass
class KnowledgeGraph:
    nodes: dict[str, Node]
    edges: list[Edge]
    """Sorted, and each between two of the nodes."""

    @cached_property
    def _touching(self) -> dict[str, list[Edge]]:
        found = defaultdict(list)
        for edge in self.edges:
            for end in {edge.src, edge.dst}:
                found[end].append(edge)
        return found

    @cached_property
    def _places(self) -> dict[str, int]:
        return {id_: place for place, id_ in enumerate(self.nodes)}

    def steps(self, id_: str) -> list[Step]:
        """Where one can go from a node."""
        found = []
        for edge in self._touching.get(id_, ()):
            words = RELATIONSHIPS[edge.relationship]
            is_out = edge.src == id_
            far = self.nodes[edge.dst if is_out else edge.src]
            found.append(Step(words.forwards if is_out else words.backwards, far, edge))

        def order(step: Step) -> tuple[int, str, float, int]:
            edge = step.edge
            return _PLACES[edge.relationship], step.words, -edge.weight, self._places[step.node.id]

        return sorted(found, key=order)
