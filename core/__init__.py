"""Everything lakevet does, with no screen and no command line."""
