"""SQL scripts, dumps and notebooks. Nothing in them is ever run."""
