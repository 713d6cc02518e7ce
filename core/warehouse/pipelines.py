"""The workspace's pipelines API, paged and paced. The paths and bodies are those of the SDK."""

import threading
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any
from urllib.parse import quote, urlencode

from ..model.write import Rest
from ..parallel import in_parallel
from ..progress import Progress, silent, waiting_out
from .address import Address
from .base import Refused, Uncertain

Document = dict[str, Any]
PIPELINES, WORKSPACE = "/api/2.0/pipelines", "/api/2.0/workspace"
PAGE_SIZE, MAX_PAGES, READ_AT_ONCE = 100, 1_000, 6
READS_PER_SECOND = 50
RETRY_SECONDS = (0.5, 1, 2, 4, 8)
_NOT_OURS = ("NOT_FOUND", "PERMISSION_DENIED")


def path_of(id_: str) -> str:
    return f"{PIPELINES}/{quote(id_, safe='')}"


def creating(spec: Document) -> Rest:
    return Rest("POST", PIPELINES, spec)


def updating(id_: str, spec: Document, last_modified: int | None) -> Rest:
    guard = {"expected_last_modified": last_modified} if last_modified else {}
    return Rest("PUT", path_of(id_), spec | guard)


def deleting(id_: str) -> Rest:
    """Without `cascade=false`, Databricks drops the pipeline's tables with it."""
    return Rest("DELETE", f"{path_of(id_)}?cascade=false")


def uploading(path: str, source: str) -> Rest:
    from base64 import b64encode

    body = {"content": b64encode(source.encode()).decode(), "format": "SOURCE"}
    return Rest("POST", f"{WORKSPACE}/import", body | {"language": "PYTHON", "path": path})


class Pipelines:
    """Safe from many threads. Reads are tried again; a write is sent once."""

    def __init__(self, call: Callable[[Rest], Any]) -> None:
        self._call = call
        self._lock = threading.Lock()
        self._next_turn = 0.0

    @classmethod
    def at(cls, address: Address) -> "Pipelines":
        """It needs no SQL warehouse, and so starts none."""
        from .databricks.workspace import Workspace

        return cls(Workspace(address).call)

    def _wait(self, pause: float) -> None:
        """One read's trouble holds back the others too, since they share the limit."""
        with self._lock:
            turn = max(self._next_turn, time.monotonic() + pause)
            self._next_turn = turn + 1 / READS_PER_SECOND
        if turn - time.monotonic() > 0.4:
            with waiting_out("the limit of the pipelines API") as tick:
                while turn - time.monotonic() > 0.2:
                    tick()
                    time.sleep(0.1)
        time.sleep(max(0, turn - time.monotonic()))

    def _get(self, path: str, /, **query: Any) -> Document:
        request = Rest("GET", f"{path}?{urlencode(query)}" if query else path)
        failure = Uncertain(f"The reply to GET {path} could not be read.")
        for pause in (0, *RETRY_SECONDS):
            self._wait(pause)
            try:
                if isinstance(reply := self._call(request), dict):
                    return reply
            except Uncertain as error:
                failure = error
        raise failure

    def _pages(self, path: str, key: str, size: int) -> Iterator[Document]:
        query: Document = {"max_results": size}
        for _ in range(MAX_PAGES):
            page = self._get(path, **query)
            yield from page.get(key) or ()
            if not (token := page.get("next_page_token")):
                return
            if token == query.get("page_token"):
                break
            query["page_token"] = token
        raise Uncertain(f"The pages of {path} do not end.")

    def listing(self, progress: Progress = silent) -> dict[str, Document]:
        """By id. It has their states, but no tags or configuration."""
        found: dict[str, Document] = {}
        for each in self._pages(PIPELINES, "statuses", PAGE_SIZE):
            progress("Listing pipelines", len(found), None)
            found[each["pipeline_id"]] = each
        return found

    def get(self, id_: str) -> Document | None:
        """None if it is gone, or hidden."""
        try:
            reply = self._get(path_of(id_))
        except Refused as error:
            if error.error_class in _NOT_OURS:
                return None
            raise
        return {"pipeline_id": id_, "spec": {}} | reply

    def get_each(self, ids: list[str], progress: Progress = silent) -> Iterator[Document | None]:
        return in_parallel(self.get, ids, READ_AT_ONCE, "Reading pipelines", progress)

    def events(self, id_: str, most: int) -> list[Document]:
        """The newest first."""
        return list(islice(self._pages(f"{path_of(id_)}/events", "events", min(most, 100)), most))

    def update(self, id_: str, update: str) -> Document:
        return self._get(f"{path_of(id_)}/updates/{quote(update, safe='')}").get("update") or {}

    def start(self, id_: str, *, full_refresh: bool, validate_only: bool) -> str:
        body = {"full_refresh": full_refresh, "validate_only": validate_only}
        reply = self._call(Rest("POST", f"{path_of(id_)}/updates", body))
        if not (isinstance(reply, dict) and reply.get("update_id")):
            raise Uncertain("The reply names no update.")
        return reply["update_id"]

    def stop(self, id_: str) -> None:
        self._call(Rest("POST", f"{path_of(id_)}/stop"))

    def has_notebook(self, path: str) -> bool:
        try:
            return bool(self._get(f"{WORKSPACE}/get-status", path=path))
        except Refused as error:
            if error.error_class == "NOT_FOUND":
                return False
            raise
