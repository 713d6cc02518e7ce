"""The whole of `suggest`, for the command line, the screen and the Python interface."""

from ..errors import LakevetError
from ..progress import Progress, silent
from ..workbench import Workbench
from .options import WHATS, SuggestOptions, What
from .report import SuggestReport


def suggest(
    bench: Workbench,
    what: What,
    pattern: str,
    options: SuggestOptions | None = None,
    progress: Progress = silent,
) -> SuggestReport:
    """Add pending suggestions for the tables that match. What is done before a cancel is kept."""
    if what == "pii":
        from .pii.run import suggest_pii as generate
    elif what == "keys":
        from .keys.run import suggest_keys as generate
    elif what == "comments":
        from .llm.run import suggest_comments as generate
    elif what == "domains":
        from .llm.run import suggest_domains as generate
    elif what == "entities":
        from .entities.run import suggest_entities as generate
    elif what == "inherited":
        from .inherited import suggest_inherited as generate
    elif what == "masks":
        from .masks.run import suggest_masks as generate
    elif what == "metrics":
        from .metrics.run import suggest_metrics as generate
    elif what == "genie":
        from .assets.run import suggest_genie as generate
    elif what == "dashboards":
        from .assets.run import suggest_dashboards as generate
    elif what == "usecases":
        from .usecases.run import suggest_usecases as generate
    else:
        raise LakevetError(f"lakevet suggests {', '.join(WHATS)}; not {what!r}.")
    return generate(bench, pattern, options or SuggestOptions(), progress)
