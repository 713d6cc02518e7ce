"""The inbox, and the keys that answer it."""
