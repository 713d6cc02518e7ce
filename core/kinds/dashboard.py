"""A dashboard, whose value is the document of `core.assets.dashboard`."""

from ..display import counted
from ..model.suggestion import Value
from ..targets.assets import DASHBOARDS
from .asset import AssetKind


class DashboardKind(AssetKind):
    name, code = "dashboard", 10

    def __init__(self) -> None:
        super().__init__(DASHBOARDS)

    def summary(self, value: Value) -> str:
        widgets = sum(len(page.get("widgets", ())) for page in value.get("pages", ()))
        datasets = counted(len(value.get("datasets", ())), "dataset")
        return f"{value['title']}: {counted(widgets, 'widget')} on {datasets}"
