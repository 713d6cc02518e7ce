"""Decisions made elsewhere: in an owner's sheet, or in another review."""
