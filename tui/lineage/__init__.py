"""The lineage screen."""
