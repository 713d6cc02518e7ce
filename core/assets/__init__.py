"""Genie spaces and dashboards: the documents that people review, and the JSON that they become."""
