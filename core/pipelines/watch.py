"""SDP-META's pipelines in a workspace: finding, starting, stopping and following them."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

from ..dataflow import group, rows
from ..display import some
from ..errors import LakevetError
from ..progress import Progress, silent
from ..review.query import EVERYTHING, Query
from ..sql.text import literal, qualified
from ..warehouse.base import Uncertain
from ..warehouse.files import nested
from ..warehouse.pipelines import Document, Pipelines
from ..workbench import Workbench

EVENTS_SHOWN = 20
POLL_SECONDS = 5.0
COMPLETED = "COMPLETED"
ENDS = (COMPLETED, "FAILED", "CANCELED")
FIELDS = ("name", "id", "state", "update", "update_state", "creator", "version", "groups", "link")


class Pipeline(NamedTuple):
    name: str
    id: str
    state: str
    update: str | None
    """The id of its latest update."""
    update_state: str | None
    creator: str | None
    version: str | None
    """SDP-META's."""
    link: str
    runs: dict[str, tuple[str, str]]
    """For each layer, its dataflowspec table and its group."""

    @property
    def groups(self) -> list[str]:
        return sorted({name for _, name in self.runs.values() if name})

    @property
    def is_updating(self) -> bool:
        return self.update_state not in (None, *ENDS)

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FIELDS}

    def as_of(self, reply: Document) -> "Pipeline":
        """With the state that a listing, or a read of it, gives."""
        latest = (reply.get("latest_updates") or [{}])[0]
        state, update = reply.get("state") or "UNKNOWN", latest.get("update_id")
        return self._replace(state=state, update=update, update_state=latest.get("state"))

    def question(self, *, full_refresh: bool = False, validate_only: bool = False) -> str:
        if full_refresh:
            return (
                f"A full refresh empties every table of {self.name} and reads its sources again. "
                "Rows that the sources no longer hold are lost. Start it?"
            )
        if validate_only:
            return f"Have Databricks validate {self.name}? It uses compute, and writes no table."
        return f"Start an update of {self.name}? It uses compute, and writes to its tables."


class Event(NamedTuple):
    timestamp: str
    level: str
    message: str
    error: str | None
    update: str | None

    @property
    def moment(self) -> str:
        return self.timestamp[:19].replace("T", " ")


