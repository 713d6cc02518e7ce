"""The exports that are pipelines. `core.export.formats` loads each by name."""
