"""The formats, and the one way to write any of them. A format's module loads when it is used."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import LakevetError
from ..progress import Progress, silent
from ..review.intake import await_imports
from ..review.policy import restore_policy
from ..review.query import Query
from ..review.select import first_id
from ..workbench import Workbench
from .report import ExportReport

__all__ = ["FORMATS", "ExportReport", "Format", "export"]


class Format(NamedTuple):
    description: str
    default_name: str
    unreviewed: bool = False
    """Whether it holds text that nobody has approved, which can quote row values."""
    shared: bool = False
    """Whether several reviews add to one folder."""
    live: bool = False
    """Whether it reads the catalog as it is written."""

    describes: bool = False
    """Whether it describes whole tables, and so is part of `all`."""
    module: str | None = None
    """Where its `write` is, if not in this package under the format's name."""

    @property
    def is_folder(self) -> bool:
        return "." not in self.default_name


def _pipeline(description: str, name: str) -> Format:
    return Format(
        description, name, live=True, describes=True, module=f"..pipelines.compile.{name}"
    )


FORMATS = {
    "sql": Format("The plan as a script, with its rollback script beside it", "plan.sql"),
    "xlsx": Format(
        "A workbook for tables' owners to decide in and send back", "review.xlsx", unreviewed=True
    ),
    "tsv": Format("The owners' workbook as text", "review.tsv", unreviewed=True),
    "yaml": Format(
        "The decisions as text for git, a file for each object", "approved", shared=True
    ),
    "dbxmetagen": Format("The files that dbxmetagen's sync notebook runs", "reviewed_outputs"),
    "overrides": Format("Decisions for dbxmetagen's next run to keep", "metadata_overrides.csv"),
    "guidebook": Format("A data dictionary as a static web site", "guidebook", describes=True),
    "audit": Format(
        "The auditor's report, as a page or with .xlsx a workbook", "audit.html", live=True
    ),
    "graph": Format("The graph as GraphML, Turtle, and node and edge tables", "graph"),
    "usecases": Format("A report of the use cases, and a notebook for each", "use_cases"),
    "dbt": Format("dbt sources with descriptions, meta and tests", "sources.yml", describes=True),
    "umf": Format("tablespec's UMF, a folder for each table", "umf", describes=True),
    "odcs": Format(
        "A data contract for each schema, in the open standard", "contracts", describes=True
    ),
    "create": Format(
        "CREATE TABLE statements with comments and keys", "create_tables.sql", describes=True
    ),
    "jsonschema": Format("A draft-07 JSON Schema for each table", "json_schemas", describes=True),
    "pyspark": Format(
        "Python source with a StructType for each table", "schemas.py", describes=True
    ),
    "expectations": Format(
        "A Great Expectations suite for each table", "expectations", describes=True
    ),
    "ingest": _pipeline("SQL that casts raw rows and merges them into typed tables", "ingest"),
    "lakeflow": _pipeline("A Lakeflow pipeline: raw, ingested and gold datasets", "lakeflow"),
    "dbt-project": _pipeline("A dbt project with enforced contracts and tests", "dbt_project"),
    "sdp-meta": _pipeline("An SDP-META onboarding file, and the files it names", "sdp_meta"),
    "all": Format(
        "Every format that describes tables, with a manifest of hashes", "compiled", live=True
    ),
}
SPLIT_FOLDER = "workbooks"


def writer(format: str) -> Callable[[Any], None]:
    """The format's function, which takes `Contents`."""
    return import_module(FORMATS[format].module or f".{format}", __package__).write


def export(
    bench: Workbench,
    format: str,
    query: Query,
    path: str | Path | None = None,
    *,
    unchecked: bool = False,
    force: bool = False,
    blanks: str | None = None,
    split_by: str | None = None,
    progress: Progress = silent,
) -> ExportReport:
    """Write all of it or nothing. `unchecked` lets in tables whose live state was never read.

    `force` replaces files that lakevet did not write, or that somebody has changed. With `blanks`,
    a pattern of tables, a workbook holds what nobody has described in place of the query's rows.
    """
    from .blanks import read_tables, write_blanks
    from .contents import Contents
    from .output import FileOutput, FolderOutput, Guard, SharedFolderOutput
    from .provenance import Provenance

    if format not in FORMATS:
        raise LakevetError(f"{format!r} is not a format. Choose from {', '.join(FORMATS)}.")
    chosen, review = FORMATS[format], bench.review
    if split_by is not None:
        if (format, split_by) != ("xlsx", "owner"):
            raise LakevetError("--split-by goes with xlsx, and takes `owner`.")
        chosen = chosen._replace(default_name=SPLIT_FOLDER)
    await_imports(review, progress)
    restore_policy(review)
    if blanks is not None and (format != "xlsx" or query.text != "all"):
        raise LakevetError("--blanks goes with xlsx, and takes the place of a query.")
    tables = [] if blanks is None else read_tables(bench, blanks, progress)
    if not tables and first_id(review, query) is None:
        raise LakevetError(f"No row matches {query.text!r}, so nothing was written.")
    place = Path(path or chosen.default_name).expanduser()
    if not chosen.is_folder and (place.is_dir() or str(path).endswith("/")):
        place /= chosen.default_name
    report = ExportReport(format, place)
    local = bench.address and bench.address.local
    in_use = [Path(file) for file in (review.path, local, bench.config) if file]
    guard = Guard(in_use, Provenance(review), force, review.path if chosen.unreviewed else None)
    folder = SharedFolderOutput if chosen.shared else FolderOutput
    output = folder(place, guard, format) if chosen.is_folder else FileOutput(place, guard)
    warehouse, unreachable = None, ""
    if chosen.live and bench.address and not unchecked:
        try:
            warehouse = bench.warehouse(progress)
        except LakevetError as error:
            report.fall_short(unreachable := str(error).removesuffix("."))
    with output, review.consistent():
        contents = Contents(review, query, output, report, unchecked, progress, warehouse)
        contents.catalog = bench.address and bench.address.label
        contents.unreachable = unreachable
        if tables:
            write_blanks(contents, tables, split=bool(split_by))
        elif split_by:
            import_module(".by_owner", __package__).write(contents)
        else:
            writer(format)(contents)
        contents.note_the_rest()
    report.files = list(map(Path, output.written))
    return report
