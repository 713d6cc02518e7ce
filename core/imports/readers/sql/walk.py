"""A script's statements in order, each read in the dialects that the script may be in."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ....errors import LakevetError
from ....metric.statements import end_of_defining, read_defining
from ....sql.ddl import Ddl
from ..pipeline_ddl import pipeline_statement
from .cutting import cutter
from .dialects import DATABRICKS, MYSQL, OLD_POSTGRES, POSTGRES, Dialect
from .said import Connect, PassedOver, Statement, Use

_MAX_RUN_ON = 50
_WORTH_READING = re.compile(
    r"COMMENT\b|ALTER\b|USE\b|(?:UN)?SET\s+(?:TAG|CATALOG|SCHEMA)\b|REPLACE\s+TABLE"
    r"|(?:RE)?SET\s+(?:\w+\s+)?search_path|SELECT\s+(?:pg_catalog\.)?set_config\s*\(\s*'search_path"
    r"|CREATE\s(?!\s*(?:OR\s+REPLACE\s+)?(?:FUNCTION|PROCEDURE|TRIGGER|SEQUENCE|DEFINER)\b)",
    re.IGNORECASE,
)
_NEXT_START = re.compile(
    r"\n(?=[ \t]*(?:COMMENT\s+ON|CREATE\s+(?:OR\s+REPLACE\s+)?(?:TABLE|VIEW)"
    r"|ALTER\s+(?:TABLE|VIEW|MATERIALIZED|STREAMING|CATALOG|SCHEMA|DATABASE|VOLUME)"
    r"|(?:UN)?SET\s+TAG)\s)",
    re.IGNORECASE,
)
LOOKS_LIKE_METADATA = re.compile(
    r"\b(?:COMMENT\s+ON\s|COMMENT\s*=?\s*['\"]|SET\s+TAGS?\b|(?:PRIMARY|FOREIGN)\s+KEY"
    r"|sp_addextendedproperty)",
    re.IGNORECASE,
)
_DATA = re.compile(r"(?:INSERT|COPY|REPLACE\s+INTO)\b", re.IGNORECASE)
_COPY_FROM_STDIN = re.compile(r"\\?COPY\s[^;]*?\sFROM\s+stdin\b", re.IGNORECASE)
_CLIENT_COMMAND = re.compile(
    r"(?:DELIMITER[ \t]+(?P<delimiter>[^\s'\"`]{1,16})"
    r"|\\c(?:onnect)?[ \t]+(?:-reuse-previous=on \"dbname='|\")?(?P<database>[\w-]+)"
    r"|(?P<include>\\(?:ir?|include\w*)|SOURCE|!source)[ \t]|[\\!][a-z.]|GO[ \t]*$)[^\n]*",
    re.IGNORECASE | re.MULTILINE,
)
_ESCAPES_SETTING = re.compile(r"SET\s+standard_conforming_strings\W+(?:TO\W+)?(on|off)", re.I)
# Without these, the dialects that can read a statement at all read it alike.
_READ_DIFFERENTLY = re.compile(r"[\\#]|//|\$\w*\$|/\*|\bDATABASE\b", re.IGNORECASE)
_SWALLOWED_USE = re.compile(
    r"\n(?=[ \t]*(?:USE\s+(?:\w+\s+)?[\w.`\"]+|SET\s+search_path[^\n$']*+)\s*\Z)", re.IGNORECASE
)
_USE = re.compile(r"USE\b", re.IGNORECASE)

Reading = tuple[Statement, int]
"""What a statement says, and where it ends."""


class Walk:
    def __init__(self, dialects: list[Dialect]) -> None:
        self._dialects, self._delimiter = dialects, ";"
        self._readers: dict[Dialect, Any] = {}
        self._broken_end = -1

    def statements(
        self, text: str, on_progress: Callable[[float], None], line: int = 1
    ) -> Iterator[tuple[int, Statement]]:
        """Each statement's line, and what it says or why it cannot be read."""
        position, self._broken_end = 0, -1
        while True:
            # The pipeline's files are long, and have a line break between statements.
            is_plain = text.startswith(("\nCOMMENT ", "\nALTER "), position)
            start = position + 1 if is_plain else self._start(text, position)
            if start == len(text):
                return
            line += text.count("\n", position, start)
            said, position = self._statement(text, start)
            yield line, said
            line += text.count("\n", start, position)
            on_progress(position / len(text))

    def _start(self, text: str, position: int) -> int:
        start = cutter(self._dialects[0], self._delimiter).start(text, position)
        while text.startswith(("#", "//", "/*", "--"), start):  # a comment, if any dialect says so
            past = max(cutter(each, self._delimiter).start(text, start) for each in self._dialects)
            if past == start:
                break
            start = past
        return start

    def _statement(self, text: str, start: int) -> Reading:
        if DATABRICKS in self._dialects and (found := pipeline_statement(text, start)):
            return [found[0]], found[1]
        if end := end_of_defining(text, start):
            try:
                if defining := read_defining(text[start:end]):
                    return [defining], end
            except LakevetError as error:
                return [error], end
        if _COPY_FROM_STDIN.match(text, start):
            end = text.find("\n\\.\n", start)
            if end < 0 and not text.endswith("\n\\."):
                return [LakevetError("The data after COPY has no closing \\. line.")], len(text)
            return [], len(text) if end < 0 else end + 3
        if command := _CLIENT_COMMAND.match(text, start):
            return self._client_command(command), command.end()
        if setting := _ESCAPES_SETTING.match(text, start):
            self._dialects = [POSTGRES if setting[1].lower() == "on" else OLD_POSTGRES]
        if not _WORTH_READING.match(text, start):
            return self._other(text, start)
        said, end = self._agreed(text, start)
        if _is_broken(said):
            if _USE.match(text, start):
                said.append(Use(doubt="A USE statement above could not be read."))
            return self._recovered(said, text, start, end)
        return said, end

    def _client_command(self, command: re.Match[str]) -> Statement:
        if command["delimiter"]:
            self._delimiter = command["delimiter"]
            self._dialects = [MYSQL] if MYSQL in self._dialects else self._dialects
        if command["include"]:
            return [PassedOver("files that it includes")]
        return [Connect(command["database"].lower())] if command["database"] else []

    def _other(self, text: str, start: int) -> Reading:
        """A statement that is only stepped over, unless metadata may hide in it."""
        end = self._likeliest_end(text, start)
        if end is None:
            error = LakevetError("A quote or a comment in the statement is not closed.")
            return self._recovered([error], text, start, len(text))
        if _DATA.match(text, start):
            hides = _NEXT_START.search(text, start, end)
        elif use := _SWALLOWED_USE.search(text, start, end):
            return [LakevetError("No semicolon ends the statement.")], use.end()
        else:
            hides = LOOKS_LIKE_METADATA.search(text, start, end)
        if not hides:
            return [], end
        words = re.findall(r"[A-Z]+", text[start : start + 60].upper().replace("OR REPLACE", ""))
        kind = " ".join(words[: 2 if words[:1] == ["CREATE"] else 1])
        return [PassedOver(f"what looks like metadata inside {kind or 'a statement'}")], end

    def _likeliest_end(self, text: str, start: int) -> int | None:
        first, *others = (cutter(each, self._delimiter) for each in self._dialects)
        end = first.end(text, start)
        if not others or (end and not _READ_DIFFERENTLY.search(text, start, end)):
            return end
        ends = {each: each.end(text, start) for each in (first, *others)}
        if len(set(ends.values())) == 1:
            return end
        sound = [at for each, at in ends.items() if at and each.quotes_pair_up(text, start, at)]
        # Only a dialect with dollar quotes knows that a body's semicolons end nothing.
        has_body = end and re.search(r"\$\w*\$", text[start:end])
        return (max if has_body else min)(sound, default=end)

    def _agreed(self, text: str, start: int) -> Reading:
        """The reading of the dialects that can read the statement, if they agree."""
        first = self._read(text, start, self._dialects[0])
        if len(self._dialects) == 1:
            return first
        if not _is_broken(first[0]):
            if not _READ_DIFFERENTLY.search(text, start, first[1]):
                return first
            if self._dialects[0] is DATABRICKS and _names_in_full(first[0]):
                return first
        readings = [first, *(self._read(text, start, each) for each in self._dialects[1:])]
        sound = {
            dialect.name: reading
            for dialect, reading in zip(self._dialects, readings, strict=True)
            if not _is_broken(reading[0])
        }
        if not sound:
            return first
        (name, (said, end)), *others = sound.items()
        for other_name, (other, other_end) in others:
            uses = _USE.match(text, start)
            if (said != other) if uses else (_ddl(said) != _ddl(other)):
                sign = _READ_DIFFERENTLY.search(text, start, max(end, other_end))
                cause = "a backslash" if not sign or sign[0] == "\\" else sign[0]
                doubt = (
                    f"{name} and {other_name} read {cause} differently, and nothing in the file "
                    "tells whose SQL it is: pass --dialect."
                )
                return [Use(doubt=doubt) if uses else LakevetError(doubt)], min(end, other_end)
        return said, end

    def _read(self, text: str, start: int, dialect: Dialect) -> Reading:
        # sqlglot is slow to load, and the pipeline's form needs none of it.
        from ....sql.tokens import NOT_CLOSED
        from .meaning import Reader

        end = cutter(dialect, self._delimiter).end(text, start)
        if end is None:
            return [LakevetError(NOT_CLOSED)], len(text)
        if dialect not in self._readers:
            self._readers[dialect] = Reader(dialect)
        try:
            return self._readers[dialect].read(text[start:end]), end
        except LakevetError as error:
            return [error], end

    def _recovered(self, said: Statement, text: str, start: int, end: int) -> Reading:
        """An open quote or a missing semicolon has taken in the statements after it."""
        if text.startswith("/*", start) or not (following := _NEXT_START.search(text, start, end)):
            return said, end
        is_again, self._broken_end = end == self._broken_end, end
        # Trying each of a long run in turn would read the run once for each.
        if is_again and (count := len(_NEXT_START.findall(text, start, end))) > _MAX_RUN_ON:
            return [LakevetError(f"No semicolon ends this statement or the next {count:,}.")], end
        return said, following.end()


def _is_broken(said: Statement) -> bool:
    return bool(said) and isinstance(said[0], LakevetError)


def _ddl(said: Statement) -> list[Ddl]:
    return [each for each in said if isinstance(each, Ddl)]


def _names_in_full(said: Statement) -> bool:
    """Such a name is Unity Catalog's, unless the script shows another dialect."""
    depths = {"catalog": 1, "schema": 2}
    targets = [each.target for each in _ddl(said)]
    return bool(targets) and all(
        each.name.count(".") + 1 == depths.get(each.object, 3) for each in targets
    )
