"""Genie spaces and dashboards, with the rules that Databricks documents for them."""

import json
import re
import threading
import uuid

from .faults import DROP_REPLY, DROP_REQUEST, Call, Dropped, Http

SPACES, DASHBOARDS = "/api/2.0/genie/spaces", "/api/2.0/lakeview/dashboards"
HOME = "/Users/steward"


def refuse_unless(holds, message, status=400, code="INVALID_PARAMETER_VALUE"):
    if not holds:
        raise Http(status, body={"error_code": code, "message": message})


class Collection:
    """Writes take faults as SQL does, matched against `POST /path {body}`."""

    def __init__(self, server):
        self.server = server
        self.items, self.trash = {}, {}
        """By id, as a GET gives them."""
        self.folders = {HOME, "/Shared"}
        self.read_only = set()
        """Ids on which the client lacks CAN EDIT."""
        self._lock = threading.RLock()

    def answer(self, request):
        id_ = request.path.removeprefix(self.path).strip("/")
        if request.method == "GET":
            with self._lock:
                return self.get(id_, request.query) if id_ else self.page(request.query)
        line = f"{request.method} {request.path} {request.body.decode()}".strip()
        fault = self.server.receive(line)
        if isinstance(fault, Http):
            raise fault
        if fault == DROP_REQUEST:
            raise Dropped
        around = fault if isinstance(fault, Call) else Call()
        around.before()
        with self._lock:
            if request.method == "DELETE":
                self.trash[id_], reply = self.editable(id_), {}
                del self.items[id_]
            else:
                body = json.loads(request.body)
                reply = self.update(id_, **body) if id_ else self.create(**body)
        around.after()
        if fault == DROP_REPLY:
            raise Dropped
        return reply

    def page(self, query):
        start, size = int(query.get("page_token", 0)), min(int(query.get("page_size", 20)), 100)
        chosen = list(self.items.values())[::-1][start : start + size]
        listed = [{key: each[key] for key in self.listed if key in each} for each in chosen]
        more = {"next_page_token": str(start + size)} if start + size < len(self.items) else {}
        return ({self.plural: listed} if listed else {}) | more

    def editable(self, id_):
        refuse_unless(id_ in self.items, "It does not exist.", 404, "RESOURCE_DOES_NOT_EXIST")
        refuse_unless(id_ not in self.read_only, "It takes CAN EDIT.", 403, "PERMISSION_DENIED")
        return self.items[id_]

    def get(self, id_, query):
        return self.editable(id_)

    def create(self, **fields):
        return self.store({self.id_key: uuid.uuid4().hex, "parent_path": HOME} | fields)

    def update(self, id_, etag=None, **fields):
        old = self.editable(id_)
        refuse_unless(etag in (None, old["etag"]), "It has been modified.", 409, "ABORTED")
        return self.store(old | fields)

    def store(self, item):
        refuse_unless(item.keys() <= {*self.fields, "etag", "parent_path"}, "Unknown field.")
        refuse_unless(item["parent_path"] in self.folders, "The folder does not exist.")
        body = json.loads(item[self.body_key])
        self.validate(item, body)
        self.items.pop(item[self.id_key], None)  # the newest is listed first
        stored = item | {"etag": uuid.uuid4().hex, self.body_key: json.dumps(body, indent=2)}
        self.items[item[self.id_key]] = stored
        return stored

    def body(self, id_):
        return json.loads(self.items[id_][self.body_key])


