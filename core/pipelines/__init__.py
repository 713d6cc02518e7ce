"""Pipelines: compiled from approved tables. Nothing of the review loop imports this."""
