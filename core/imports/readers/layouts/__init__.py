"""The layouts of rows that lakevet reads, told apart by their header."""

from .base import Header, Layout
from .ddl import DDL
from .described import DICTIONARY, WEB_APP
from .keys import FK_PREDICTIONS
from .overrides import OVERRIDES
from .pipeline import COMMENT, DOMAIN, LOG, PI

LAYOUTS = [LOG, OVERRIDES, DOMAIN, COMMENT, PI, WEB_APP, DICTIONARY, DDL, FK_PREDICTIONS]
"""The first that matches is used, so the more particular come first."""


def layout_of(names: list[str]) -> Layout | None:
    header = Header(names)
    if header.has("suggested", "decision", "value"):
        return None  # an owner's answers, whose own notes must not pass for comments
    return next((layout for layout in LAYOUTS if layout.matches(header)), None)
