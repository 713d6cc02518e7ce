"""The statements that dbxmetagen's pipeline writes. It escapes nothing, so they may not be SQL."""

import re

from ...model.target import Target
from ...sql.ddl import CommentOn, Ddl, SetTags

_TABLE = r"(?P<table>[^\s`.\"]+\.[^\s`.\"]+\.[^\s`.\"]+)"
_COLUMN = r"`(?P<column>[^\n]{1,600}?)`"
_COMMENT_STARTS = [
    re.compile(rf'COMMENT ON TABLE {_TABLE} IS "'),
    re.compile(rf'COMMENT ON COLUMN {_TABLE}\.{_COLUMN} IS "'),
    re.compile(rf'ALTER TABLE {_TABLE} ALTER COLUMN {_COLUMN} COMMENT "'),
]
_LINE_END = r"(?=[ \t]*(?:--.*)?$)"
# Text as generated has no quote. One that was typed in later must be on a single line, and
# must not look like SQL's own escape or like a further clause.
_COMMENT_TEXT = re.compile(
    rf'(?P<generated>[^"]*+)(?:(?<!\\)";|";{_LINE_END}|"\s*\Z)'
    rf'|(?P<edited>(?:(?!\\"(?!;)|";| COMMENT ").)*)";{_LINE_END}',
    re.MULTILINE,
)
_PAIR = r"'([^'\\]*)' = '((?:(?!', ')[^\\\n])*)'"
_BARE_PAIR = r"([^\s'`=]+) = '((?:(?!', )[^\\\n])*)'"
_TAG_FORMS = [
    (rf"ALTER TABLE {_TABLE}(?: ALTER COLUMN {_COLUMN})? SET TAGS \(", _PAIR, r"\)"),
    (rf"SET TAG ON (?:TABLE|COLUMN) {_TABLE}(?:\.{_COLUMN})? ", _BARE_PAIR, ""),
]
_TAG_STATEMENTS = [
    (re.compile(rf"{start}(?P<pairs>{pair}(?:, {pair})?){end}(?:;|\s*\Z)"), re.compile(pair))
    for start, pair, end in _TAG_FORMS
]


def pipeline_statement(text: str, start: int = 0) -> tuple[Ddl, int] | None:
    """The statement at `start` and where it ends, if it has exactly the pipeline's form."""
    for pattern in _COMMENT_STARTS:
        if (head := pattern.match(text, start)) and (body := _COMMENT_TEXT.match(text, head.end())):
            comment = body["edited"] if body["generated"] is None else body["generated"]
            return CommentOn(Target(head["table"], _column(head)), comment), body.end()
    for pattern, pair in _TAG_STATEMENTS:
        if found := pattern.match(text, start):
            tags = dict(pair.findall(found["pairs"]))
            return SetTags(Target(found["table"], _column(found)), tags), found.end()
    return None


def _column(found: re.Match[str]) -> str | None:
    name = found.groupdict().get("column")
    return name and name.replace("``", "`")


def holds_pipeline_comment(script: str) -> bool:
    return any(pattern.search(script, 0, 100_000) for pattern in _COMMENT_STARTS)
