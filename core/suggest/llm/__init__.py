"""What needs a language model: comments, domains, rewrites, and close calls on keys."""
