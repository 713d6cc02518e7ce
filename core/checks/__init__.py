"""What a comment says that it should not."""
