"""The tables of format 1, created in the order of these files."""
