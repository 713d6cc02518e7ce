"""Tables, columns, entities and domains as one graph. It is derived on demand, and never stored."""

from .derive import derive
from .model import Edge, KnowledgeGraph, Node

__all__ = ["Edge", "KnowledgeGraph", "Node", "derive"]
