"""The demo estate and its generated files."""
