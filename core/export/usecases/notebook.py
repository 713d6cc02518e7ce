"""A use case as a Jupyter notebook, which Databricks imports."""

import re
from typing import Any, NamedTuple

from ...display import visible
from ...documents import json_text
from ...kinds.use_case_trial import query_of, why_not_run
from ...model.use_case import UseCase
from ...sql.read_only import limited

MAX_ROWS = 1_000
_MARKUP = re.compile(r"[!#$&()*+/:<=>@\[\\\]^_`{|}~-]|\.(?=\S)|(?<=\d)\.")


class Entry(NamedTuple):
    case: UseCase
    file: str
    status: str
    is_contradicted: bool


def notebook(entry: Entry) -> str:
    case = entry.case
    facts = {"Domain": case.domain, "Technique": case.technique, "Tables": ", ".join(case.tables)}
    facts |= {"Feasibility": case.feasibility_text(), "Test": entry.status}
    blocks = [f"# {_text(case.title)}", _text(case.problem), _text(case.solution), _list(facts)]
    if guessed := case.model_estimates.lines():
        blocks += ["## A model's estimates", _list(guessed)]
    cells = [_cell("markdown", "\n\n".join(filter(None, blocks)))]
    if case.sql.strip() and (why := why_not_run(case)):
        said = f"The SQL is not given as a cell, since {why}: {case.sql}"
        cells.append(_cell("markdown", _text(said)))
    elif case.sql.strip():
        text = query_of(case)
        code = _cell("code", f"%sql\n{limited(text)(text, MAX_ROWS)}")
        cells.append(code | {"execution_count": None, "outputs": []})
    metadata = {"language_info": {"name": "python"}}
    return json_text({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})


def _cell(type_: str, source: str) -> dict[str, Any]:
    return {"cell_type": type_, "metadata": {}, "source": source}


def _list(facts: dict[str, str]) -> str:
    return "\n".join(f"- **{label}:** {_text(text)}" for label, text in facts.items() if text)


def _text(text: str) -> str:
    """With entities, since a backslash before a bracket starts a formula in a notebook."""
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", visible(" ".join(text.split())))
