"""The files of `export yaml` as a source: their values, then the decisions whose seals hold."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from ...display import some
from ...errors import LakevetError
from ...filed.document import SCHEMA_FILE, Document, Entry, is_sealed
from ...filed.imported import FORMAT, decode_entries, entry_key, imported
from ...filed.pins import pin_rows
from ...filed.receipts import UNREAD, Receipts
from ...filed.text import is_document, read_bytes, read_document
from ...kinds import KINDS, KINDS_BY_CODE, objects_named
from ...model.flags import Flag, flag_names
from ...model.source import Item, Problem, Remark, Source
from ...model.suggestion import Suggestion
from ...model.target import Target
from ...progress import Progress
from ...review.file import Review
from ...review.filed import light_rows
from ...review.intake import Intake, add_source
from ...review.log import Action
from ...review.rivals import Stated
from ...review.rows import steps
from ...targets import OBJECT_TYPES
from ...warehouse.base import Warehouse
from ..readers.folders import is_hidden
from ..readers.formats import SUFFIXES
from ..readers.limits import MAX_FOLDER_FILES
from ..readers.options import ReadOptions
from .filed_decisions import FiledMerge, merge_entries
from .record import People

_YAML = (".yaml", ".yml")
_NAMED = tuple(f".{name}.yaml" for name in OBJECT_TYPES)
_EDITED = "It was changed after it was approved, so it arrives pending."


class Found(NamedTuple):
    files: list[str]
    others: list[str]
    """Files of other formats that lakevet reads."""
    is_export: bool
    """Whether it is an export's own folder, and not one that has such files somewhere inside."""


def find_files(path: Path) -> Found | None:
    """None if there is nothing here that `export yaml` wrote."""
    if os.path.isfile(path):
        is_ours = path.suffix.lower() in _YAML and is_document(path)
        return Found([str(path)], [], True) if is_ours else None
    # A catalog's or a schema's folder is part of the export, where no damaged file is passed over.
    above = (path, *path.resolve().parents[:2])
    is_export, files, others = any(os.path.isfile(each / SCHEMA_FILE) for each in above), [], []

    def refuse(error: OSError) -> None:
        if is_export:
            raise LakevetError(f"Cannot read {error.filename}: {error.strerror}.")

    for parent, below, names in os.walk(path, onerror=refuse):
        below[:] = [name for name in below if not is_hidden(name)]
        for name in names:
            file, lower = os.path.join(parent, name), name.lower()
            if is_hidden(name) or name == SCHEMA_FILE or not os.path.isfile(file):
                continue
            if (is_export and lower.endswith(_NAMED)) or (
                lower.endswith(_YAML) and is_document(file)
            ):
                files.append(file)
            elif lower.endswith(SUFFIXES):
                others.append(file)
        if len(files) + len(others) > MAX_FOLDER_FILES:
            raise LakevetError(
                f"{path} holds more than {MAX_FOLDER_FILES:,} files. Name a folder inside it."
            )
    if not (files or os.path.isfile(path / SCHEMA_FILE)):
        return None
    return Found(sorted(files), others, is_export or not others)


