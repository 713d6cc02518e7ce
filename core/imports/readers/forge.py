"""The use cases in the JSON that Databricks Forge exports."""

from collections.abc import Iterator

from ...errors import LakevetError
from ...kinds import KINDS
from ...model.source import Item, Problem, Remark
from ...model.suggestion import Suggestion
from ...model.target import Target
from ...model.use_case import USE_CASE, name_for
from .documents import Entry
from .targets import Tables

_TEXTS = {"title": "name", "domain": "domain", "subdomain": "subdomain", "problem": "statement"}
_TEXTS |= {"solution": "solution", "technique": "analyticsTechnique", "sql": "sqlCode"}
_ESTIMATES = {"summary": "businessValue", "beneficiary": "beneficiary", "sponsor": "sponsor"}


def is_forge(document: Entry) -> bool:
    return isinstance(document.get("useCases"), list)


def forge_items(source: str, document: Entry, tables: Tables) -> Iterator[Item]:
    taken: dict[str, int] = {}
    for number, entry in enumerate(document["useCases"], 1):
        try:
            value = _value(entry if isinstance(entry, Entry) else Entry(), tables)
        except LakevetError as error:
            yield Problem(f"{source}, use case {number}", str(error))
            continue
        name = name_for(str(value["title"]))
        taken[name] = taken.get(name, 0) + 1
        name += f"__{taken[name]}" if taken[name] > 1 else ""
        yield Suggestion("usecase", Target(name, object=USE_CASE), value)
    yield Remark(
        "Forge's feasibility, impact and overall scores were left out. "
        "`lakevet quality` measures feasibility for the report."
    )


def _value(entry: Entry, tables: Tables) -> dict[str, object]:
    if not entry.text("name").strip():
        raise LakevetError("It has no name.")
    estimates: dict[str, object] = {ours: entry.text(key) for ours, key in _ESTIMATES.items()}
    own = entry.entry("userScores").text("priority")
    estimates["by"] = "Forge, with a person's priority" if own else "Forge"
    if priority := own or entry.entry("scores").text("priority"):
        try:
            estimates["priority"] = round(float(priority) * 100, 1)
        except ValueError as error:
            raise LakevetError(f"Its priority {priority[:30]!r} is not a number.") from error
    value: dict[str, object] = {ours: entry.text(key) for ours, key in _TEXTS.items()}
    value["tables"] = [_table(name, tables) for name in entry.texts("tablesInvolved")]
    return KINDS["usecase"].normalise(value | {"model_estimates": estimates})


def _table(name: str, tables: Tables) -> str:
    """One that can be no table stays as it is, so that its use case is contradicted."""
    try:
        return tables.named(name)
    except LakevetError:
        return name
