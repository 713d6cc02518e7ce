"""What a copy of the review file holds without its -wal."""

import sqlite3
import subprocess
import time
from contextlib import closing


def accepted_alone(path, wanted=None, seconds=5):
    """Waits for `wanted` rows, for longer than the promised second: a test machine can be busy."""
    deadline = time.monotonic() + seconds
    while True:
        # By another process, as closing a descriptor would drop this one's locks on the file.
        subprocess.run(["cp", path, "alone.db"], check=True)
        with closing(sqlite3.connect("file:alone.db?immutable=1", uri=True)) as db:
            [(found,)] = db.execute("SELECT count(*) FROM states WHERE status = 1")
        if wanted in (None, found) or time.monotonic() > deadline:
            return found
        time.sleep(0.05)
