"""The two questions that several screens ask: which rows, and why."""

from typing import Any

from ...core.review.query import Query, parse_query
from ..view import View
from .form import Entry, Prompt


async def ask_query(view: View[Any], title: str, entry: Entry) -> Query | None:
    """Nothing typed means every row; None if the user cancels."""
    prompt = Prompt(
        title, entry, parse=lambda text: parse_query(text.strip() or "all"), classes="top"
    )
    return await view.ask(prompt)


async def ask_reason(
    view: View[Any], current: str | None, title: str = "reason for the next decision"
) -> str | None:
    """The reason from now on: cancelling keeps the current one, and nothing typed clears it."""
    typed = await view.ask(Prompt(title, Entry(text=current or "")))
    return current if typed is None else typed.strip() or None
