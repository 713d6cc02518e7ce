"""A dashboard as a short document, and as the `serialized_dashboard` that it stands for.

A widget is written short only if the short form gives back exactly that widget.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from ..sql.text import identifier
from .common import Document, Sql, lines, repeated, unsplit, whole, without

GRID_WIDTH, MAX_TITLE = 12, 500
_PAGE = {"pageType": "PAGE_TYPE_CANVAS", "layoutVersion": "GRID_V1"}
"""What a page has unless it says otherwise; null for a page that lacks it."""
_SIZES = {"counter": (3, 3), "bar": (6, 6), "line": (6, 6), "table": (12, 6)}
_PLACE = ("x", "y", "width", "height")
_WIDGET_NAME = re.compile(r"[A-Za-z0-9_-]{1,60}")


class _Dataset(msgspec.Struct):
    name: str
    sql: str | list[str] = ""
    parameters: list[dict[str, Any]] = []


class _Chart(msgspec.Struct, forbid_unknown_fields=True):
    chart: Literal["counter", "bar", "line", "table"]
    dataset: str
    columns: list[str]
    title: str = ""
    name: str = ""
    at: tuple[int, int, int, int] | None = None


class _Page(msgspec.Struct):
    name: str
    widgets: list[dict[str, Any]] = []


class Shape(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    folder: str = ""
    datasets: list[_Dataset] = []
    pages: list[_Page] = []
    other: dict[str, Any] = {}


def serialized(document: Document) -> Document:
    datasets = [
        without(each, "sql") | ({"queryLines": lines(each["sql"])} if "sql" in each else {})
        for each in document.get("datasets", ())
    ]
    lists = {"datasets": datasets, "pages": list(map(_written_page, document.get("pages", ())))}
    return {key: each for key, each in lists.items() if each} | document.get("other", {})


def document(serialized: Document) -> Document:
    datasets = [
        without(each, "queryLines")
        | ({"sql": unsplit(each["queryLines"])} if "queryLines" in each else {})
        for each in serialized.get("datasets") or ()
    ]
    pages = list(map(_read_page, serialized.get("pages") or ()))
    found = {
        "datasets": datasets,
        "pages": pages,
        "other": without(serialized, "datasets", "pages"),
    }
    return {key: each for key, each in found.items() if each}


def _written_page(page: Document) -> Document:
    layout: list[Document] = []
    for widget in page.get("widgets", ()):
        layout.append(_item(widget, page["name"], layout) if "chart" in widget else widget)
    written = without(page, "widgets", *_PAGE)
    written |= {key: said for key in _PAGE if (said := page.get(key, _PAGE[key])) is not None}
    return written | ({"layout": layout} if layout else {})


def _read_page(page: Document) -> Document:
    layout = page.get("layout") or []
    widgets = [_chart(item, page["name"], layout[:n]) or item for n, item in enumerate(layout)]
    unusual = {key: page.get(key) for key, usual in _PAGE.items() if page.get(key) != usual}
    return without(page, "layout", *_PAGE) | unusual | ({"widgets": widgets} if widgets else {})


def _next_place(chart: str, before: list[Document]) -> list[int]:
    """Beside the last widget if it is as high and leaves room, and otherwise below them all."""
    width, height = _SIZES[chart]
    places = [[each.get("position", {}).get(key, 0) for key in _PLACE] for each in before]
    if places:
        x, y, last_width, last_height = places[-1]
        if last_height == height and x + last_width + width <= GRID_WIDTH:
            return [x + last_width, y, width, height]
    return [0, max((y + high for _, y, _, high in places), default=0), width, height]


def _item(short: Document, page: str, before: list[Document]) -> Document:
    chart = msgspec.convert(short, _Chart)
    named = [{"fieldName": column} for column in chart.columns]
    needed = {"counter": 1, "table": len(named) or 1}.get(chart.chart, 2)
    if len(named) != needed:
        raise ValueError(f"a {chart.chart} takes {needed} of its dataset's columns")
    if chart.chart in ("bar", "line"):
        scale = "categorical" if chart.chart == "bar" else "temporal"
        x, y = named[0] | {"scale": {"type": scale}}, named[1] | {"scale": {"type": "quantitative"}}
        version, encodings = 3, {"x": x, "y": y}
    else:
        version, encodings = (
            2,
            {"columns": named} if chart.chart == "table" else {"value": named[0]},
        )
    spec = {"version": version, "widgetType": chart.chart, "encodings": encodings}
    if chart.title:
        spec["frame"] = {"showTitle": True, "title": chart.title}
    fields = [{"name": column, "expression": identifier(column)} for column in chart.columns]
    query = {"datasetName": chart.dataset, "fields": fields, "disaggregated": True}
    name = chart.name or f"{re.sub(r'[^A-Za-z0-9_-]', '_', page)[:50]}_{len(before) + 1}"
    return {
        "widget": {"name": name, "queries": [{"name": "main_query", "query": query}], "spec": spec},
        "position": dict(zip(_PLACE, chart.at or _next_place(chart.chart, before), strict=True)),
    }


def _chart(item: Document, page: str, before: list[Document]) -> Document | None:
    try:
        widget = item["widget"]
        spec, query = widget["spec"], widget["queries"][0]["query"]
        short = {"chart": spec["widgetType"]}
        short |= {"title": spec["frame"]["title"]} if "frame" in spec else {}
        short |= {"dataset": query["datasetName"], "columns": [f["name"] for f in query["fields"]]}
        usual = _item(short, page, before)
        if usual["widget"]["name"] != widget["name"]:
            short["name"] = widget["name"]
        if usual["position"] != item["position"]:
            short["at"] = [item["position"][key] for key in _PLACE]
        return short if _item(short, page, before) == item else None
    except (LookupError, TypeError, ValueError):
        return None


def comparable(document: Document) -> Document:
    return serialized(document)


def problem(document: Document) -> str | None:
    title, whole_ = document["title"], serialized(document)
    if len(title) > MAX_TITLE:
        return f"A dashboard's title has at most {MAX_TITLE} characters."
    if title.endswith((".json", ".lvdash", ".yml")):
        return "A dashboard's title cannot end in .json, .lvdash or .yml."
    datasets = [each["name"] for each in whole_.get("datasets", ())]
    pages = whole_.get("pages", ())
    for what, names in {"datasets": datasets, "pages": [page["name"] for page in pages]}.items():
        if (twice := repeated(names)) is not None:
            return f"Two {what} are named {twice!r}."
    for page in pages:
        layout = page.get("layout", ())
        if (twice := repeated(item["widget"]["name"] for item in layout)) is not None:
            return f"Two widgets are named {twice!r}."
        for item in layout:
            if why := _widget_problem(item, datasets):
                return f"The widget {item['widget']['name']!r} {why}."
    return None


def _widget_problem(item: Document, datasets: list[str]) -> str | None:
    widget, place = item["widget"], item.get("position", {})
    if not _WIDGET_NAME.fullmatch(widget["name"]):
        return "needs a name of at most 60 letters, digits, - or _"
    if place.get("x", 0) < 0 or place.get("x", 0) + place.get("width", 0) > GRID_WIDTH:
        return f"is outside the grid, which is {GRID_WIDTH} wide"
    queries_ = [each["query"] for each in widget.get("queries", ())]
    if lost := next((q["datasetName"] for q in queries_ if q["datasetName"] not in datasets), None):
        return f"shows the dataset {lost!r}, which is not there"
    fields = {field["name"] for query in queries_ for field in query.get("fields", ())}
    if unknown := set(_field_names(widget.get("spec"))) - fields:
        return f"shows {min(unknown)!r}, which is none of its fields"
    return None


def _field_names(spec: Any) -> Iterator[str]:
    if isinstance(spec, dict):
        yield from filter(None, [spec.get("fieldName")])
        spec = list(spec.values())
    for each in spec if isinstance(spec, list) else ():
        yield from _field_names(each)


def queries(document: Document) -> Iterator[Sql]:
    widgets = [each for page in document.get("pages", ()) for each in page.get("widgets", ())]
    for dataset in document.get("datasets", ()):
        name, sql = dataset["name"], dataset.get("sql")
        text = "".join(sql) if isinstance(sql, list) else sql or whole(dataset.get("query"))
        if not text:  # it is on a metric view, or on an uploaded file
            continue
        parts = [dataset.get("catalog"), dataset.get("schema")]
        namespace = ".".join(identifier(str(part)) for part in parts) if all(parts) else None
        parameters = tuple(str(each.get("keyword")) for each in dataset.get("parameters", ()))
        used = (each for each in widgets if "chart" in each and each["dataset"] == name)
        columns = tuple(dict.fromkeys(column for each in used for column in each["columns"]))
        label = f"The dataset {dataset.get('displayName') or name!r}"
        yield Sql(label, text, namespace, parameters, columns=columns)