class FiledSource:
    def __init__(self, path: Path, found: Found, options: ReadOptions) -> None:
        self._name, self._found, self._options = path.resolve().name, found, options
        self._sha256, self._done = hashlib.sha256(), 0
        self._entries: dict[Target, list[bytes]] = defaultdict(list)
        """Mapped, and as JSON, which is a fraction of the memory."""
        self._named: set[Target] = set()
        self._with_pins: set[Target] = set()
        self._known = 0
        self.merge = FiledMerge(self._name)
        self.failures: list[str] = []

    @property
    def is_unreadable(self) -> bool:
        return bool(self.failures) and not self._entries

    def add_suggestions(self, review: Review, who: str, progress: Progress) -> Intake:
        source = Source(self._name, FORMAT, self._items(review), self._sha256.hexdigest)
        source.fraction = lambda: self._done / max(1, len(self._found.files))
        intake = add_source(review, source, who, progress, Stated(review, by_a_person=True))
        intake.known += self._known
        intake.objects |= self._named
        return intake

    def add_decisions(
        self,
        review: Review,
        people: People,
        allow: Flag,
        progress: Progress,
        warehouse: Warehouse | None,
    ) -> FiledMerge:
        options, receipts = self._options, Receipts(warehouse, review.settings)
        for done, whole in enumerate(self._entries):
            progress("Reading receipts", done, len(self._entries))
            receipts.read([whole])
        if why := receipts.why_unread():
            self.merge.problems.append(Problem(self._name, f"{UNREAD} {why}"))
            self.merge.lacks_receipt = True
        detail = {
            "source": self._name,
            "format": FORMAT,
            "sha256": self._sha256.hexdigest(),
            "allow": flag_names(allow),
            "imported_by": people.importer,
            "catalogs": dict(options.catalog_map),
            **({"schemas": dict(options.schema_map)} if options.schema_map else {}),
        }

        def by_object() -> Iterator[tuple[Target, list[Entry]]]:
            for done, (whole, files) in enumerate(self._entries.items()):
                progress("Merging decisions", done, len(self._entries))
                yield whole, [entry for file in files for entry in decode_entries(file)]

        action = Action(review, people.decider, "merge", detail=detail)
        merge_entries(action, by_object(), options, allow, self.merge, receipts)
        pinning = ((whole, imported(review, whole)) for whole in self._with_pins)
        self.merge.pinned = pin_rows(review, people.importer, pinning)
        return self.merge

    def _items(self, review: Review) -> Iterator[Item]:
        for path in self._found.files:
            self._done += 1
            try:
                self._sha256.update(data := read_bytes(path))
                document = read_document(path, data)
                whole = self._mapped(path, document)
            except LakevetError as error:
                self.failures.append(str(error))
            else:
                yield from self._suggestions(review, path, document, whole)
        if self._found.is_export and self._found.others:
            yield Remark(f"Not read, so import them by name: {some(self._found.others)}.")

    def _mapped(self, path: str, document: Document) -> Target:
        if document.object not in OBJECT_TYPES:
            raise LakevetError(
                f"{path} is about a {document.object[:60]!r}, which is no type of object. "
                "If it is from a newer lakevet, upgrade."
            )
        depth = len(OBJECT_TYPES[document.object].name_columns)
        if not document.name or len(document.name.split(".")) < depth:
            raise LakevetError(f"{path}: {document.name[:300]!r} is not a full name.")
        try:
            return self._options.map_target(document.target.renamed(document.name.lower()))
        except LakevetError as error:
            raise LakevetError(f"{path}: {error}") from error

    def _suggestions(
        self, review: Review, path: str, document: Document, whole: Target
    ) -> Iterator[Item]:
        theirs, entries = document.target, []
        # A value that is here as an edit must not come again as a suggestion.
        here = {
            entry_key(Entry(kind.name, row.column, steps(row.field), kind.decode(row.value)))
            for row in light_rows(review, whole)
            for kind in [KINDS_BY_CODE[row.kind]]
        }
        for entry in document.entries:
            is_intact, why = is_sealed(theirs, entry), None
            if entry.rejected or entry.pinned:
                if is_intact and entry.kind in KINDS:
                    entries.append(entry)
                    self._with_pins |= {whole} if entry.pinned else set()
                else:
                    why = "It was changed by hand, or is of an unknown kind, so it was left out."
                    self.merge.leave(_place(path, theirs, entry), why)
                continue
            try:
                proposal = entry.proposal(whole)
                entry.value = proposal.value = self._options.map_value(entry.kind, proposal.value)
            except LakevetError as error:
                yield Problem(_place(path, theirs, entry), str(error))
                continue
            if entry.approved and not is_intact:
                self.merge.leave(_place(path, theirs, entry), _EDITED)
                entry.approved = None
            entries.append(entry)
            if here and entry_key(entry) in here:
                self._known += 1
                self._named |= objects_named([proposal])
            else:
                yield Suggestion(entry.kind, proposal.target, entry.value)
        self._entries[whole].append(msgspec.json.encode(entries))


def _place(path: str, whole: Target, entry: Entry) -> str:
    return f"{path}, {entry.target(whole).label} ({entry.kind})"
