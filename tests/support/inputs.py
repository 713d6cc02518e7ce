"""Input files in dbxmetagen's layouts, and what the readers make of them."""

import csv
import io
from pathlib import Path

import openpyxl

from lakevet.core.imports.readers.options import ReadOptions
from lakevet.core.imports.readers.sources import open_sources
from lakevet.core.model.source import Problem, Remark, Skipped
from lakevet.core.model.suggestion import Suggestion

TABLE = "yard.core.bins"
WHEN = "2026-05-01 09:00:00.123"


def pipeline_row(column, values, ddl, table=TABLE):
    level = "table" if column is None else "column"
    target = {"table": table, "tokenized_table": table, "ddl_type": level}
    run = {"_created_at": WHEN, "ddl": ddl, "status": "Success"}
    return target | {"column_name": column or "None"} | values | run


def comment_row(column, text, table=TABLE):
    target = f"TABLE {table}" if column is None else f"COLUMN {table}.`{column}`"
    lossy = text.replace('""', "'").replace('"', "'")
    return pipeline_row(
        column, {"column_content": text}, f'COMMENT ON {target} IS "{lossy}";', table
    )


def pi_row(column, level, type_, keys=("data_classification", "data_subclassification")):
    target = TABLE if column is None else f"{TABLE} ALTER COLUMN `{column}`"
    ddl = f"ALTER TABLE {target} SET TAGS ('{keys[0]}' = '{level}', '{keys[1]}' = '{type_}');"
    return pipeline_row(column, {"classification": level, "type": type_, "confidence": 0.95}, ddl)


def domain_row(domain, subdomain, confidence=0.9):
    tags = f"'domain' = '{domain}'" + (f", 'subdomain' = '{subdomain}'" if subdomain else "")
    values = {"column_content": f"Domain: {domain}", "domain": domain, "subdomain": subdomain}
    values |= {"confidence": confidence, "reasoning": "It holds bins."}
    return pipeline_row(None, values, f"ALTER TABLE {TABLE} SET TAGS ({tags});")


def grid(rows):
    """Rows given as dicts, as lists under a header."""
    if not isinstance(rows[0], dict):
        return rows
    header = list(dict.fromkeys(key for row in rows for key in row))
    return [header, *([row.get(key, "") for key in header] for row in rows)]


def delimited(rows, separator="\t"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(grid(rows))
    return text.getvalue()


def write(name, content):
    """Bytes, text, rows, or for a workbook sheet names to rows; into the working folder."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str | bytes):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    elif path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in (content if isinstance(content, dict) else {"Sheet1": content}).items():
            sheet = book.create_sheet(title)
            for row in grid(rows):
                sheet.append(row)
        book.save(path)
    else:
        write(name, delimited(content, "," if path.suffix == ".csv" else "\t"))
    return name


class Read:
    """Everything that a source gives: `Read(write("a.tsv", rows), prefer="ddl")`."""

    def __init__(self, spec, remote=None, **options):
        self.sources, items = [], []
        for source in open_sources(str(spec), ReadOptions(**options), remote):
            self.sources.append(source)
            items += source.items
        self.suggestions = [item for item in items if isinstance(item, Suggestion)]
        self.problems = [item for item in items if isinstance(item, Problem)]
        self.skipped = [item.reason for item in items if isinstance(item, Skipped)]
        self.remarks = [item.text for item in items if isinstance(item, Remark)]
        self.places = [problem.place for problem in self.problems]

    @property
    def values(self):
        return [(each.target.column, each.value) for each in self.suggestions]

    @property
    def rows(self):
        """Only for a source with no unreadable row."""
        assert self.problems == []
        return [
            (each.kind, each.target.name, each.target.column, each.value)
            for each in self.suggestions
        ]
