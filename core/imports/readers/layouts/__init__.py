"""The layouts of rows that lakevet reads, told apart by their header."""

from collections.abc import Mapping

from ..grid import Sheet
from .base import Header, Layout
from .classifier import CLASSIFIER
from .ddl import DDL
from .dictionary import CONTAINERS, DICTIONARY
from .genie import GENIE_SPACES
from .keys import FK_PREDICTIONS
from .metrics import METRIC_VIEWS
from .ontology import COLUMN_PROPERTIES, ENTITIES
from .overrides import OVERRIDES
from .pipeline import COMMENT, DOMAIN, LOG, PI
from .web_app import WEB_APP

LAYOUTS = [
    *(ENTITIES, COLUMN_PROPERTIES, METRIC_VIEWS, GENIE_SPACES),
    *(LOG, OVERRIDES, DOMAIN, COMMENT, PI, CLASSIFIER, WEB_APP),
    *(CONTAINERS, DICTIONARY, DDL, FK_PREDICTIONS),
]
"""The first that matches is used, so the more particular come first."""


def layout_of(cells: list[str], given: Mapping[str, str] | None = None) -> Layout | None:
    """With what `--columns` has `given`, only a dictionary will do."""
    header = Header(Sheet("", cells, iter(())), given or {})
    if header.has("suggested", "decision", "value"):
        return None  # an owner's answers, whose own notes must not pass for comments
    return next(
        (each for each in ([DICTIONARY] if given else LAYOUTS) if each.matches(header)), None
    )
