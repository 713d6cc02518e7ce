"""lakevet from Python."""
