"""lakevet from Python: the functions behind the commands, with DataFrames for results."""

from ..core.errors import LakevetError
from .frames import Incomplete
from .review import Review, open_review
from .tables import Table, Tables

__all__ = ["Incomplete", "LakevetError", "Review", "Table", "Tables", "open_review"]
