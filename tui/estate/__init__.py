"""The whole estate: the catalog, its rows, and coverage."""
