"""Decisions filed as text, for git: the YAML that `export yaml` writes and `import` reads."""
