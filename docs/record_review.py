"""Make review.svg again: play keys on the demo, and write the screens as one animation.

    python docs/record_review.py [FILE]

GitHub shows an SVG as an image, with no scripts and no fonts from elsewhere, so this is CSS alone.
"""

import asyncio
import os
import sys
import tempfile
from html import escape
from pathlib import Path

from rich.cells import cell_len
from rich.segment import Segment
from textual.pilot import Pilot

from lakevet.core.review.query import parse_query
from lakevet.core.review.select import count_rows
from lakevet.sample_data.demo import open_demo
from lakevet.tui.launch import make_app
from lakevet.tui.theme import PALETTES

COLUMNS, LINES, CELL, LINE = 110, 28, 8, 17
COLOURS = PALETTES["dark"]
# The keys, what must show before the picture is taken, the caption, and its seconds.
STORY = [
    (
        "",
        "decided",
        "A model's suggestions, beside what the catalog holds and what the data says",
        3,
    ),
    ("m", "bigint", "m  puts each column on one line", 2),
    ("jjjj", "also accepts", "j  moves down", 2),
    ("a", "2 of", "a  accepts the comment and its sensitivity", 2),
    ("jjj", "10 of 240", "The data disproves this comment's “Never null”", 3.5),
    ("f", "3 of", "f  drops that claim, and accepts the rest", 2),
    ("AC", "Held back", "A  accepts all but the risky rows; C checks them first", 3),
    ("4", "[x]", "4  lets one flag through", 2),
    ("yp", "✓ Preflight", "p  shows the plan", 3),
    ("y", "Run 1 finished", "y  applies it, and reads it back", 3.5),
]
Frame = list[list[Segment]]


async def _showing(pilot: Pilot, words: str) -> Frame:
    """The screen, once it has these words and has stopped changing."""
    before = None
    async with asyncio.timeout(120):
        while True:
            await pilot.pause(0.5)
            strips = pilot.app.screen._compositor.render_strips()
            if (text := "\n".join(each.text for each in strips)) == before and words in text:
                return [list(strip.simplify()) for strip in strips]
            before = text


async def _play(folder: Path) -> list[Frame]:
    frames, unchecked = [], parse_query("table:patients,lab_results is:unchecked")
    with open_demo(folder) as bench:
        async with make_app(bench).run_test(size=(COLUMNS, LINES)) as pilot:
            await pilot.press("escape")  # past the orientation
            async with asyncio.timeout(120):
                while count_rows(bench.review, unchecked):
                    await pilot.pause(0.2)
            for keys, words, _, _ in STORY:
                await pilot.press(*keys)
                frames.append(await _showing(pilot, words))
    return frames


def _line(segments: list[Segment], classes: dict[str, str]) -> str:
    """Each run of text is stretched to its cells, since the reader's font is not known."""
    boxes, texts, at = [], [], 0
    for text, style, _ in segments:
        ink = style.color.get_truecolor().hex if style and style.color else COLOURS.ink
        paper = style.bgcolor.get_truecolor().hex if style and style.bgcolor else COLOURS.paper
        ink, paper = (paper, ink) if style and style.reverse else (ink, paper)
        if paper != COLOURS.paper:
            size = f'width="{cell_len(text) * CELL}" height="{LINE}"'
            boxes.append(f'<rect x="{at * CELL}" y="-13" {size} fill="{paper}"/>')
        if words := text.strip():
            css = f"fill:{ink}" + ";font-weight:700" * bool(style and style.bold)
            name = classes.setdefault(css, f"c{len(classes)}")
            x, width = (at + text.index(words)) * CELL, cell_len(words) * CELL
            texts.append(
                f'<text x="{x}" textLength="{width}" class="{name}">{escape(words)}</text>'
            )
        at += cell_len(text)
    return "".join(boxes + texts)


def animation(frames: list[Frame]) -> str:
    """The frames lie side by side, and the strip steps past. A line is drawn once, then reused."""
    classes: dict[str, str] = {}
    drawn: dict[str, str] = {}
    width, height = COLUMNS * CELL + 16, (LINES + 2) * LINE + 16
    whole, elapsed, steps, strip = sum(step[3] for step in STORY), 0.0, [], []
    for number, (frame, (_, _, caption, seconds)) in enumerate(zip(frames, STORY, strict=True)):
        names = [drawn.setdefault(_line(each, classes), f"l{len(drawn)}") for each in frame]
        uses = "".join(f'<use href="#{name}" y="{y * LINE}"/>' for y, name in enumerate(names))
        said = f'<text x="8" y="{height - 34}" class="said">{escape(caption)}</text>'
        strip.append(f'<g transform="translate({number * width + 8} 21)">{uses}{said}</g>')
        steps.append(f"{100 * elapsed / whole:.1f}%{{transform:translateX({-number * width}px)}}")
        elapsed += seconds
    style = [
        "text{font:13.3px ui-monospace,Menlo,Consolas,monospace;white-space:pre}",
        *(f".{name}{{{css}}}" for css, name in classes.items()),
        f".said{{fill:{COLOURS.warning};font-size:15px}}",
        f"#strip{{animation:play {whole}s step-end infinite}}@keyframes play{{{''.join(steps)}}}",
        "@media (prefers-reduced-motion:reduce){#strip{animation:none}}",
    ]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" xml:space="preserve">',
        "<title>A review in lakevet, from the first row to the apply</title>",
        f"<style>{''.join(style)}</style><defs>",
        *(f'<g id="{name}">{line}</g>' for line, name in drawn.items()),
        f'</defs><rect width="{width}" height="{height}" rx="8" fill="{COLOURS.paper}"/>',
        '<g id="strip">',
        *strip,
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def main() -> None:
    path = (
        Path(sys.argv[1]).resolve()
        if sys.argv[1:]
        else Path(__file__).resolve().with_name("review.svg")
    )
    with tempfile.TemporaryDirectory() as folder:
        # Nothing of the person who records it: no name, settings, keymap or theme.
        for name in [each for each in os.environ if each.startswith(("LAKEVET_", "NO_COLOR"))]:
            del os.environ[name]
        os.environ.update(LAKEVET_USER="steward", LOGNAME="steward", XDG_CONFIG_HOME=folder)
        os.chdir(folder)
        path.write_text(animation(asyncio.run(_play(Path(folder)))), encoding="utf-8")


if __name__ == "__main__":
    main()
