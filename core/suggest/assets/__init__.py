"""Suggesting Genie spaces and dashboards, with no model."""
