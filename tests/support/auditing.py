"""Reading the auditor's report back, from either of its forms."""

import html
import re
from pathlib import Path

import openpyxl


def read_page(text):
    """Each section's lines, as dictionaries by heading."""
    sections = {}
    for part in text.split('<h2 id="')[1:]:
        headings = re.findall(r"<th style[^>]*>(.*?)</th>", part)
        lines = (re.findall("<td>(.*?)</td>", row, re.S) for row in part.split("<tr")[1:])
        sections[re.search(">(.*?) <small", part)[1]] = [
            dict(zip(headings, map(html.unescape, cells), strict=False)) for cells in lines if cells
        ]
    return sections


def read_book(path):
    sections = {}
    for sheet in openpyxl.load_workbook(path):
        headings, *lines = sheet.values
        sections[sheet.title] = [
            {name: cell or "" for name, cell in zip(headings, line, strict=True)} for line in lines
        ]
    return sections


def audit(cli, *arguments, status=0):
    ran = cli("export", "audit", *arguments)
    assert ran.status == status, ran.err
    return read_page(Path("audit.html").read_text("utf-8"))


def cells(lines, *headings):
    return [tuple(line[heading] for heading in headings) for line in lines]
