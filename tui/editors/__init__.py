"""One editor for each kind of suggestion."""

from functools import partial

from ...core.kinds.domain import domains_among
from ...core.model.row import Row
from ...core.model.suggestion import Value
from ...core.review.assess import judge_edit
from ...core.review.file import Review
from ...core.review.log import consequence
from ...core.review.object_rows import ObjectRows
from ...core.review.select import values_in_use
from ...core.review.snapshots import known_tables
from .base import Editor, Subject
from .comment import CommentEditor
from .keys import KeyEditor
from .tags import DomainEditor, SensitivityEditor, TagEditor

__all__ = ["Subject", "editor_for", "subject_of"]


def subject_of(review: Review, row: Row, value: Value = None, title: str = "") -> Subject:
    """A row of the review, starting from `value` if that is given."""
    table = ObjectRows(review, row.object_id, consequence(review))
    judge = partial(judge_edit, table, table.by_id[row.id])
    proposal = row.with_value(row.value if value is None else value)
    return Subject(proposal, table.lookup, judge, partial(known_tables, review), title)


def editor_for(review: Review, subject: Subject) -> Editor:
    match subject.proposal.kind:
        case "comment":
            return CommentEditor(subject)
        case "pii":
            return SensitivityEditor(subject, review.settings)
        case "domain":
            from ...core.suggest.llm.taxonomy import domain_choices

            known = domains_among(values_in_use(review, "domain"), review.settings.tags)
            for domain, subdomains in domain_choices(review.settings).items():
                known[domain] = list(dict.fromkeys([*known.get(domain, []), *subdomains]))
            return DomainEditor(subject, review.settings, known)
        case "tag":
            return TagEditor(subject)
        case _:
            return KeyEditor(subject)
