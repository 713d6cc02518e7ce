"""Counts about a table's sample, worked out in the warehouse. No row value comes back."""

from .counts import ColumnProfile, Lexicon, NotScanned, Probe, TableProfile
from .families import Family, family_of
from .profiler import Profiler

__all__ = [
    "ColumnProfile",
    "Family",
    "Lexicon",
    "NotScanned",
    "Probe",
    "Profiler",
    "TableProfile",
    "family_of",
]
