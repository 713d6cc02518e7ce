"""An exported Databricks notebook, cell by cell."""

import re
from collections.abc import Callable, Iterator

from .dialects import DATABRICKS
from .python_cells import PythonCells
from .said import PassedOver, Statement
from .walk import LOOKS_LIKE_METADATA, Walk

_BANNER = re.compile(r"\s*(--|#) Databricks notebook source")
_LANGUAGE = re.compile(r"\s*%([\w-]+)")


def is_notebook(text: str) -> bool:
    return bool(_BANNER.match(text))


def notebook_statements(
    text: str, on_progress: Callable[[float], None]
) -> Iterator[tuple[int, Statement]]:
    mark = "#" if text.lstrip().startswith("#") else "--"
    walk, line, done = Walk([DATABRICKS]), 1, 0
    python = PythonCells(lambda sql, at: walk.statements(sql, lambda _: None, at))
    for cell in re.split(rf"(?m)^[ \t]*{mark} COMMAND -{{5,}}[ \t]*$", text):
        language, code = _code(cell, mark)
        if language == "sql":
            yield from walk.statements(code, lambda _: None, line)
        elif language in ("python", "py"):
            yield from python.statements(code, line)
        elif language == "run":
            yield line + 1, [PassedOver("notebooks that it runs")]
        elif not language.startswith("md") and (found := LOOKS_LIKE_METADATA.search(code)):
            at = line + code.count("\n", 0, found.start())
            yield at, [PassedOver(f"what looks like metadata in a %{language} cell")]
        line, done = line + cell.count("\n"), done + len(cell)
        on_progress(done / len(text))
    yield from python.unused()


def _code(cell: str, mark: str) -> tuple[str, str]:
    """The cell's language, and its code on the same lines."""
    own = "python" if mark == "#" else "sql"
    magic, lines = f"{mark} MAGIC", cell.split("\n")
    code = "\n".join(line[len(magic) + 1 :] if line.startswith(magic) else "" for line in lines)
    has_own_code = any(line.strip() and not line.lstrip().startswith(mark) for line in lines)
    if has_own_code or not (language := _LANGUAGE.match(code)):
        return own, cell
    return language[1].lower(), code.replace(f"%{language[1]}", "", 1)
