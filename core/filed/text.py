"""A document as a YAML file: a key on each line, with its value as JSON, which is YAML too.

A file that is still laid out like that is read as JSON, many times faster than by a YAML parser.
"""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from ..errors import LakevetError
from ..settings.load import read_yaml
from .document import SCHEMA_FILE, Document

MAX_FILE_BYTES = 200_000_000
_LONGEST_LINE = 100
"""A longer value with parts gets a line for each."""
_HEAD_BYTES = 4096
_MARK = re.compile(rb"""(?m)^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?["']?lakevet["']?: *\d""")
_CONFLICT = re.compile(r"(?m)^(?:<{7}|>{7})(?: |\r?$)")
# What YAML refuses or takes for a line break, and what reorders or hides text in a diff.
_ESCAPED = re.compile("[\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_EXPONENT = re.compile(rb"\de")
_TEXT_OR_FLOAT = re.compile(rb'"(?:[^"\\]|\\.)*"|(\d+)(\.\d+)?e\+?(-)?')
_AS_JSON = (
    (b"\nobject: ", b',"object":'),
    (b"\nname: ", b',"name":'),
    (b"\nentries:\n- kind: ", b',"entries":[{"kind":'),
    (b"\n- kind: ", b'},{"kind":'),
    *(
        (b"\n  %s: " % key, b',"%s":' % key)
        for key in (b"column", b"field", b"value", b"approved", b"rejected", b"pinned")
    ),
)
_encode, _format = msgspec.json.encode, msgspec.json.format
_decode = msgspec.json.Decoder(Document).decode


def file_bytes(document: Document, depth: int) -> bytes:
    """`depth` is how many folders lie between the file and the schema."""
    schema = f"# yaml-language-server: $schema={'../' * depth}{SCHEMA_FILE}\n"
    return schema.encode() + _body(document)


def _body(document: Document) -> bytes:
    head = (document.lakevet, _encode(document.object), _encode(document.name))
    lines = [b"lakevet: %d\nobject: %s\nname: %s\nentries:" % head]
    for entry in document.entries:
        lines.append(b"- kind: " + _encode(entry.kind))
        if entry.column is not None:
            lines.append(b"  column: " + _encode(entry.column))
        if entry.field:
            lines.append(b"  field: " + _format(_encode(entry.field), indent=0))
        if entry.value is not None:
            value = _encode(entry.value)
            if not isinstance(entry.value, str):
                if _EXPONENT.search(value):
                    value = _TEXT_OR_FLOAT.sub(_as_yaml_reads_it, value)
                indent = 2 if len(value) > _LONGEST_LINE else 0
                value = _format(value, indent=indent).replace(b"\n", b"\n    ")
            lines.append(b"  value: " + value)
        if entry.approved:
            lines.append(b"  approved: " + _format(_encode(entry.approved), indent=0))
        if entry.rejected:
            lines.append(b"  rejected: " + _format(_encode(entry.rejected), indent=0))
        if entry.pinned:
            lines.append(b"  pinned: " + _format(_encode(entry.pinned), indent=0))
    body = b"\n".join(lines) + b"\n"
    if body.isascii() and b"\x7f" not in body:
        return body
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", body.decode()).encode()


def _as_yaml_reads_it(found: re.Match[bytes]) -> bytes:
    """To YAML 1.1, `1e16` is text and `1.0e+16` a number."""
    return b"%s%se%s" % (found[1], found[2] or b".0", found[3] or b"+") if found[1] else found[0]


def is_document(path: str | Path) -> bool:
    """Whether a file is meant as one, even if it cannot be read."""
    with suppress(OSError), open(path, "rb") as file:
        head = file.read(_HEAD_BYTES)
        if _MARK.search(head.replace(b"\0", b"")):
            return True
        if head.startswith(b"entries:"):  # a tool has sorted its keys
            return _MARK.search(head + file.read(MAX_FILE_BYTES)) is not None
    return False


def read_bytes(path: str | Path) -> bytes:
    """With the line ends that an export writes, whatever git made of them."""
    try:
        with open(path, "rb") as file:
            if file.seek(0, 2) > MAX_FILE_BYTES:
                raise LakevetError(f"{path} is larger than {MAX_FILE_BYTES:,} bytes, the limit.")
            file.seek(0)
            data = file.read()
    except OSError as error:
        raise LakevetError(f"Cannot read {path}: {error.strerror or error}.") from error
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def as_exported(data: bytes) -> Document | None:
    """The document, if writing it gives just these bytes. So YAML would read the same."""
    body = data.partition(b"\n")[2] if data.startswith(b"# yaml-language-server:") else data
    json = body.removeprefix(b"lakevet: ")
    for line_start, key in _AS_JSON:
        json = json.replace(line_start, key)
    with suppress(ValueError, RecursionError):
        document = _decode(b'{"lakevet":%s}]}' % json)
        if _body(document) == body:
            return document
    return None


def read_document(path: str | Path, data: bytes) -> Document:
    return as_exported(data) or _parsed(Path(path), data)


def _parsed(path: Path, data: bytes) -> Document:
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            text = data.decode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise LakevetError(f"{path}, line {line}, is not UTF-8. Save it as UTF-8.") from error
        if marker := _CONFLICT.search(text):
            line = text.count("\n", 0, marker.start()) + 1
            raise LakevetError(f"{path}, line {line}, has a merge conflict. Resolve it first.")
    found = read_yaml(path, dict[str, Any])
    if isinstance(version := found.get("lakevet"), int) and version > 1:
        raise LakevetError(f"{path} is from a newer lakevet. Upgrade to read it.")
    try:
        return _decode(_encode(found))  # which leaves nothing that JSON cannot hold
    except (ValueError, TypeError, RecursionError) as error:
        raise LakevetError(f"{path} is not valid: {error}.") from error
