"""The whole catalog, beyond what was suggested: browsing, coverage, drift, and many tables."""
