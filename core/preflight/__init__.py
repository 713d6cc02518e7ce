"""Finding out beforehand whether a plan will go through: privileges, and keys against data."""
