"""DuckDB's own quoting, which has no escapes but doubling."""


def quoted(*parts: str) -> str:
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"
