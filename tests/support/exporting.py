"""A small review with awkward names and text, and ways to fill in an owner's sheet."""

import csv
import subprocess
from pathlib import Path

import openpyxl

from lakevet.core.model.live import ColumnState, Key
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from support import build

BINS, DEPOTS, LABELS = "yard.core.bins", "yard.core.depots", "qa-east.core.bins"
ODD_COLUMNS = ["net mass", "a.b", "select", "None", "tick`s", "Größe", "net_mass"]
TEXTS = [
    'Depot\'s "gold" bay; D:\\new\\',
    "${env:HOME} 100%(x)s\ntwo lines\n",
    "{{ env_var('HOME') }} and {% if x %} {# note #}\n",
    "{% endraw %}{{ 6 * 7 }}\r\nGröße 😀",
    "<script>document.title='run'</script><img src=x onerror=\"document.title='run'\">",
    "  no: \x1b[31m\u202e\u2028\x85\ttrue }} ",
    "1e3",
]
COMMENTS = dict(zip(ODD_COLUMNS, TEXTS, strict=True))
NEVER = "Never approved"


def fill_yard(review):
    """Three reviewed tables and an unreviewed one. Nothing that says `NEVER` is approved."""
    column = ColumnState
    typed = [
        column("id", "bigint"),
        column("Depot_ID", "int", comment="Written by hand"),
        column("email", "varchar(40)", tags={"team": "{{ crm }}"}),
        column("price", "decimal(10,2)"),
        column("filled", "timestamp"),
        column("sizes", "array<struct<unit name:string,by_day:map<string,double>>>"),
    ]
    depots = [column("id", "int", nullable=False), column("name", "string")]
    build.add(
        review,
        build.comment(None, "Storage bins"),
        *(build.comment(name, text) for name, text in COMMENTS.items()),
        build.pii("email", "pii"),
        Suggestion("domain", Target(BINS), {"domain": "logistics", "subdomain": "storage"}),
        build.primary_key("id"),
        build.foreign_key("depot_id", DEPOTS, confidence=0.8),
        build.comment("name", "The depot's name", DEPOTS),
        build.comment("code", "Printed on the label", LABELS),
    )
    build.observe(
        review,
        build.table_state(BINS, *typed, *ODD_COLUMNS),
        build.table_state(DEPOTS, *depots, primary_key=Key("depots_pk", ["id"])),
        build.table_state(LABELS, "code", column("depot", "int")),
        build.table_state("yard.core.unseen", "id"),
    )
    build.accept(review, allow="not-null", who="ana")
    build.add(
        review,
        build.comment("price", NEVER),
        build.comment("filled", f"{NEVER} either"),
        build.comment("id", NEVER, "yard.core.unseen"),
        build.foreign_key("depot", DEPOTS, table=LABELS, confidence=0.99),
        name="later.tsv",
    )
    build.reject(review, "column:price")
    build.reject(review, "conf>0.9")
    return review


def approved_values(review, kinds):
    rows = build.rows(review, f"status:accepted kind:{kinds}")
    return {(row.kind, row.target.name, row.target.column, str(row.value).lower()) for row in rows}


def contents(path):
    """Every file's bytes, by its path below a folder."""
    path = Path(path)
    files = [path] if path.is_file() else sorted(filter(Path.is_file, path.rglob("*")))
    return {str(file.relative_to(path)): file.read_bytes() for file in files}


def read_sheet(path):
    """The owners' sheet as a list of dictionaries."""
    if str(path).endswith(".xlsx"):
        header, *lines = openpyxl.load_workbook(path)["Review"].values
        return [dict(zip(header, [cell or "" for cell in line], strict=True)) for line in lines]
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, dialect="excel-tab"))


def write_sheet(path, lines, encoding="utf-8", delimiter="\t"):
    records = [list(lines[0]), *(list(line.values()) for line in lines)]
    if str(path).endswith(".xlsx"):
        book = openpyxl.Workbook()
        sheet = book.create_sheet("Review")
        for record in records:
            sheet.append(record)
        for cell in (cell for line in sheet for cell in line if isinstance(cell.value, str)):
            cell.data_type = "s"
        book.save(path)
    else:
        with open(path, "w", newline="", encoding=encoding, errors="replace") as file:
            csv.writer(file, delimiter=delimiter).writerows(records)
    return path


def answer(path, by_column=None, **for_all):
    """Fill in cells: those of the rows about some columns, or of every row."""
    lines = [
        line | for_all | (by_column or {}).get(line["column"], {}) for line in read_sheet(path)
    ]
    return write_sheet(path, lines)


def save_with_libreoffice(path, as_, *options):
    """Returns the copy that LibreOffice writes."""
    folder = Path("saved").absolute()
    profile = f"-env:UserInstallation={Path('profile').absolute().as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", as_, "--outdir", folder]
    subprocess.run([*command, path], check=True, capture_output=True, timeout=240)
    return folder / f"{Path(path).stem}.{as_.partition(':')[0]}"
