"""Judging columns by their names alone."""

from lakevet.core.model.live import ColumnState
from lakevet.core.personal.classify import classify
from lakevet.core.personal.rulebook import load_rulebook
from lakevet.core.settings import Settings
from support.build import table_state


def judged(described):
    """For "table: column +column", the columns found personal, and those that + marks."""
    name, *marked = described.replace(":", "").split()
    state = table_state(f"a.b.{name}", *(ColumnState(c.lstrip("+"), "string") for c in marked))
    matches = classify(load_rulebook(Settings()), state, None)
    personal = [key for key, each in matches.items() if any(m.is_personal for m in each)]
    return personal, [column[1:].lower() for column in marked if column[0] == "+"]
