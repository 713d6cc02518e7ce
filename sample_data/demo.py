"""The demo as a workbench: the sample catalog, and a review of the sample files beside it."""

import shutil
from pathlib import Path

from ..core.errors import LakevetError
from ..core.imports.importing import import_sources
from ..core.imports.readers.options import ReadOptions
from ..core.progress import Progress, silent
from ..core.settings.load import FILE_NAME
from ..core.workbench import DEFAULT_REVIEW, Workbench
from .build import CATALOG, build_catalog, generated_files

MASKS = {"string": "demo.shop.stars", "date": "demo.shop.no_date"}
PIPELINE = Path(__file__).parent / "pipeline"
"""An onboarding file for SDP-META, with the files that it names."""


def open_demo(folder: Path, progress: Progress = silent) -> Workbench:
    """Builds what is not there yet, and keeps what is."""
    catalog = folder / f"{CATALOG}.duckdb"
    if not catalog.exists():
        if (folder / DEFAULT_REVIEW).exists():
            raise LakevetError(f"{folder} holds another review. Name an empty folder for the demo.")
        progress("Building the sample catalog", 0, None)
        build_catalog(folder)
        if not (folder / PIPELINE.name).exists():
            shutil.copytree(PIPELINE, folder / PIPELINE.name, copy_function=shutil.copyfile)
        if not (settings := folder / FILE_NAME).exists():  # for commands that are run there
            lines = (f"  {key}: {name}\n" for key, name in MASKS.items())
            settings.write_text(f"masks:\n{''.join(lines)}", encoding="utf-8")
    bench = Workbench(folder / DEFAULT_REVIEW, local=catalog, create=True, opening=progress)
    bench.settings.masks = dict(MASKS)
    if not bench.review.recall("demo is loaded"):
        files = [str(file) for file in generated_files()]
        report = import_sources(bench, files, ReadOptions(), progress)
        if not report.complete:
            raise LakevetError(" ".join(report.complaints()))
        bench.review.remember("demo is loaded", True)
    return bench
