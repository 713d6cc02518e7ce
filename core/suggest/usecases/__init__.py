"""`suggest usecases`: a model proposes, groups, scores and sifts them, and writes their SQL."""
