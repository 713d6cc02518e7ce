"""Small views that ask one thing."""
