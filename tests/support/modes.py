"""Running the command as a user whom file modes bind, even if the tests run as root."""

import ctypes
import os
import subprocess
import sys
from contextlib import contextmanager

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def bound_by_modes():
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)


def lakevet(*arguments, before=bound_by_modes):
    command = [sys.executable, "-B", "-m", "lakevet.cli", *arguments]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=before, check=False)


@contextmanager
def read_only(path):
    mode = path.stat().st_mode
    path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        path.chmod(mode)
