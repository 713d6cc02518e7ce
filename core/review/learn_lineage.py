"""Reading lineage into the review."""

from contextlib import suppress

from ..targets.edges import KnownEdges
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.lineage import read_counts
from .file import Review
from .lineage import keep_edges, keep_reads
from .refresh import store_live


def learn_lineage(review: Review, warehouse: Warehouse, known: KnownEdges) -> None:
    """Keep the edges, the live state of their tables, and the read counts if there are any."""
    store_live(review, known.live.values())
    keep_edges(review, known.edges, known.live, known.below, known.is_whole)
    with suppress(Refused, Uncertain):  # sorting by reads says so, when it is asked for
        keep_reads(review, read_counts(warehouse))
