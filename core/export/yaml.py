"""The decisions as text for git: a file for each object, joined with what the folder has."""

import os
from collections.abc import Iterator
from pathlib import Path

from ..display import counted, some
from ..errors import LakevetError
from ..filed.document import SCHEMA_FILE, SCHEMA_TITLE, Document, Entry, json_schema
from ..filed.entries import Entries
from ..filed.text import as_exported, file_bytes, read_bytes, read_document
from ..model.target import Target
from ..review.filed import History, histories, objects_rejected_on
from ..review.policy import weakenings
from ..review.select import object_count
from .contents import Contents
from .names import file_name, is_device
from .output import InTheWay, SharedFolderOutput


def path_of(whole: Target) -> str:
    """`catalog/schema/table.table.yaml`. No two objects share one, even where case is ignored."""
    parts = [file_name(part) for part in whole.name.split(".", 2)]
    parts = [f"~{part}" if is_device(part) or part[:1] in ("", ".") else part for part in parts]
    return f"{'/'.join(parts)}.{whole.object}.yaml"


def write(contents: Contents) -> None:
    output, report = contents.output, contents.report
    assert isinstance(output, SharedFolderOutput)
    is_all, total = contents.query.text.lower() == "all", object_count(contents.review)
    approvals = rejections = pins = 0
    for sentence in weakenings(contents.review):
        report.note(sentence.removesuffix("."))
    _write_schema(output)
    for done, (whole, rows) in enumerate(_objects(contents, is_all=is_all)):
        contents.progress("Exporting", done, total)
        entries = _write_object(contents, output, whole, rows, is_all=is_all)
        approvals += sum(entry.approved is not None for entry in entries)
        rejections += sum(entry.rejected is not None for entry in entries)
        pins += sum(entry.pinned is not None for entry in entries)
    pinned = f", {counted(pins, 'pin')}" if pins else ""
    report.holds = (
        f"{counted(approvals, 'approval')}{pinned} and {counted(rejections, 'rejection')}"
    )


def _objects(contents: Contents, *, is_all: bool) -> Iterator[tuple[Target, list[History]]]:
    without_rows = objects_rejected_on(contents.review) if is_all else set()
    for whole, rows in histories(contents.review, contents.query):
        without_rows.discard(whole)
        yield whole, rows
    yield from ((whole, []) for whole in sorted(without_rows, key=path_of))


def _write_schema(output: SharedFolderOutput) -> None:
    path, schema = output.path / SCHEMA_FILE, json_schema().encode()
    found = read_bytes(path) if path.is_file() else None
    if found and SCHEMA_TITLE.encode() not in found and not output.guard.force:
        raise InTheWay(f"{path} would be replaced, and no export wrote it.")
    if found == schema:
        output.keep(SCHEMA_FILE)
    else:
        output.write(SCHEMA_FILE, schema)


def _write_object(
    contents: Contents,
    output: SharedFolderOutput,
    whole: Target,
    rows: list[History],
    *,
    is_all: bool,
) -> list[Entry]:
    name, report = path_of(whole), contents.report
    path, old, is_ours = os.path.join(output.path, name), None, True
    if exists := os.path.isfile(path):
        old = as_exported(data := read_bytes(path))
        is_ours = old is not None
        try:
            old = old or read_document(path, data)
            if old.target != whole:
                raise LakevetError(f"{path} is about {old.name}, and not {whole.name}.")
        except LakevetError as error:
            if not output.guard.force:
                raise InTheWay(f"{error} It would be replaced.") from error
            old = None
    before = old.entries if old else []
    joining = Entries(contents.review, whole, rows, before, is_all=is_all)
    entries = joining.joined()
    if joining.edited_by_hand and not output.guard.force:
        raise InTheWay(
            f"{path} has an edit by hand that would be lost: {some(joining.edited_by_hand)}. "
            "Import the file first."
        )
    for remark, names in joining.notes.items():
        report.note(remark, *names)
    for remark, names in joining.left_out.items():
        report.fall_short(remark, *names)
    if not entries:
        output.obsolete += [Path(path)] if exists else []
    elif entries == before:
        output.keep(name)
    else:
        output.write(
            name, file_bytes(Document(1, whole.object, whole.name, entries), name.count("/"))
        )
        if old and not is_ours:
            report.note("Rewritten without their own layout and # comments", path)
    return entries
