"""An outline as text of bounded length: for a terminal, and as Markdown for a pull request."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from ..display import counted
from .changes import Change, cut
from .outline import Heading, Outline

LINES, LEFT_OUT_LINES, NOTE_LINES = 60, 10, 40
PLACE_WIDTH = 32
SENTENCE_WIDTH = 1_000
MARKDOWN_WIDTH = 320
# In bytes, which no way of counting characters exceeds. GitHub takes 65,536, and the rest is
# left for the frame and for what a job adds.
MARKDOWN_BYTES, NOTE_BYTES, LEFT_OUT_BYTES = 60_000, 20_000, 10_000
_PLAIN_WORDS = re.compile(r"[A-Za-z]+[,:.]?(?: (?:[A-Za-z]+|\d{1,3}(?:,\d{3})*)[,:.]?)*")


def _lines(outline: Outline, width: int) -> Iterator[str]:
    """One for each of the outline's. Each starts with a sign of ours, never with users' text."""
    for index, line in enumerate(outline):
        if isinstance(line, Heading):
            yield f"# {cut(line.label, SENTENCE_WIDTH)}{' (risky)' * line.is_risky}"
            continue
        page = outline.page(outline.group_at(index))
        place = cut(line.place, 255).ljust(min(page.place_width, PLACE_WIDTH))
        start = f"{line.sign} {place}{'  ' * bool(place)}{line.noun:<{page.noun_width}}  "
        risks = f"  ! {', '.join(line.risks)}" if line.risks else ""
        evidence = f"  [{cut(line.evidence, 300)}]" if line.evidence else ""
        yield start + line.brief(max(40, width - len(start) - len(risks))) + risks + evidence


def _changes(outline: Outline, lines: list[str], advice: str) -> tuple[list[str], str | None]:
    """The first lines without a heading left bare, and a sentence on the changes after them."""
    if len(lines) == len(outline):
        return lines, None
    if lines and not isinstance(outline[len(lines) - 1], Change):
        lines = lines[:-1]
    first = outline.group_at(len(lines))
    rest = [group.heading for group in outline.groups[first:]]
    shown = max(0, len(lines) - outline.start_of(first) - 1)
    changes = sum(each.changes for each in rest) - shown
    risky = sum(each.changes for each in rest if each.is_risky) - shown * rest[0].is_risky
    objects = counted(len({each.target for each in rest}), "object")
    said = f"Not shown: {counted(changes, 'change')} on {objects}, {risky:,} of them risky."
    return lines, f"{said} {advice}"


def _listed(
    sentences: Iterable[str],
    total: int,
    noun: str,
    take: Callable[[Iterable[str]], Iterable[str]],
    advice: str,
) -> tuple[list[str], list[str]]:
    """The sentences that `take` keeps, and one on the rest if there are any."""
    kept = list(take(cut(each, SENTENCE_WIDTH) for each in sentences))
    more = total - len(kept)
    return kept, [f"Not shown: {more:,} more {noun}. {advice}"] if more else []


def summary(outline: Outline, width: int, advice: str) -> list[str]:
    """The totals and cautions come last, beside the question. `advice` says how to see it all."""
    lines, unseen = _changes(outline, list(islice(_lines(outline, width), LINES)), advice)
    left = (each.sentence() for each in outline.left_out)
    left, more_left = _listed(
        left, len(outline.left_out), "left out", lambda all_: islice(all_, LEFT_OUT_LINES), advice
    )
    notes, more_notes = _listed(
        outline.notes, len(outline.notes), "cautions", lambda all_: islice(all_, NOTE_LINES), advice
    )
    body = [*lines, *filter(None, [unseen]), *left, *more_left]
    headline = f"{outline.tally()} {outline.headline}" if len(outline) else outline.headline
    return [*body, *[""] * bool(body), headline, *(f"! {each}" for each in notes), *more_notes]


def _within(lines: Iterable[str], size: int) -> Iterator[str]:
    for line in lines:
        if (size := size - len(line.encode()) - 1) < 0:
            return
        yield line


def _code(text: str) -> str:
    """In a code span nothing is a link, a mention or HTML."""
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks} {text} {ticks}"


def _items(sentences: Iterable[str], size: int) -> Iterator[str]:
    texts = (each if _PLAIN_WORDS.fullmatch(each) else _code(each) for each in sentences)
    return _within((f"- {text}" for text in texts), size)


def markdown(outline: Outline, digest: str, query: str) -> str:
    advice = "`lakevet plan` prints all of it."
    notes, more_notes = _listed(
        outline.notes, len(outline.notes), "cautions", lambda all_: _items(all_, NOTE_BYTES), advice
    )
    left = (each.sentence() for each in outline.left_out)
    left, more_left = _listed(
        left, len(outline.left_out), "left out", lambda all_: _items(all_, LEFT_OUT_BYTES), advice
    )
    scope = "" if query == "all" else f" of {_code(cut(query, 200))}"
    tally = f"**{outline.tally()}** " if len(outline) else ""
    top = [f"### lakevet plan{scope}", tally + outline.headline, "\n".join(notes), *more_notes]
    end = ["#### Left out" * bool(left), "\n".join(left), *more_left, f"Digest `{digest}`."]
    room = MARKDOWN_BYTES - sum(len(part.encode()) + 2 for part in (*top, *end))
    lines = list(_within(_lines(outline, MARKDOWN_WIDTH), room))
    lines, unseen = _changes(outline, lines, advice)
    block = "\n".join(["```diff", *lines, "```"]) if lines else None
    return "\n\n".join(filter(None, [*top, block, unseen, *end])) + "\n"
