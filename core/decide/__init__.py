"""Accepting, editing, rejecting and undoing, for one row or a million."""
