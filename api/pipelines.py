"""SDP-META's files, and the pipelines that run them."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import LakevetError
from .frames import records
from .opened import Opened

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..core.pipelines.watch import Watch

Placeholders = Mapping[str, str] | None


class PipelineMethods(Opened):
    def _watch(self) -> "Watch":
        from ..core.pipelines.watch import Watch

        return Watch(self._bench)

    def validate_pipeline(
        self,
        file: str | Path,
        *,
        env: str | None = None,
        placeholders: Placeholders = None,
        encoding: str | None = None,
    ) -> "DataFrame":
        """A row for each fault. `attrs["notes"]` says what could not be checked."""
        from ..core.dataflow.nodes import Fault
        from ..core.pipelines.validation import Reading, validate

        spec = validate(self._bench, Reading(file, env, placeholders, encoding))
        faults = records(Fault._fields, (fault._asdict() for fault in spec.faults))
        faults.attrs["notes"] = spec.notes
        return faults

    def preview_pipeline(
        self, file: str | Path, *, placeholders: Placeholders = None, encoding: str | None = None
    ) -> str:
        """The file's text, with its placeholders filled."""
        from ..core.pipelines.validation import Reading, preview

        return preview(self._bench, Reading(file, None, placeholders, encoding))

    def pipelines(self) -> "DataFrame":
        from ..core.pipelines.watch import FIELDS

        return records(FIELDS, (each.as_json() for each in self._watch().pipelines()))

    def start_pipeline(
        self,
        name: str,
        *,
        confirm: bool = False,
        full_refresh: bool = False,
        validate_only: bool = False,
        wait: bool = False,
    ) -> dict[str, Any]:
        """Gives the pipeline, whose `update_state` says how it went."""
        if confirm is not True:
            raise LakevetError("An update uses compute and writes tables. Pass confirm=True.")
        watch = self._watch()
        found = watch.start(
            watch.find(name), full_refresh=full_refresh, validate_only=validate_only
        )
        return (watch.wait(found) if wait else found).as_json()

    def stop_pipeline(self, name: str, *, wait: bool = False) -> dict[str, Any]:
        watch = self._watch()
        found = watch.stop(watch.find(name))
        return (watch.wait(found) if wait else found).as_json()

    def pipeline_events(self, name: str, *, limit: int = 20) -> "DataFrame":
        """The newest first."""
        from ..core.pipelines.watch import Event

        watch = self._watch()
        latest = watch.events(watch.find(name), limit)
        return records(Event._fields, (each._asdict() for each in latest))

    def pipeline_tables(self, name: str) -> list[str]:
        """Those that its flows write, which `drift(pipeline=name)` checks."""
        watch = self._watch()
        return watch.tables(watch.find(name))
