"""The garbage collector's pace, for lakevet's own processes."""

import gc


def collect_seldom() -> None:
    """Loading modules and streaming rows make many objects and few cycles."""
    gc.set_threshold(50_000, 10, 10)
