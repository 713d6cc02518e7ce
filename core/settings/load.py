"""Finding and reading the settings file, and any other YAML that has a declared shape."""

from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from ..errors import LakevetError
from . import Settings

FILE_NAME = "lakevet.yaml"
MAX_YAML_BYTES = 10_000_000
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
            return msgspec.convert(yaml.safe_load(file) or {}, shape)
    except OSError as error:
        raise LakevetError(f"Cannot read {path}: {error.strerror}.") from error
    except (yaml.YAMLError, msgspec.ValidationError, ValueError, RecursionError) as error:
        raise LakevetError(f"{path} is not valid: {' '.join(str(error).split())}") from error
