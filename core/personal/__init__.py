"""Personal data, from column names, their tables and value patterns. No model is involved."""

from .lookup import ClassColumns, columns_of_class, pii_probes, sensitive_looking
from .scans import Scan, scanned_tables

__all__ = [
    "ClassColumns",
    "Scan",
    "columns_of_class",
    "pii_probes",
    "scanned_tables",
    "sensitive_looking",
]
