"""The pipelines screen."""
