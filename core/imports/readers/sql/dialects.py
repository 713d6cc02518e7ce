"""The dialects: what can hide a semicolon in each, and the signs that a script is in it."""

import re
from dataclasses import dataclass, replace

from ....errors import LakevetError
from ..pipeline_ddl import holds_pipeline_comment

_SAMPLE = 200_000


def _quoted(quote: str, *, backslash: bool) -> str:
    inside = rf"[^{quote}\\]*+(?:\\.[^{quote}\\]*+)*+" if backslash else f"[^{quote}]*+"
    return f"{quote}{inside}{quote}"


_SINGLE, _DOUBLE = _quoted("'", backslash=True), _quoted('"', backslash=True)
_PLAIN_SINGLE, _PLAIN_DOUBLE, _BACKTICKS = (_quoted(each, backslash=False) for each in "'\"`")
_DOLLARS = r"(?<![\w$])\$(?P<tag>(?:[^\W\d]\w*+)?)\$.*?\$(?P=tag)\$"


@dataclass(frozen=True, eq=False)
class Dialect:
    name: str
    """As `--dialect` and sqlglot spell it."""
    quotes: str
    quoted: str
    """A pattern for a whole literal or quoted name."""
    line_comment: str
    nests_comments: bool
    signs: str
    """A pattern for words that no other dialect has, in lowercase."""


DATABRICKS = Dialect(
    "databricks",
    "'\"`",
    rf"(?<=\b[rR])(?:{_PLAIN_SINGLE}|{_PLAIN_DOUBLE})|{_SINGLE}|{_DOUBLE}|{_BACKTICKS}"
    r"|(?<![\w$])\$\$.*?\$\$",
    "--",
    True,
    r"use\s+catalog|using\s+(?:delta|parquet|csv|json|orc)\b(?!\s*[.(,])|tblproperties|set\s+tags"
    r"|set\s+tag\s+on|or\s+refresh|(?:struct|array|map)\s*<|stored\s+as|partitioned\s+by"
    r"|comment\s+on\s+\w+\s+[\w.]*`|create\s+(?:catalog|widget|volume)|zorder",
)
POSTGRES = Dialect(
    "postgres",
    "'\"",
    rf"(?<=\b[eE])(?:{_SINGLE})++|{_PLAIN_SINGLE}|{_PLAIN_DOUBLE}|{_DOLLARS}",
    "--",
    True,
    r"set\s+search_path|pg_catalog|from\s+stdin|regclass|plpgsql|alter\s+table\s+only\s"
    r"|(?:bigserial|jsonb|bytea|standard_conforming_strings)\b|create\s+extension"
    r"|\w+\s+serial\s+(?:primary|not)|is\s+e'",
)
OLD_POSTGRES = replace(POSTGRES, quoted=f"{_SINGLE}|{_PLAIN_DOUBLE}|{_DOLLARS}")
"""With `standard_conforming_strings` off, a backslash escapes in every literal."""
SNOWFLAKE = Dialect(
    "snowflake",
    "'\"",
    rf"{_SINGLE}|{_PLAIN_DOUBLE}|(?<![\w$])\$\$.*?\$\$",
    "--|(?<![:/])//",
    False,
    r"(?:use|create|replace)\s+(?:warehouse|stage|file\s+format)\s|use\s+role|transient\s+table"
    r"|number\s*\(38,\s*0\)|varchar\(16777216\)|timestamp_[nl]?tz\s*\(|with\s+tag\s*\("
    r"|use\s+database\s+\S+\s+use\s+schema|secure\s+view|replace\s+(?:database|schema)\s",
)
MYSQL = Dialect(
    "mysql",
    "'\"`",
    f"{_SINGLE}|{_DOUBLE}|{_BACKTICKS}",
    r"--(?!\S)|\#",
    False,
    r"engine\s*=\s*(?:innodb|myisam|aria|memory)|auto_increment|default\s+charset"
    r"|foreign_key_checks|delimiter\s+(?:\$\$|//|;;)|(?:int|bigint)(?:\(\d+\))?\s+unsigned",
)
DIALECTS = {each.name: each for each in (DATABRICKS, POSTGRES, SNOWFLAKE, MYSQL)}

_BANNERS = {
    POSTGRES: r"^-- PostgreSQL database (?:cluster )?dump",
    MYSQL: r"^-- (?:MySQL dump|MariaDB dump|phpMyAdmin SQL Dump|MySQL Workbench)|^/\*M?!\d{5}",
}
_NOT_CODE = re.compile(
    rf"--[^\n]*|/\*.*?(?:\*/|\Z)|({_SINGLE}|{_PLAIN_DOUBLE}|{_BACKTICKS})", re.DOTALL
)


def dialects_of(text: str, named: str | None) -> list[Dialect]:
    """Those that the script may be in, going by its start. Quoted text is no evidence."""
    if named:
        if named not in DIALECTS:
            raise LakevetError(f"{named!r} is not a dialect. Choose from {', '.join(DIALECTS)}.")
        return [DIALECTS[named]]
    if holds_pipeline_comment(text):  # its raw text would pass for code below
        return [DATABRICKS]
    for dialect, banner in _BANNERS.items():
        if re.search(banner, text[:2000], re.MULTILINE):
            return [dialect]
    code = _NOT_CODE.sub(lambda found: (found[1] or " ")[0], text[:_SAMPLE]).lower()
    shown = [each for each in DIALECTS.values() if re.search(rf"\b(?:{each.signs})", code)]
    return shown or list(DIALECTS.values())
