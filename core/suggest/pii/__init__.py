"""Suggesting sensitivity from what `core.personal` recognises."""
