"""The built-in rules, a file for each locale."""
