"""Entity types for tables and roles for columns, with no model."""
