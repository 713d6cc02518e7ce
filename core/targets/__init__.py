"""The types of object that take metadata, and reading what the catalog holds for them."""

from ..warehouse.information_schema import VOLUME_NAME
from .assets import DASHBOARDS, SPACES
from .base import ObjectType
from .metric_view import MetricViewType
from .pipelines import PipelineType
from .table import TableType
from .use_case import UseCaseType

_CATALOG, _SCHEMA = ("catalog_name",), ("catalog_name", "schema_name")

OBJECT_TYPES: dict[str, ObjectType] = {
    each.name: each
    for each in (
        ObjectType("catalog", "catalogs", _CATALOG, _CATALOG),
        ObjectType("schema", "schemata", _SCHEMA, _SCHEMA),
        TableType(),
        ObjectType("volume", "volumes", VOLUME_NAME, (*_SCHEMA, "volume_name")),
        MetricViewType(),
        PipelineType(),
        SPACES,
        DASHBOARDS,
        UseCaseType(),
    )
}
