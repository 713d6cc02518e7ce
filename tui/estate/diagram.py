"""A table's keys in and out, and the way from one table to another, as pictures in text."""

from rich.cells import cell_len
from rich.text import Text

from ...core.display import visible
from ...core.estate.joins import JoinPath, Link, TableKeys
from ...core.model.names import schema_of, short_name
from ..text.safe import lines, safe


def _end(table: str, columns: tuple[str, ...], beside: str) -> str:
    name = short_name(table) if schema_of(table) == schema_of(beside) else table
    return f"{name} ({', '.join(columns)})"


def _branch(corner: str, link: Link, text: str, arrow: str = "") -> Text:
    """A key that is accepted but not yet in the catalog is dashed."""
    line = f"  {corner}{'─' if link.live else '╌'}{arrow} "
    return Text.assemble((line, "faint"), safe(text), ("" if link.live else "  accepted", "accent"))


def key_diagram(table: str, keys: TableKeys) -> Text:
    parts = [
        _branch("├" if at else "┌", link, _end(link.child, link.columns, table))
        for at, link in enumerate(keys.incoming)
    ]
    key = f"key ({', '.join(keys.primary_key.columns)})" if keys.primary_key else "no primary key"
    label = visible(f"{short_name(table)} · {key}")
    rule = "─" * cell_len(label)
    parts += [
        safe(f"╭─{'▼' if keys.incoming else '─'}{rule}╮", "accent"),
        Text.assemble(("│ ", "accent"), (label, "bold"), (" │", "accent")),
        safe(f"╰─{'┬' if keys.outgoing else '─'}{rule}╯", "accent"),
    ]
    for link in keys.outgoing:
        parent = (
            "a table you cannot see"
            if link.hidden
            else _end(link.parent, link.parent_columns, table)
        )
        corner = "└" if link is keys.outgoing[-1] else "├"
        parts.append(_branch(corner, link, f"({', '.join(link.columns)}) ▶ {parent}"))
    return lines([*parts, safe(keys.error, "warning") if keys.error else None])


def path_diagram(path: JoinPath) -> Text:
    parts = [safe(path.tables[0], "bold")]
    for table, link in zip(path.tables[1:], path.links, strict=True):
        ends = (
            _end(link.child, link.columns, link.child),
            _end(link.parent, link.parent_columns, link.parent),
        )
        parts += [_branch("├", link, " ▶ ".join(ends)), safe(table, "bold")]
    return lines([*parts, Text(), safe(path.sql(), "accent", keep_lines=True)])
