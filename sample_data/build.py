"""The demo: a catalog with an invented clinic and shop, and a model's suggestions for it."""

import csv
import tempfile
from pathlib import Path

from ..core.errors import LakevetError

CATALOG = "demo"

_HERE = Path(__file__).parent
_GENERATED = (
    "review_metadata_comment_20260504_091500.tsv",
    "review_metadata_pi_20260504_094000.tsv",
    "review_metadata_domain_20260504_100500.tsv",
    "review_metadata_comment_20260505_140000.xlsx",
    "review_metadata_pi_20260505_142000.xlsx",
    "review_metadata_domain_20260505_144500.xlsx",
    "review_metadata_pi_20260511_083000.tsv",
    "review_export_20260512_110000.tsv",
    "review_export_20260512_113000.xlsx",
    "fk_predictions.csv",
    "fk_ddl_statements.csv",
    "table_knowledge_base.csv",
    "column_knowledge_base.csv",
    "metadata_generation_log.csv",
    "metadata_overrides.csv",
    "generated_ddl.sql",
    "generated_ddl.xlsx",
)


def generated_files() -> list[Path]:
    """In the order that the demo imports them."""
    return [_HERE / "generated" / name for name in _GENERATED]


def build_catalog(folder: Path) -> Path:
    """Writes `demo.duckdb`, with the same content every time, in place of any that is there."""
    import duckdb

    from ..core.sql.script import split_script
    from ..core.warehouse.local import LocalWarehouse

    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{CATALOG}.duckdb"
    # Built aside, so that an interrupted build leaves no half-made catalog.
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        draft = Path(scratch, path.name)
        try:
            _load_rows(draft)
        except (duckdb.OperationalError, duckdb.FatalException) as error:  # such as a full disk
            raise LakevetError(f"Cannot build the demo in {folder}. {error}") from error
        with LocalWarehouse(draft) as warehouse:
            for _, statement in split_script(_script("metadata.sql")):
                warehouse.execute(statement)
        path.with_suffix(".duckdb.wal").unlink(missing_ok=True)
        draft.replace(path)
    return path


def _script(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _load_rows(path: Path) -> None:
    import duckdb

    from .clinic import clinic_rows
    from .shop import shop_rows

    with duckdb.connect(str(path)) as db:
        db.begin()
        db.execute(_script("tables.sql"))
        for table, rows in (clinic_rows() | shop_rows()).items():
            staged = path.with_name(f"{table}.csv")
            with staged.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(rows)
            quoted = str(staged).replace("'", "''")
            db.execute(f"COPY {table} FROM '{quoted}' (HEADER false, AUTO_DETECT false)")
        db.execute(_script("chain.sql"))
        db.commit()
