"""The commands: each parses its options, calls `core`, and prints."""
