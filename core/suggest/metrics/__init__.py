"""Metric views, from facts, measures and keys, or from a business question."""
