"""Alike suggestions, folded into groups."""
