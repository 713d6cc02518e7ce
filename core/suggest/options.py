"""What to suggest, and how."""

from ..profile.options import ProfileOptions

CASES = 2


class SuggestOptions(ProfileOptions, frozen=True, kw_only=True):
    """`jobs` also bounds the requests to a model."""

    model: str | None = None
    fast_model: str | None = None
    language: str | None = None
    send_samples: bool = False
    dry_run: bool = False
    """Add no suggestion and call no model."""
    skip_technical: bool = False
    consistent: bool = False
    taxonomy: str | None = None
    """The path of a YAML file."""
    ontology: tuple[str, ...] = ()
    """For entities: `general`, `health` or paths."""
    question: str | None = None
    """For metrics: a business question, for a model to answer with one."""
    domain: str | None = None
    """For genie and dashboards: only the tables of this domain or subdomain."""
    title: str | None = None
    folder: str | None = None
    """Where in the workspace a new space or dashboard goes."""
    cases: int = CASES
    """For usecases: how many to ask for on each table."""
    history: bool = True
    """For keys: learn from the joins in `system.query.history`."""
    all_views: bool = False
    """For inherited: describe every view that needs it, however many queries that takes."""
