"""`suggest masks`."""
