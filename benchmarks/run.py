"""lakevet's benchmark. Linux only; needs `pip install -e '.[bench,test]'`.

peers       Each target, as a ratio to a peer or to a smaller input in the same run.
everything  Every command, screen and API call, at three shapes of two sizes each.

    python benchmarks/run.py everything --only plan --only 'export *' --size wide --profile

The exit status is 1 if a target is missed, or a step fails, is stopped or outgrows its job.
"""

import argparse
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from measuring import HERE, Install
from mixed import SHAPES

PARTS = ("peers", "everything")


def parse() -> argparse.Namespace:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    add = parser.add_argument
    add("part", nargs="?", choices=PARTS, help="By default, both.")
    add("--only", action="append", metavar="NAME", help="A step or comparison; * is any text.")
    add("--size", nargs="+", choices=SHAPES, help="The shapes. For peers, only tiny differs.")
    add("--runs", type=int, help="Take medians of this many; by default 1, and 3 for VisiData.")
    add("--limit", type=int, default=60, metavar="SECONDS", help="Of processor a usual step: 60.")
    add("--lakevet", type=Path, default=Path(sys.executable).with_name("lakevet"), metavar="PATH")
    add("--cache", type=Path, default=Path(tempfile.gettempdir(), "lakevet-benchmark"))
    add("--profile", action="store_true", help="Print where each step's processor time goes.")
    add("--keep", action="store_true", help="Leave each step's folder, and name it.")
    options = parser.parse_args()
    if options.only and not options.part:
        options.part = "everything"
    options.only = options.only or ["*"]
    sizes = options.size or SHAPES.keys() - {"tiny"}
    options.size = [size for size in SHAPES if size in sizes]
    return options


if __name__ == "__main__":
    sys.path.append(str(HERE.parent / "tests"))
    given = parse()
    install = Install(given.lakevet.absolute())
    parts = [given.part] if given.part else PARTS
    results = [import_module(part).main(install, given) for part in parts]
    sys.exit(not all(results))
