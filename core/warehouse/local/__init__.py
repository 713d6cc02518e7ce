"""A DuckDB file that answers as a Databricks SQL warehouse would."""

from .warehouse import LocalWarehouse

__all__ = ["LocalWarehouse"]
