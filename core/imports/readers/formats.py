"""Which reader a file takes. Each is imported only when a file needs it."""

from collections.abc import Iterable
from itertools import chain

from ...model.source import Item, Remark, Source
from .files import UMF_TABLE_FILE, InputFile, Unrecognised
from .grid import Sheet, header_names, read_sheets
from .layouts import layout_of
from .layouts.base import DBXMETAGEN
from .limits import MAX_SCRIPT_BYTES
from .options import ReadOptions, Remote
from .pipeline_ddl import holds_pipeline_comment
from .rows import is_header, sheet_items
from .statements import Script, statements
from .targets import Tables

SHEET_SUFFIXES = (".tsv", ".csv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
DOCUMENT_SUFFIXES = (".yml", ".yaml", ".json")
SUFFIXES = (*SHEET_SUFFIXES, ".sql", *DOCUMENT_SUFFIXES)

Opened = tuple[str, Iterable[Item]]
"""The generator's name, and the items."""


def file_source(file: InputFile, options: ReadOptions, remote: Remote | None) -> Source:
    """Reads as far as it takes to know the layout."""
    if file.name == UMF_TABLE_FILE:
        file.name = file.path.absolute().parent.name  # every UMF table's file has the same name
    suffix = file.path.suffix.lower()
    reader = _script if suffix == ".sql" else _document if suffix in DOCUMENT_SUFFIXES else _sheets
    tables = Tables(file.name, options, remote)
    generator, items = reader(file, tables)
    items = chain(items, file.remarks(), tables.remarks())
    return Source(
        file.name,
        generator,
        items,
        file.sha256,
        lambda: file.fraction,
        lambda: file.guessed_encoding,
        later_wins=reader is _script,
    )


def _sheets(file: InputFile, tables: Tables) -> Opened:
    def items(sheet: Sheet) -> Iterable[Item]:
        if sheet.header:
            return sheet_items(sheet, tables)
        return [Remark(f"{sheet.name} has no header that lakevet knows, and was left out.")]

    sheets, passed = read_sheets(file, is_header), []
    for sheet in sheets:
        passed.append(sheet)
        if layout := layout_of(header_names(sheet.header)):
            return layout.generator, chain.from_iterable(map(items, chain(passed, sheets)))
    raise Unrecognised(
        f"{file.name} has no header that lakevet knows. It needs dbxmetagen's columns, "
        "or a data dictionary's: table, column and description."
    )


def _script(file: InputFile, tables: Tables) -> Opened:
    def advance(fraction: float) -> None:
        file.fraction = fraction

    text = file.text(MAX_SCRIPT_BYTES)
    script = Script(tables, lambda line: f"{file.name}:{line}")
    generator = DBXMETAGEN if holds_pipeline_comment(text) else "sql"
    return generator, script.items(statements(text, advance))


def _document(file: InputFile, tables: Tables) -> Opened:
    from .dbt import DbtFile, is_dbt
    from .documents import read_document
    from .umf import UmfTable, is_umf

    document = read_document(file)
    if is_umf(document):
        return "umf", chain(document.problems, UmfTable(file, document, tables).items())
    if is_dbt(document):
        return "dbt", chain(document.problems, DbtFile(file, document, tables).items())
    raise Unrecognised(
        f"{file.name} is neither a dbt schema file, with sources or models, nor UMF, "
        "with a table_name."
    )
