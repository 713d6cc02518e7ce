"""Keymaps as YAML, and their loader."""
