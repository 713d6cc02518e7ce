"""What to read of a dbt project: its manifest if that is current, and else its schema files."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from ....errors import LakevetError
from ..files import DBT_PROJECT_FILE, InputFile
from ..options import ReadOptions
from .manifest import TABLE_TYPES, Manifest, read_manifest
from .project import YAML_SUFFIXES, Project, ProjectFile

_PARSED = (*YAML_SUFFIXES, ".sql", ".py", ".md", ".csv")


class Listing:
    def __init__(self, root: Path, options: ReadOptions, *, whole: bool) -> None:
        """`whole` is false where only a folder inside the project is imported."""
        self._project = project = Project(root, root, options.encoding)
        self._encoding = options.encoding
        self._why_not: str | None = None
        self._in_manifest: set[Path] = set()
        with suppress(LakevetError):  # a broken dbt_project.yml is reported when it is read
            if whole and project.manifest.is_file():
                self._why_not = _why_not(project, root, options)
                if self._why_not is None:
                    listed = (each.path for each in project.files(YAML_SUFFIXES))
                    self._in_manifest = {root / DBT_PROJECT_FILE, *listed}

    def stands_for(self, path: Path) -> Iterator[tuple[InputFile, str | None]]:
        """The file to read in this one's place, if any, with a word for the summary."""
        is_settings = path.name == DBT_PROJECT_FILE
        if path.parent.resolve() / path.name not in self._in_manifest:
            remark = f"Its manifest.json was not used, as {self._why_not}."
            file = ProjectFile(path, self._encoding, self._project)
            yield file, remark if is_settings and self._why_not else None
        elif is_settings:
            remark = "It is current, so it was read in place of the project's files."
            yield InputFile(self._project.manifest, self._encoding), remark


def _why_not(project: Project, root: Path, options: ReadOptions) -> str | None:
    """None if its manifest can stand for the project."""
    try:
        manifest = read_manifest(InputFile(project.manifest, options.encoding))
        if manifest is None:
            return "it is not dbt's"
        return _outdated(project, root, manifest) or _other_target(manifest, options)
    except (LakevetError, OSError):
        return "it cannot be read"


def _outdated(project: Project, root: Path, manifest: Manifest) -> str | None:
    # A checkout or a copy gives an old manifest a new date, so its own counts too.
    made = project.manifest.stat().st_mtime
    with suppress(ValueError):
        stated = datetime.fromisoformat(manifest.metadata.generated_at or "")
        made = min(made, stated.replace(tzinfo=stated.tzinfo or UTC).timestamp())
    for path in (root / DBT_PROJECT_FILE, *(each.path for each in project.files(_PARSED))):
        if path.stat().st_mtime > made:
            return f"{path.name} is newer"
    for node in (*manifest.nodes.values(), *manifest.sources.values()):
        if node.package_name == project.name:
            for name in (node.original_file_path, (node.patch_path or "").rpartition("://")[2]):
                if not (path := root / name.replace("\\", "/")).exists():
                    return f"{path.name} is gone"
    return None


def _other_target(manifest: Manifest, options: ReadOptions) -> str | None:
    models = [node for node in manifest.nodes.values() if node.resource_type in TABLE_TYPES]
    catalogs = {(node.database or options.catalog or "").lower() for node in models}
    schemas = {f"{node.schema}_".lower() for node in models}
    if models and options.catalog and options.catalog.lower() not in catalogs:
        return f"it was not made for the catalog {options.catalog}"
    start = f"{options.schema}_".lower()
    if models and options.schema and not any(each.startswith(start) for each in schemas):
        return f"it was not made for the schema {options.schema}"
    return None
