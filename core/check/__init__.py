"""Finding out before writing: rows against the data, and whether a plan will go through."""
