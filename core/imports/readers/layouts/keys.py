"""dbxmetagen's `fk_predictions`."""

from collections.abc import Iterable

from ....errors import LakevetError
from ....kinds import KINDS
from ....model.source import Item, Skipped
from ....model.suggestion import Suggestion
from ....model.target import Target
from ..cells import confidence, truth
from ..targets import Tables
from .base import DBXMETAGEN, Header, Layout, RowReader

NOT_A_KEY = Skipped("is_fk is false")

_MEASURES = {"joinrate": "join rate", "pkuniqueness": "parent uniqueness", "riscore": "integrity"}


def _predictions(header: Header, tables: Tables) -> RowReader:
    ends = header.pick("srctable", "srccolumn", "dsttable", "dstcolumn")
    verdict = header.pick("isfk", "finalconfidence|confidence", "aiconfidence", "aireasoning")
    measures = header.pick(*_MEASURES)

    def end(table: str, column: str) -> tuple[str, str]:
        """A column has four parts, or one if it was typed by hand."""
        *parts, name = column.split(".", 3)
        if len(parts) < 3:
            found, name = tables.named(table), column
        else:
            found = tables.named(".".join(parts))
            if table.count(".") == 2 and tables.named(table) != found:
                raise LakevetError(f"The column {column[:300]} is not in the table {table[:300]}.")
        if not name.strip():
            raise LakevetError("A key needs both src_column and dst_column.")
        return found, tables.column(found, name)

    def read(cells: list[str]) -> Iterable[Item]:
        is_key, final, by_model, reasoning, _ = verdict(cells)
        if truth(is_key, "is_fk") is False:
            return (NOT_A_KEY,)
        names = ends(cells)
        (table, column), (parent, parent_column) = end(*names[:2]), end(*names[2:4])
        value = {"columns": [column], "ref_table": parent, "ref_columns": [parent_column]}
        score = confidence(final)
        measured = zip(_MEASURES.values(), map(_share, measures(cells)), strict=False)
        figures = ", ".join(
            f"{label} {share:.0%}" for label, share in measured if share is not None
        )
        notes = [reasoning.strip() if reasoning != "null" else "", figures and f"({figures})"]
        return (
            Suggestion(
                "fk",
                Target(table, None),
                KINDS["fk"].normalise(value),
                confidence(by_model) if score is None else score,
                evidence=" ".join(filter(None, notes)) or None,
            ),
        )

    return read


def _share(cell: str) -> float | None:
    """These only inform the reviewer, so an odd one does not cost the row."""
    try:
        return confidence(cell)
    except LakevetError:
        return None


FK_PREDICTIONS = Layout(
    DBXMETAGEN, lambda header: header.has("srccolumn", "dstcolumn"), _predictions
)
