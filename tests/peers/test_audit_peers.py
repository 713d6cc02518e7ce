import os
import subprocess
from pathlib import Path

import pytest

from support import build
from support.auditing import cells, read_book, read_page
from support.exporting import TEXTS, save_with_libreoffice

REASONS = [TEXTS[0], TEXTS[4], "</td></table><h1>", "=1+1", "+44", "@x", "007", "1/2", "TRUE"]


@pytest.fixture(autouse=True)
def decided(review, cli):
    build.add(review, *(build.pii(f"c{number}", "pii") for number in range(len(REASONS))))
    for number, reason in enumerate(REASONS):
        assert cli("accept", f"column:c{number}", "--reason", reason).status == 0


def test_chromium_shows_reasons_as_text(cli):
    cli("export", "audit")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    flags += [
        f"--user-data-dir={Path('profile').absolute()}",
        *["--no-sandbox"] * (not os.geteuid()),
    ]
    command = ["chromium", *flags, "--dump-dom", Path("audit.html").absolute().as_uri()]
    dom = subprocess.run(command, check=True, capture_output=True, text=True, timeout=240).stdout
    assert "<title>Audit of lakevet.db</title>" in dom
    assert "<img" not in dom and "<script" not in dom
    assert cells(read_page(dom)["Sensitive columns"], "Why") == [(each,) for each in REASONS]


def test_libreoffice_keeps_reasons_as_text(cli):
    cli("export", "audit", "-o", "audit.xlsx")
    saved = read_book(save_with_libreoffice("audit.xlsx", "xlsx"))
    assert saved == read_book("audit.xlsx")
    assert cells(saved["Sensitive columns"], "Why") == [(each,) for each in REASONS]
