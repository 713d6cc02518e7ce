"""Genie spaces and dashboards as people and Databricks' own editors write them."""

import json

from lakevet.core.kinds import KINDS
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target

LOADS, DEPOTS = "yard.core.loads", "yard.core.depots"
OBJECTS = {"genie": "genie_space", "dashboard": "dashboard"}


def document(kind, sql=f"SELECT count(*) AS n FROM {LOADS}", title="Yard", **more):
    if kind == "genie":
        own = {"tables": [LOADS], "examples": [{"question": "How many?", "sql": sql}]}
    else:
        page = {"name": "p", "widgets": [{"chart": "counter", "dataset": "d", "columns": ["n"]}]}
        own = {"datasets": [{"name": "d", "sql": sql}], "pages": [page]}
    return {"title": title} | own | more


def suggestion(kind, value=None, name="yard"):
    value = KINDS[kind].normalise(value or document(kind))
    return Suggestion(kind, Target(name, object=OBJECTS[kind]), value)


def collection(server, kind):
    return server.spaces if kind == "genie" else server.dashboards


THEIRS = {
    "genie": {
        "version": 2,
        "config": {"sample_questions": [{"id": "a" * 32, "question": ["One?", "Two?"]}], "new": 1},
        "data_sources": {
            "tables": [
                {
                    "identifier": LOADS,
                    "description": ["First line\n", "second"],
                    "column_configs": [
                        {"column_name": "grade", "enable_entity_matching": True, "synonyms": ["x"]}
                    ],
                }
            ],
            "volumes": [{"path": "/Volumes/yard/core/notes"}],
        },
        "instructions": {
            "text_instructions": [{"id": "b" * 32, "content": ["Be brief.\r\n", "Tonnes."]}],
            "example_question_sqls": [
                {
                    "id": "c" * 32,
                    "question": ["Of one grade?"],
                    "sql": ["SELECT tonnes\n", f"FROM {LOADS} WHERE grade = :grade; -- all"],
                    "parameters": [{"name": "grade", "type_hint": "STRING"}],
                }
            ],
            "sql_snippets": {
                "filters": [{"id": "d" * 32, "sql": ["loads.tonnes > 3"], "display_name": "Big"}],
                "measures": [{"id": "e" * 32, "sql": ["SUM(tonnes)"], "alias": "total"}],
            },
        },
        "benchmarks": {
            "questions": [
                {
                    "id": "f" * 32,
                    "question": ["Any?"],
                    "answer": [{"format": "SQL", "content": ["SELECT 1"]}],
                }
            ]
        },
    },
    "dashboard": {
        "datasets": [
            {
                "name": "7a",
                "displayName": "Theirs",
                "queryLines": ["SELECT grade\n", "FROM loads"],
                "catalog": "yard",
                "schema": "core",
            }
        ],
        "pages": [
            {
                "name": "9c",
                "layout": [
                    {
                        "widget": {"name": "note", "multilineTextboxSpec": {"lines": ["# Hi"]}},
                        "position": {"x": 0, "y": 0, "width": 6, "height": 1},
                    }
                ],
            }
        ],
        "uiSettings": {"genieSpace": {"isEnabled": False}},
    },
}


def make_theirs(server, kind, title="Yard"):
    """The id of one that somebody made in the workspace."""
    body = json.dumps(THEIRS[kind])
    if kind == "genie":
        fields = {"title": title, "description": "Ours.", "serialized_space": body}
        return server.spaces.create(warehouse_id="theirs", **fields)["space_id"]
    fields = {"display_name": title, "serialized_dashboard": body}
    return server.dashboards.create(warehouse_id="theirs", **fields)["dashboard_id"]
