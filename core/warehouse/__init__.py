"""What runs Databricks SQL: a workspace, or a local DuckDB file."""
