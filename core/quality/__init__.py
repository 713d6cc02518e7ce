"""Scores for a table's data and documentation. Only counts leave the warehouse."""
