"""Seeded input of any shape: a catalog with rows, and comments, sensitivity and keys for it."""

import csv
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import duckdb

FIRST = "mart.s0.customers_0"
VIEW = "mart.gold.contacts"
ADDRESS = "user7@example.org"
"""In one row of each table that has addresses."""


class Shape(NamedTuple):
    tables: int
    columns: int
    rows: int = 50

    @property
    def targets(self) -> int:
        return self.tables * (self.columns + 1)


SHAPES = {
    "usual": Shape(100, 20),
    "ten": Shape(1_000, 20),
    "narrow": Shape(1, 500),
    "wide": Shape(1, 5_000),
    "few": Shape(2_000, 2, rows=10),
    "many": Shape(20_000, 2, rows=10),
    "tiny": Shape(4, 6),
}
TENTHS = {"ten": "usual", "wide": "narrow", "many": "few"}
"""Growth is measured between two sizes of one shape, so that the work has the same mix."""


class Column(NamedTuple):
    name: str
    values: str
    says: str
    sensitivity: str = "None"


class Table(NamedTuple):
    name: str
    columns: list[Column]
    parent: str | None


_SUBJECTS = """customers orders invoices shipments payments claims visits products contracts
refunds tickets accounts""".split()  # noqa: SIM905
_QUALIFIERS = """billing primary original latest approved quoted local previous requested settled
renewal partner regional opening closing adjusted""".split()  # noqa: SIM905
_EMAIL = Column("email", "'user' || n || '@example.org'", "Email address for the {x}.", "pii")
_OTHERS = [
    _EMAIL,
    Column("full_name", "['Ana Roth', 'Li Wei', 'Omar Diaz'][n % 3 + 1]", "Who signed it.", "pii"),
    Column("phone", "'+1 202 555 01' || (n + 10)", "Number to call about the {x}.", "pii"),
    Column("birth_date", "DATE '1970-01-01' + 97 * n::INT", "Holder's date of birth.", "pii"),
    Column("diagnosis", "'J' || (n + 10)", "ICD-10 code given for the {x}.", "medical_information"),
    Column("status", "['open', 'held', 'done'][n % 3 + 1]", "One of 'open', 'held' or 'done'."),
    Column("amount", "(n * 3.25)::DECIMAL(12, 2)", "Value of the {x} before tax, never negative."),
    Column("currency", "['EUR', 'USD'][n % 2 + 1]", "Three-letter currency code of the {x}."),
    Column("quantity", "nullif(n % 9, 0)::INT", "Units on the {x}. Null until they are counted."),
    Column("rating", "(n % 5 + 1)::INT", "Score from 1 to 5 that was given to the {x}."),
    Column("created_at", "TIMESTAMP '2026-01-01' + to_hours(n)", "When the {x} was made, in UTC."),
    Column("due_date", "DATE '2026-03-01' + n::INT", "Day on which the {x} falls due."),
    Column("is_active", "n % 4 > 0", "Whether the {x} still counts towards the monthly totals."),
    Column("region", "'zone ' || n % 6", "Sales area that handles the {x}, such as 'zone 2'."),
    Column("channel", "['web', 'shop'][n % 2 + 1]", "How the {x} reached us; never null."),
    Column("weight_kg", "n / 4", "Gross weight of the {x} in kilograms, packaging included."),
    Column("notes", "'Checked on round ' || n", "Free text that staff add to the {x}."),
    Column("batch_code", "'B-' || (1000 + n)", "Code of the load that brought the {x} in."),
]
_OPENINGS = ["Filled in by", "Copied each night from", "Corrected on request by", "Reconciled with"]
_SYSTEMS = ["the finance team", "Salesforce", "the Leeds depot", "the legacy ERP", "Customer Care"]
_USES = [
    "",
    ", and used in quarterly reporting",
    "; rows from before the 2021 migration may differ",
    ", which downstream dashboards rely on for segmentation and trend analysis",
    " (see the data owner's guide for exceptions)",
]


def _table_name(number: int) -> str:
    return f"mart.s{number // 500}.{_SUBJECTS[number % len(_SUBJECTS)]}_{number}"


