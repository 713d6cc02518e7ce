"""Prints the environment as JSON, then the statements so far for each line read, until the end."""

import argparse
import json
import sys

from .server import Loopback

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("catalogs", nargs="+")
parser.add_argument("--delay", type=float, default=0.0)
options = parser.parse_args()
with Loopback(*options.catalogs, delay=options.delay) as server:
    print(json.dumps(server.env), flush=True)
    for _ in sys.stdin:
        print(json.dumps(server.statements), flush=True)
