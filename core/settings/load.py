"""Finding and reading the settings file, and any other YAML that has a declared shape."""

from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec
import platformdirs

from ..errors import LakevetError
from . import Settings

FILE_NAME = "lakevet.yaml"
MAX_YAML_BYTES = 10_000_000
"""As it is, and with its aliases written out."""
T = TypeVar("T")


def config_folder() -> Path:
    return platformdirs.user_config_path("lakevet")


def load_settings(path: Path | None = None) -> Settings:
    """The named file, else `lakevet.yaml` here, else the one in the user's config folder."""
    usual = (Path(FILE_NAME), config_folder() / FILE_NAME)
    path = path or next((place for place in usual if place.is_file()), None)
    if path is None:
        return Settings()
    settings = read_yaml(path, Settings)
    settings.folder = str(path.resolve().parent / settings.folder)
    return settings


def read_yaml(path: Path, shape: type[T]) -> T:
    import yaml

    try:
        if path.stat().st_size > MAX_YAML_BYTES:
            raise LakevetError(f"{path} is larger than {MAX_YAML_BYTES:,} bytes.")
        with path.open("rb") as file:
            return msgspec.convert(yaml_document(path, file) or {}, shape)
    except OSError as error:
        raise LakevetError(f"Cannot read {path}: {error.strerror}.") from error
    except (yaml.YAMLError, msgspec.ValidationError, ValueError, RecursionError) as error:
        raise LakevetError(f"{path} is not valid: {' '.join(str(error).split())}") from error


def yaml_document(path: Path | str, file: BinaryIO | str) -> Any:
    """Its nodes are looked at first: there an alias costs nothing, and no key is lost yet."""
    import yaml

    sizes: dict[yaml.Node, int] = {}

    def size(node: yaml.Node) -> int:
        if isinstance(node, yaml.ScalarNode):
            return len(node.value) + 1
        if node not in sizes:
            parts = node.value
            if isinstance(node, yaml.MappingNode):
                _refuse_repeated_keys(path, [key for key, _ in parts])
                parts = [part for pair in parts for part in pair]
            sizes[node] = 1 + sum(map(size, parts))
        if sizes[node] > MAX_YAML_BYTES:
            raise LakevetError(
                f"{path} has more than {MAX_YAML_BYTES:,} characters once its aliases are "
                "written out, which is the limit."
            )
        return sizes[node]

    loader = yaml.SafeLoader(file)
    if (root := loader.get_single_node()) is None:
        return None
    size(root)
    return loader.construct_document(root)


def _refuse_repeated_keys(path: Path | str, keys: list[Any]) -> None:
    seen: set[str] = set()
    for key in keys:
        if isinstance(key.value, str) and key.value != "<<":
            if key.value in seen:
                raise LakevetError(
                    f"{path}:{key.start_mark.line + 1}: The key {key.value[:60]!r} is given twice. "
                    "Remove one, or join them."
                )
            seen.add(key.value)