class Spaces(Collection):
    path, plural, id_key, body_key = SPACES, "spaces", "space_id", "serialized_space"
    listed = ("space_id", "title", "description", "warehouse_id")
    fields = (*listed, body_key)

    def get(self, id_, query):
        item = super().get(id_, query)
        is_whole = query.get("include_serialized_space") == "true"
        return item if is_whole else {key: item[key] for key in self.listed if key in item}

    def validate(self, item, body):
        refuse_unless(item.get("warehouse_id"), "A warehouse is needed.")
        refuse_unless(re.fullmatch("[^/]+", item.get("title", "New")), "Bad title.")
        refuse_unless(len(item.get("description", "").encode()) <= 16_384, "Long description.")
        refuse_unless(body.get("version") in (1, 2), "Bad version.")
        held, told = body.get("data_sources", {}), body.get("instructions", {})
        sources = sorted_by("identifier", held.get("tables"), held.get("metric_views"))
        refuse_unless(any(held.values()) and len(sources) <= 50, "It takes 1 to 50 sources.")
        for source in sources:
            refuse_unless(source["identifier"].count(".") == 2, "Bad identifier.")
            sorted_by("column_name", source.get("column_configs"))
        benchmarks = body.get("benchmarks", {}).get("questions", [])
        questions = sorted_by("id", body.get("config", {}).get("sample_questions"), benchmarks)
        texts, joins = told.get("text_instructions", []), told.get("join_specs", [])
        taught = sorted_by(
            "id", texts, told.get("example_question_sqls"), told.get("sql_functions")
        )
        snippets = sorted_by("id", joins, *told.get("sql_snippets", {}).values())
        for group in (questions, taught + snippets):
            ids = [each["id"] for each in group]
            refuse_unless(all(re.fullmatch("[0-9a-f]{32}", each) for each in ids), "Bad id.")
            refuse_unless(len(set(ids)) == len(ids), "Duplicate id.")
        for entries, limit in ((texts, 1), (taught, 100), (snippets, 200), (benchmarks, 500)):
            refuse_unless(len(entries) <= limit, f"More than {limit}.")
        for join in joins:
            ending = "--rt=FROM_RELATIONSHIP_TYPE_(ONE|MANY)_TO_(ONE|MANY)--"
            refuse_unless(re.fullmatch(ending, join["sql"][-1]), "Bad join.")
        for key, value in pairs(body):
            is_text = key in ("question", "sql", "content", "description")
            refuse_unless(not is_text or isinstance(value, list), f"{key} is a list.")
            for each in value if isinstance(value, list) else [value]:
                refuse_unless(not isinstance(each, str) or len(each) <= 25_000, "Long string.")


class Dashboards(Collection):
    path, plural = DASHBOARDS, "dashboards"
    id_key, body_key = "dashboard_id", "serialized_dashboard"
    listed = ("dashboard_id", "display_name", "warehouse_id")
    fields = (*listed, body_key)

    def validate(self, item, body):
        title = item.get("display_name", "")
        is_file = title.endswith((".json", ".lvdash", ".yml"))
        refuse_unless(re.fullmatch("[^/]{1,500}", title) and not is_file, "Bad name.")
        others = (each for id_, each in self.items.items() if id_ != item[self.id_key])
        taken = {(each["parent_path"], each["display_name"]) for each in others}
        is_free = (item["parent_path"], title) not in taken
        refuse_unless(is_free, "The name is taken.", 409, "RESOURCE_ALREADY_EXISTS")
        datasets, pages = body.get("datasets", []), body.get("pages", [])
        for named in (
            datasets,
            pages,
            *([i["widget"] for i in p.get("layout", [])] for p in pages),
        ):
            refuse_unless(len({each["name"] for each in named}) == len(named), "Duplicate name.")
        for placed in (each for page in pages for each in page.get("layout", [])):
            widget, at = placed["widget"], placed["position"]
            refuse_unless(re.fullmatch(r"[\w-]{1,60}", widget["name"], re.ASCII), "Bad widget.")
            refuse_unless(0 <= at["x"] <= 12 - at["width"], "Outside the grid.")
            queries = [each["query"] for each in widget.get("queries", [])]
            known = {each["name"] for each in datasets}
            refuse_unless({q["datasetName"] for q in queries} <= known, "Unknown dataset.")
            fields = {field["name"] for query in queries for field in query["fields"]}
            shown = {value for key, value in pairs(widget) if key == "fieldName"}
            refuse_unless(shown <= fields, "Unknown field.")


def sorted_by(key, *lists):
    """All their entries."""
    for entries in filter(None, lists):
        keys = [each[key] for each in entries]
        refuse_unless(keys == sorted(set(keys)), f"A list must be sorted by {key}, and unique.")
    return [each for entries in filter(None, lists) for each in entries]


def pairs(value):
    if isinstance(value, dict):
        yield from value.items()
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from pairs(each)
