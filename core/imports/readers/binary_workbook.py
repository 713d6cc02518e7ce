"""The size of an xls or xlsb workbook, which only reading it shows.

calamine copies a shared text into each cell and allocates each sheet's whole rectangle, and ends
the process if it cannot. So a process with a cap on its memory reads the workbook first. It is
run as a script, to start quickly, and imports nothing of lakevet.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

_CELL_BYTES = 32
_INTERPRETER_BYTES = 200_000_000
_BYTES_A_STORED_BYTE = 30
_OVERSIZED = 3


def is_oversized(path: Path, unpacked: int, characters: int, cells: int) -> bool:
    """Whether its texts pass `characters`, or a sheet `cells`. A damaged file does neither."""
    memory = _INTERPRETER_BYTES + _BYTES_A_STORED_BYTE * unpacked + characters + _CELL_BYTES * cells
    command = [sys.executable, "-P", __file__, *map(str, (path, memory, characters, cells))]
    environment = os.environ | {"RUST_BACKTRACE": "0"}  # a backtrace needs memory too
    ran = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=False
    )
    return ran.returncode in (_OVERSIZED, -signal.SIGABRT, -signal.SIGKILL)


def _measure(path: str, memory: int, characters: int, cells: int) -> int:
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # the cap is lower already, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    with Path(path).open("rb") as stream:
        workbook = CalamineWorkbook.from_filelike(stream)
    for index in range(len(workbook.sheet_names)):
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=False)
        if sheet.end is None:
            continue
        if (sheet.end[0] + 1) * (sheet.end[1] + 1) > cells:
            return _OVERSIZED
        for row in sheet.iter_rows():
            characters -= sum(len(cell) for cell in row if type(cell) is str)
            if characters < 0:
                return _OVERSIZED
    return 0


if __name__ == "__main__":
    try:
        sys.exit(_measure(sys.argv[1], *map(int, sys.argv[2:])))
    except CalamineError as error:
        sys.exit(_OVERSIZED if "limit exceeded" in str(error) else 0)
    except MemoryError:
        sys.exit(_OVERSIZED)
