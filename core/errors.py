"""Failures that are reported as a sentence, never as a traceback."""


class LakevetError(Exception):
    """Its message names the cause and the way out, in one or two sentences."""


class Cancelled(Exception):
    """The user stopped a long job."""
