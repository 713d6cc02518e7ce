"""The plan, a running apply, and the record of past ones."""
