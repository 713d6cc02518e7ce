"""Entity types for tables, and roles for columns."""

from collections.abc import Iterable
from pathlib import Path

from ..core.suggest.options import SuggestOptions
from ..core.suggest.report import SuggestReport
from ..core.suggest.run import suggest
from ..core.workbench import Workbench
from .frames import Incomplete

Ontologies = str | Path | Iterable[str | Path]


def suggest_entities(bench: Workbench, pattern: str, ontology: Ontologies) -> SuggestReport:
    sources = [ontology] if isinstance(ontology, str | Path) else ontology
    report = suggest(bench, "entities", pattern, SuggestOptions(ontology=tuple(map(str, sources))))
    if not report.complete:
        raise Incomplete(" ".join(report.complaints()[:3]), report)
    return report
