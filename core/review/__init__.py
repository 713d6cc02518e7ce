"""The review file: suggestions, their states, live state and the log."""
