"""The graph of some tables, from their state, the known lineage and an ontology."""

import re
from collections.abc import Iterable

from ..kinds.entity import ROLE_TAG, TYPE_TAG
from ..model import lineage, sensitivity
from ..model.live import ColumnState, Key, ObjectState
from ..model.names import schema_of, short_name
from ..ontology import EntityType, Ontology
from ..progress import Progress, silent
from ..settings import TagSettings
from ..sql.text import identifier, identifier_problem, qualified
from ..targets.keys import HIDDEN
from .model import Edge, KnowledgeGraph, Node
from .similar import similar_tables

UNKNOWN_BUNDLE = "other"


def derive(
    states: Iterable[ObjectState],
    feeds: Iterable[lineage.Edge],
    ontology: Ontology,
    tags: TagSettings,
    progress: Progress = silent,
) -> KnowledgeGraph:
    """A table beyond these that a key or lineage reaches is there by its name alone."""
    tables = {state.name: state for state in sorted(states, key=lambda state: state.name)}
    graph = _Builder(ontology, tags)
    for done, state in enumerate(tables.values()):
        progress("Deriving the graph", done, len(tables))
        graph.add_table(state)
    for state in tables.values():
        for key in state.foreign_keys:
            graph.add_reference(state.name, key)
    for source, target, how in sorted(feeds):
        ends = [end for end in (source, target) if end.table in tables]
        # An edge can outlive the column that it was read for.
        if ends and all(tables[end.table].column(end.column) for end in ends):
            fed, feeding = graph.column(*target), graph.column(*source)
            graph.edges.add(Edge(fed, feeding, "derives_from", detail=how.value))
            if source.table != target.table:
                graph.edges.add(Edge(target.table, source.table, "derives_from"))
    for pair in similar_tables(tables.values()):
        detail = f"{pair.shared} of {pair.together} columns"
        graph.edges.add(Edge(pair.one, pair.other, "similar_to", "", detail, round(pair.share, 3)))
    return KnowledgeGraph(graph.nodes, sorted(graph.edges))


class _Builder:
    def __init__(self, ontology: Ontology, tags: TagSettings) -> None:
        self.ontology, self.tags = ontology, tags
        self.nodes: dict[str, Node] = {}
        self.edges: set[Edge] = set()

    def _add(self, node: Node) -> str:
        if node.id not in self.nodes:
            self.nodes[node.id] = node
            if node.parent_id:
                self.edges.add(Edge(node.parent_id, node.id, "contains"))
        return node.id

    def _table(self, name: str, **facts: str | None) -> str:
        schema = self._add(Node(schema_of(name), "schema", short_name(schema_of(name))))
        return self._add(Node(name, "table", short_name(name), schema, **facts))

    def column(self, table: str, name: str, **facts: str | None) -> str:
        parent = table if table in self.nodes else self._table(table)
        return self._add(Node(f"{table}.{name.lower()}", "column", name, parent, **facts))

    def _facts(self, place: ObjectState | ColumnState) -> dict[str, str | None]:
        held, level = place.tags, None
        if sensitivity.is_sensitive(held, self.tags):
            type_ = held.get(self.tags.type)
            level = "sensitive" if not type_ or sensitivity.is_clean(type_) else type_
        return {
            "domain": held.get(self.tags.domain) or None,
            "subdomain": held.get(self.tags.subdomain) or None,
            "security_level": level,
            "comment": place.comment,
            "entity_type": held.get(TYPE_TAG) or None,
            "role": held.get(ROLE_TAG) or None,
        }

    def add_table(self, state: ObjectState) -> None:
        added = [self._table(state.name, **self._facts(state))]
        for each in state.columns.values():
            facts = self._facts(each) | {"data_type": each.type or None}
            added.append(self.column(state.name, each.name, **facts))
        for node in map(self.nodes.__getitem__, added):
            if node.entity_type:
                self.edges.add(Edge(node.id, self._entity(node.entity_type), "instance_of"))
            if node.domain:
                self.edges.add(
                    Edge(node.id, self._domain(node.domain, node.subdomain), "in_domain")
                )
        for name in state.primary_key.columns if state.primary_key else ():
            self.edges.add(Edge(state.name, self.column(state.name, name), "primary_key"))

    def _domain(self, domain: str, subdomain: str | None) -> str:
        id_ = self._add(Node(_id("domain", domain), "domain", domain, None, domain))
        if not subdomain:
            return id_
        name = f"{domain} / {subdomain}"
        return self._add(
            Node(_id("domain", domain, subdomain), "domain", name, id_, domain, subdomain)
        )

    def _entity_node(self, name: str) -> Node:
        type_ = self.ontology.get(name) or EntityType(name, UNKNOWN_BUNDLE)
        id_, comment = _id("entity", type_.bundle, name), type_.description or None
        return Node(id_, "entity", name, comment=comment, uri=type_.uri)

    def _entity(self, name: str) -> str:
        """With the types above it."""
        first = node = self._entity_node(name)
        while node.id not in self.nodes:
            self._add(node)
            if (type_ := self.ontology.get(node.name)) and type_.parent:
                parent = self._entity_node(type_.parent)
                self.edges.add(Edge(node.id, parent.id, "is_a"))
                node = parent
        return first.id

    def add_reference(self, table: str, key: Key) -> None:
        parent = key.ref_table
        if not parent or HIDDEN in parent.split("."):
            return
        pairs = list(zip(key.columns, key.ref_columns, strict=False))
        join = ""
        if not any(map(identifier_problem, [table, parent, *key.columns, *key.ref_columns])):
            join = " AND ".join(
                f"{qualified(table)}.{identifier(ours)} = {qualified(parent)}.{identifier(theirs)}"
                for ours, theirs in pairs
            )
        self.edges.add(Edge(table, self._table(parent), "references", join, ", ".join(key.columns)))
        for ours, theirs in pairs:
            self.edges.add(
                Edge(self.column(table, ours), self.column(parent, theirs), "references")
            )
        child, target = (self.nodes[each].entity_type for each in (table, parent))
        if child and target:
            named = self.ontology[child].relationships if child in self.ontology else ()
            detail = ", ".join(name for name, to in named if to == target)
            self.edges.add(
                Edge(self._entity(child), self._entity(target), "relates_to", "", detail)
            )


def _id(*parts: str) -> str:
    """It has no dot, so it is no table's, and `::` stands only between the parts."""
    return "::".join(re.sub(r"[%:.]", lambda found: f"%{ord(found[0]):02X}", p) for p in parts)
