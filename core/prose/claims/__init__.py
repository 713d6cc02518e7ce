"""What comments state, as typed claims. `stated.py` finds them, with a file for each family."""
