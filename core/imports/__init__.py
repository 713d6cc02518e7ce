"""Bringing files and tables into a review: suggestions, and decisions made elsewhere."""
