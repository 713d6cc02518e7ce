"""The filter bar, saved filters and the order of the list."""

from ...core.errors import LakevetError
from ...core.review.filters import complete_query, filters_of, remember_filter
from ...core.review.query import EVERYTHING, Query
from ...core.review.select import ORDERS
from ..widgets.choices import Choice
from .view import ReviewView

_ORDER_HINTS = {
    "table": "as the tables were imported",
    "risk": "lowered sensitivity, leaks and overwrites first",
    "confidence": "least sure first",
    "name": "by column name, across tables",
    "reads": "the most read tables first",
}


async def _use(screen: ReviewView, query: Query, at: int | None = None) -> None:
    screen.activate(screen.rows)
    await screen.select(query, at=at)
    await screen.work(
        "Saving", lambda _: remember_filter(screen.review, screen.bench.user, query.text)
    )


async def do_filter(screen: ReviewView) -> None:
    from ..dialogs.form import InputLine, ask_query

    filters = filters_of(screen.review, screen.bench.user)
    saved = screen.bench.settings.filters | filters.saved

    def choices(typed: str) -> list[Choice]:
        named = [
            Choice(text, f"saved as {name}")
            for name, text in saved.items()
            if typed in f"{name} {text}"
        ]
        recent = [
            Choice(text, "recent")
            for text in filters.history
            if typed in text and text not in saved.values()
        ]
        completions = [Choice(text) for text in complete_query(screen.review, typed)]
        return (
            [*completions, *named, *recent]
            if typed
            else [*recent[:1], *named, *recent[1:], *completions]
        )

    line = InputLine(
        choices=choices, placeholder='word "two words" /regex/ kind:pii is:leak -status:accepted'
    )
    if (query := await ask_query(screen, "filter", line)) is not None:
        await _use(screen, query)


async def do_back(screen: ReviewView) -> None:
    if screen.active is screen.tables:
        screen.activate(screen.rows)
    elif screen.rows.marked_count or screen.next_reason:
        screen.rows.clear_marks()
        screen.take_reason()
        screen.show_titles()
    elif screen.listing.query.text != EVERYTHING.text:
        await _use(screen, EVERYTHING, screen.rows.id_at_cursor)


async def do_save_filter(screen: ReviewView) -> None:
    from ..dialogs.form import Prompt

    text = screen.listing.query.text
    if text not in filters_of(screen.review, screen.bench.user).history:
        raise LakevetError(f"Only a filter typed after {screen.key_for('filter')} can be saved.")
    if name := await screen.ask(Prompt(f"a name for {text}", parse=str.strip)):
        await screen.work(
            "Saving", lambda _: remember_filter(screen.review, screen.bench.user, text, name)
        )
        screen.tell(f"Saved. The filter bar now offers {name}.", "good")


async def do_sort(screen: ReviewView) -> None:
    from ..dialogs.pick import Menu

    choices = [Choice(order, _ORDER_HINTS[order], order) for order in ORDERS]
    if choice := await screen.ask(Menu("sort by", choices, ORDERS.index(screen.listing.order))):
        if choice.value == "reads":
            from ...core.estate.lineage import count_reads

            await screen.work("Counting", lambda told: count_reads(screen.bench, told), remote=True)
        await screen.select(screen.listing.query, choice.value)
