import html
import re
import subprocess
from pathlib import Path

import pytest

from support.exporting import BINS, TEXTS, fill_yard


@pytest.fixture(autouse=True)
def guidebook(review, cli):
    fill_yard(review)
    cli("export", "guidebook")


def rendered(page, query=""):
    """The page as Chromium has it once its scripts have run."""
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    flags += [f"--user-data-dir={Path('profile').absolute()}", "--virtual-time-budget=5000"]
    url = Path("guidebook", page).absolute().as_uri() + query
    command = ["chromium", *flags, "--dump-dom", url]
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=240).stdout


def assert_inert(dom):
    assert "Data dictionary" in re.search("<title>(.*?)</title>", dom)[1]
    assert "<img" not in dom and "<script>" not in dom
    assert TEXTS[4] in html.unescape(dom)


def test_a_script_in_a_comment_is_shown_and_not_run():
    assert_inert(rendered(f"tables/{BINS}.html"))


def test_search_finds_a_column_by_its_comment_and_links_to_it():
    dom = rendered("index.html", "?q=ONERROR+bins")
    assert_inert(dom)
    assert "1 match<" in dom and "<main hidden" in dom
    assert re.findall(r'class="result" href="([^"]+)"', dom) == [f"tables/{BINS}.html#c11"]
