"""Databricks SQL as text: quoting it, and parsing it."""
