"""Files and tables in, suggestions out."""