class Watch:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._address = bench, bench.require_address()
        self._api = Pipelines.at(self._address)

    def _pipeline(self, reply: Document) -> Pipeline:
        id_, spec, address = reply["pipeline_id"], reply["spec"], self._address
        link = f"{address.host}/pipelines/{quote(id_, safe='')}"
        link += f"?o={address.workspace_id}" if address.workspace_id else ""
        name, creator = reply.get("name") or spec.get("name") or id_, reply.get("creator_user_name")
        version, runs = group.version_in(spec), group.groups_in(spec)
        return Pipeline(name, id_, "", None, None, creator, version, link, runs).as_of(reply)

    def _ours(self, ids: list[str], progress: Progress) -> Iterator[Pipeline]:
        replies = filter(None, self._api.get_each(ids, progress))
        return (self._pipeline(each) for each in replies if group.is_sdp_meta(each["spec"]))

    def pipelines(self, progress: Progress = silent) -> Iterator[Pipeline]:
        """By name, as they are read. Only a read of each shows its tags and configuration."""
        listed = self._api.listing(progress)
        ids = sorted(listed, key=lambda id_: (listed[id_].get("name") or "").lower())
        return self._ours(ids, progress)

    def states(self, pipelines: list[Pipeline], progress: Progress = silent) -> list[Pipeline]:
        """The same ones as they are now, from one listing."""
        listed = self._api.listing(progress)
        return [each.as_of(listed.get(each.id, {"state": "DELETED"})) for each in pipelines]

    def find(self, name: str, progress: Progress = silent) -> Pipeline:
        """By id, name or group."""
        listed = self._api.listing(progress)
        named = [id_ for id_, each in listed.items() if name in (id_, each.get("name"))]
        found = list(self._ours(named, progress))
        if named and not found:
            raise LakevetError(f"{name} is not a pipeline of SDP-META, or is hidden from you.")
        found = found or [p for p in self._ours(list(listed), progress) if name in p.groups]
        if len(found) > 1:
            choices = some([f"{each.name} ({each.id})" for each in found])
            raise LakevetError(f"{name!r} could be {choices}. Give its id.")
        if not found:
            raise LakevetError(f"No pipeline is called {name!r}. `pipeline list` has them all.")
        return found[0]

    def reread(self, pipeline: Pipeline) -> Pipeline:
        if (reply := self._api.get(pipeline.id)) is None:
            raise LakevetError(f"{pipeline.name} is gone, or is hidden from you.")
        return self._pipeline(reply)

    def events(self, pipeline: Pipeline, most: int = EVENTS_SHOWN) -> list[Event]:
        """The newest first."""
        if most < 1:
            raise LakevetError("Ask for one event or more.")
        return list(map(_event, self._api.events(pipeline.id, most)))

    def start(
        self, pipeline: Pipeline, *, full_refresh: bool = False, validate_only: bool = False
    ) -> Pipeline:
        """It is sent once, whatever becomes of the reply."""
        require_idle(self.reread(pipeline), full_refresh=full_refresh, validate_only=validate_only)
        try:
            id_ = self._api.start(
                pipeline.id, full_refresh=full_refresh, validate_only=validate_only
            )
        except Uncertain as error:
            why = "It may have started: look at `pipeline list` before starting it again."
            raise Uncertain(f"{error} {why}") from error
        return pipeline._replace(state="RUNNING", update=id_, update_state="CREATED")

    def stop(self, pipeline: Pipeline) -> Pipeline:
        self._api.stop(pipeline.id)
        return self.reread(pipeline)

    def wait(self, pipeline: Pipeline, progress: Progress = silent) -> Pipeline:
        """Until its latest update has ended. Cancelling leaves the update running."""
        began, state = time.monotonic(), pipeline.update_state
        while pipeline.update and state not in ENDS:
            state = self._api.update(pipeline.id, pipeline.update).get("state")
            until = time.monotonic() + POLL_SECONDS * (state not in ENDS)
            while (now := time.monotonic()) < until:
                progress(f"{pipeline.name} is {words(state)}", int(now - began), None)
                time.sleep(min(0.1, until - now))
        return self.reread(pipeline)._replace(update=pipeline.update, update_state=state)

    def tables(self, pipeline: Pipeline, progress: Progress = silent) -> list[str]:
        """Those that its flows write, as its dataflowspec tables have them now."""
        warehouse, found = self._bench.warehouse(progress), set()
        catalog = (self._api.get(pipeline.id) or {}).get("spec", {}).get("catalog") or ""
        for table, name in pipeline.runs.values():
            sql = f"SELECT targetDetails, quarantineTargetDetails FROM {qualified(table)}"
            sql += f" WHERE dataFlowGroup = {literal(name)}" if name else ""
            found |= {rows.table_in(nested(d)) for row in warehouse.query(sql).rows for d in row}
        return sorted(
            name if name.count(".") == 2 else f"{catalog.lower()}.{name}" for name in found if name
        )

    def on_its_tables(self, pipeline: Pipeline, progress: Progress = silent) -> Query:
        """The rows whose applied values an update can have undone."""
        return EVERYTHING.on_tables(self.tables(pipeline, progress))


def require_idle(pipeline: Pipeline, *, full_refresh: bool, validate_only: bool) -> None:
    if full_refresh and validate_only:
        raise LakevetError("An update is a full refresh or only a validation, not both.")
    if pipeline.is_updating:
        raise LakevetError(f"{pipeline.name} has an update already. Wait for it, or stop it.")


def words(state: str | None) -> str:
    return (state or "").lower().replace("_", " ")


def _event(reply: Document) -> Event:
    raised = (reply.get("error") or {}).get("exceptions") or ()
    error = "\n".join(each["message"] for each in raised if each.get("message")) or None
    texts = (reply.get(key) or "" for key in ("timestamp", "level", "message"))
    timestamp, level, message = texts
    return Event(timestamp, level, message, error, (reply.get("origin") or {}).get("update_id"))
