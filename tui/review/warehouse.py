"""What the review screen asks of the warehouse."""
