"""Data as styled text. Everything from outside goes through `safe`."""
