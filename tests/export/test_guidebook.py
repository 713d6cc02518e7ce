"""What the pages say. tests/peers opens them in Chromium."""

import html
import re
from pathlib import Path

from support import build
from support.exporting import BINS, DEPOTS, TEXTS


def page(name):
    return Path("guidebook", name).read_text(encoding="utf-8")


def words(name):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page(name))).split())


def test_every_link_leads_to_something_in_the_book(yard, cli):
    build.add(yard, build.comment("id", "Its key", "yard.core.100%#?\\é"))
    cli("export", "guidebook")
    for file in Path("guidebook").rglob("*.html"):
        links = re.findall(r'<[^>]*\b(?:href|src)="([^"#]*)#?([^"]*)"', file.read_text("utf-8"))
        assert links
        for path, anchor in links:
            target = (file.parent / path if path else file).read_text("utf-8")
            assert not anchor or f'id="{anchor}"' in target


def test_keys_link_both_ways_and_in_the_diagram(yard, cli):
    cli("export", "guidebook")
    for here, there in ((BINS, DEPOTS), (DEPOTS, BINS)):
        diagram, lists = page(f"tables/{here}.html").partition("<svg")[2].split("</svg>")
        assert f'href="{there}.html' in diagram and f'href="{there}.html' in lists
    assert "qa-east" not in page(f"tables/{DEPOTS}.html").partition("<main>")[2]


def test_it_shows_coverage_badges_and_who_approved_what(yard, cli):
    cli("export", "guidebook")
    assert "Columns described 55% 10 of 18" in words("index.html")
    assert "PII Identifies a person · 1 column" in words("index.html")
    bins = words(f"tables/{BINS}.html")
    assert "email varchar(40) No description team: {{ crm }} PII" in bins
    assert re.search(r"email Sensitivity protected · pii ana \d{4}-\d\d-\d\d accepted", bins)
    assert TEXTS[4] in bins and "\u202e" not in bins and "\x1b" not in bins
