"""Leaving the review for another screen."""
