"""A whole kind in one module, as `docs/architecture.md` describes: a schema's properties, by REST.

It is not part of lakevet. The contract test registers it, to show that a kind needs nothing more.
"""

from lakevet.core.errors import LakevetError
from lakevet.core.kinds.base import Facet, Kind
from lakevet.core.model.write import Rest, Write
from lakevet.core.targets.base import Part

SCHEMAS = "/api/2.1/unity-catalog/schemas"


def read_properties(warehouse, states):
    for name, state in states.items():
        state.more["properties"] = warehouse.call(Rest("GET", f"{SCHEMAS}/{name}"))["properties"]


PROPERTIES = Part("properties", read_properties)


class PropertiesFacet(Facet):
    name = "properties"

    def part(self, object_, write):
        return PROPERTIES

    def held(self, state, write):
        return state.more.get("properties") or None

    def put(self, state, write):
        state.more["properties"] = write.after

    def step(self, write, type_):
        return 100, None

    def request(self, object_, type_, writes):
        return Rest("PATCH", f"{SCHEMAS}/{object_.name}", {"properties": writes[0].after or {}})


class PropertiesKind(Kind):
    name, code, noun = "properties", 200, "set of properties"
    facets, own_parts = (PropertiesFacet(),), (PROPERTIES,)
    objects = frozenset({"schema"})

    def normalise(self, value):
        if not (value and isinstance(value, dict)):
            raise LakevetError("Properties are an object.")
        return value

    def reads(self, target):
        return (PROPERTIES,)

    def live(self, proposal, state):
        return state.more.get("properties") or None

    def writes(self, row, proposal, state, lookup):
        return [Write(row, "properties", None, None, self.live(proposal, state), proposal.value)]
