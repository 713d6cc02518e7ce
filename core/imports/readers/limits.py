"""How large an input may be. docs/formats.md states the same figures."""

MB = 1_000_000

MAX_CELL_CHARACTERS = 1_000_000
MAX_LINE_CHARACTERS = 10_000_000
MAX_FILE_BYTES = 20_000 * MB
"""A TSV or CSV file, which is streamed."""
MAX_SCRIPT_BYTES = 500 * MB
MAX_DOCUMENT_BYTES = 50 * MB
"""A YAML or JSON file."""
MAX_MANIFEST_BYTES = 1_000 * MB
MAX_UNPACKED_BYTES = 2_000 * MB
MAX_REPEATED_BYTES = 50 * MB
MAX_REPEATED_RATIO = 20
"""A workbook stores a repeated text once. Written out, its texts may pass one of these two."""
MAX_SHEET_CELLS = 30_000_000
"""The rectangle around a sheet's cells, which is held in memory whole."""
MAX_YAML_NODES = 5_000_000
"""With every alias written out."""
MAX_DOCUMENT_CHARACTERS = 50_000_000
"""A YAML file's text, with every alias and docs block written out."""
MAX_YAML_DEPTH = 100
MAX_TITLE_ROWS = 100
MAX_FOLDER_FILES = 200_000
