"""`suggest inherited`."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator

from ..decide.inheritance import SOURCE, Approved, inherit
from ..display import counted
from ..errors import LakevetError
from ..kinds import KINDS
from ..model.flags import Status
from ..model.live import ObjectState, Unread
from ..model.source import Source
from ..model.suggestion import Proposal, Suggestion
from ..progress import Progress, silent
from ..review.file import Review
from ..review.intake import add_source
from ..review.learn_lineage import learn_lineage
from ..review.log import consequence
from ..review.query import parse_query, quote
from ..review.revise import revise
from ..review.rows import identity
from ..review.select import select_rows
from ..targets.edges import KnownEdges, known_edges
from ..warehouse.find import find_tables
from ..warehouse.lineage import COLUMN_LINEAGE
from ..workbench import Workbench
from .options import SuggestOptions
from .report import SuggestReport

GENERATOR = "lineage"
"""Not the model's, so that its comments and these conflict, and neither replaces the other."""


def suggest_inherited(
    bench: Workbench, pattern: str, options: SuggestOptions, progress: Progress = silent
) -> SuggestReport:
    warehouse = bench.warehouse(progress)
    if not (tables := set(find_tables(warehouse, pattern))):
        raise LakevetError(
            f"No table that you can see matches {pattern[:300]!r}. A pattern is "
            "catalog.schema.table, where * is any text."
        )
    known = known_edges(warehouse, tables, progress, all_views=options.all_views)
    report = _report(known, tables, options)
    review = None if options.dry_run and not bench.has_review else bench.review
    if not options.dry_run:
        learn_lineage(bench.review, warehouse, known)
    progress("Following columns", 0, None)
    approved = Approved(review, bench.settings.tags, lambda t: known.live.get(t.name) or Unread(t))
    suggestions = list(_suggestions(known, approved, tables))
    if options.dry_run:
        report.added = len(suggestions)
        return report
    if suggestions:
        source = Source(SOURCE, GENERATOR, suggestions)
        intake = add_source(bench.review, source, bench.user, progress)
        report.added, report.known = intake.added, intake.known
    # Where a gap may hide a source, an earlier offer can still be right.
    if withdrawn := renew(bench.review, suggestions, tables if report.complete else ()):
        report.notes.append(
            f"Withdrew {counted(withdrawn, 'suggestion')} that no source gives now."
        )
    return report


def _report(known: KnownEdges, tables: Collection[str], options: SuggestOptions) -> SuggestReport:
    report = SuggestReport("inherited", len(tables), dry_run=options.dry_run)
    report.scanned = sum(isinstance(known.live.get(name), ObjectState) for name in tables)
    hides_sources = known.failures.keys() & {*known.above, COLUMN_LINEAGE}
    (report.failures if hides_sources else report.notes).extend(known.complaints())
    return report


def _suggestions(
    known: KnownEdges, approved: Approved, tables: Collection[str]
) -> Iterator[Suggestion]:
    offers = inherit(known.graph, approved)
    for column in sorted(each for each in offers if each.table in tables):
        for rivals in offers[column].values():
            for offer in rivals.values():
                proposal = approved.proposal(column, offer.trait)
                if proposal and (len(rivals) > 1 or not approved.has(column, offer.trait)):
                    kind, target, value = proposal.kind, proposal.target, proposal.value
                    yield Suggestion(kind, target, value, evidence=offer.evidence)


def _key(proposal: Proposal) -> Hashable:
    target = proposal.target
    return target.name, target.place, identity(KINDS[proposal.kind], proposal.value)


def renew(
    review: Review, suggestions: list[Suggestion], tables: Collection[str], source: str = SOURCE
) -> int:
    """Bring back the rows that are offered again, and count those withdrawn from these tables."""
    offered, moves = set(map(_key, suggestions)), defaultdict(dict)
    query = parse_query(f"source:{quote(source)} status:pending,superseded")
    with revise(consequence(review)) as revision:
        for row in select_rows(review, query):
            if row.edit is not None or row.successor is not None:
                continue
            is_offered = _key(row) in offered
            if row.status is Status.SUPERSEDED and is_offered:
                moves[row.object_id][row.id] = Status.PENDING
            elif row.status is Status.PENDING and row.target.name in tables and not is_offered:
                moves[row.object_id][row.id] = Status.SUPERSEDED
        for object_id, statuses in moves.items():
            with revision.rows(object_id) as rows:
                for id_, status in statuses.items():
                    rows.move(rows.by_id[id_], status)
    return sum(status is Status.SUPERSEDED for each in moves.values() for status in each.values())