def tables(shape: Shape) -> Iterator[Table]:
    """Each has an id. One in three has addresses next, and any with room has a foreign key."""
    rng = random.Random(0)
    for number in range(shape.tables):
        parent = _table_name(rng.randrange(number or 1))
        link = Column(f"{parent.split('.')[2]}_id", "n % 7 + 1", f"Refers to {parent}.id.")
        columns = [Column("id", "n", "Unique identifier of the {x}; never null.")]
        columns += [_EMAIL, link] if number % 3 == 0 else [link]
        while len(columns) < shape.columns:
            for other in rng.sample(_OTHERS, len(_OTHERS)):
                # A table's columns take 1,000 tags, so in a wide one fewer are sensitive.
                if shape.columns > 20 and other.sensitivity != "None" and rng.random() > 0.22:
                    continue
                ending = f"_{len(columns)}" if len(columns) > len(_OTHERS) else ""
                columns.append(
                    other._replace(name=f"{rng.choice(_QUALIFIERS)}_{other.name}{ending}")
                )
        del columns[shape.columns :]
        yield Table(_table_name(number), columns, parent if link in columns else None)


def write_catalog(folder: Path, shape: Shape) -> Path:
    """One table in ten has a comment already, and a view reads the first."""
    path = folder / "mart.duckdb"
    with duckdb.connect() as db:
        db.execute(f"ATTACH '{path}' AS mart (BLOCK_SIZE 16384); USE mart; BEGIN")
        for schema in ["gold", *(f"s{n}" for n in range(shape.tables // 500 + 1))]:
            db.execute(f"CREATE SCHEMA {schema}")
        for number, table in enumerate(tables(shape)):
            values = ", ".join(f"{each.values} AS {each.name}" for each in table.columns)
            rows = f"range(1, {shape.rows + 1}) AS numbers (n)"
            db.execute(f"CREATE TABLE {table.name} AS SELECT {values} FROM {rows}")
            if number % 10 == 9:
                db.execute(f"COMMENT ON TABLE {table.name} IS 'Loaded nightly.'")
        db.execute(f"CREATE VIEW {VIEW} AS SELECT id, email AS contact FROM {FIRST}; COMMIT")
    return path


def _write_rows(path: Path, header: list[str], rows: Iterable[list[str]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(["table", "ddl_type", "column_name", *header])
        writer.writerows(rows)


def write_comments(path: Path, shape: Shape) -> None:
    pick = random.Random(1).choice

    def rows() -> Iterator[list[str]]:
        for table in tables(shape):
            thing = table.name.split(".")[2].split("_")[0].removesuffix("s")
            said = [("table", "None", f"One row for each {thing}, with its current state.")]
            said += [("column", each.name, each.says.format(x=thing)) for each in table.columns]
            for level, column, text in said:
                more = f"{pick(_OPENINGS)} {pick(_SYSTEMS)}{pick(_USES)}."
                yield [table.name, level, column, f"{text} {more}"]

    _write_rows(path, ["column_content"], rows())


def write_sensitivity(path: Path, shape: Shape) -> None:
    """A verdict on every column, as dbxmetagen gives."""
    rows = (
        [table.name, "column", name, "None" if type_ == "None" else "protected", type_, "0.95"]
        for table in tables(shape)
        for name, _, _, type_ in table.columns
    )
    _write_rows(path, ["classification", "type", "confidence"], rows)


def write_keys(path: Path, shape: Shape) -> None:
    """With a domain and a tag for the first table, so that each editor has a row."""
    with path.open("w", encoding="utf-8") as file:
        file.write(f"ALTER TABLE {FIRST} SET TAGS ('domain' = 'customer');\n")
        file.write(f"ALTER TABLE {FIRST} SET TAGS ('team' = 'sales');\n")
        for number, (name, columns, parent) in enumerate(tables(shape)):
            add = f"ALTER TABLE {name} ADD CONSTRAINT"
            file.write(f"{add} pk_{number} PRIMARY KEY (id);\n")
            if parent:
                link = next(each.name for each in columns if each.name.endswith("_id"))
                file.write(f"{add} fk_{number} FOREIGN KEY ({link}) REFERENCES {parent} (id);\n")


def write_sources(folder: Path, shape: Shape) -> None:
    write_comments(folder / "comments.tsv", shape)
    write_sensitivity(folder / "pii.tsv", shape)
    write_keys(folder / "keys.sql", shape)


def write_truth(path: Path, shape: Shape) -> None:
    keys = {table.name: ["id"] for table in tables(shape)}
    path.write_text(json.dumps({"primary_keys": keys}))


def write_onboarding(path: Path, shape: Shape) -> None:
    """A bronze flow for each table."""
    flows = [
        {
            "data_flow_id": str(number),
            "data_flow_group": "nightly",
            "source_format": "delta",
            "source_details": {"source_database": schema, "source_table": name},
            "bronze_catalog_dev": "mart",
            "bronze_database_dev": "gold",
            "bronze_table": f"{name}_copy",
        }
        for number in range(shape.tables)
        for schema, name in [_table_name(number).rsplit(".", 1)]
    ]
    path.write_text(json.dumps(flows, indent=1))
