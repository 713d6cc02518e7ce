"""The owners' sheet, as `xlsx` and `tsv` write it and `core/merge` reads it back."""
