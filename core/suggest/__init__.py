"""lakevet's own suggestions. `run.suggest` is the way in."""
