"""The columns and fields that a type's text names, where describing each table is too slow."""

import re
from collections.abc import Iterator

Path = tuple[str, ...]

_NAME = re.compile(r"\s*(?:`((?:[^`]|``)*)`\s*|([^:]*)):")
_PIECE = re.compile(r"""(struct|array|map)<|'(?:[^'\\]|\\.)*'|\([^()]*\)|([,>])""", re.I | re.S)
_TREE = "Schema: root\n"
_BRANCH = re.compile(r"^((?: \|   )*) \|-- (.*): (\w+)", re.M)


def field_paths(type_: str) -> Iterator[Path]:
    """Of every struct's field in a `full_data_type`, which may or may not quote their names."""
    holders: list[str] = []
    path: list[str] = []
    at = 0
    while piece := _PIECE.search(type_, at):
        at, opened, sign = piece.end(), piece[1], piece[2]
        if opened:
            holders.append(opened.lower())
            path.append("key" if holders[-1] == "map" else "element")
        elif not sign or not holders:
            continue
        elif sign == ">":
            del holders[-1], path[-1]
            continue
        else:
            path[-1] = "value"
        if holders[-1] == "struct" and not type_.startswith(">", at):
            if not (name := _NAME.match(type_, at)):
                return
            at, path[-1] = name.end(), name[1].replace("``", "`") if name[1] else name[2] or ""
            yield tuple(path)


def tree_paths(information: str) -> Iterator[Path]:
    """Of every column and struct's field in the tree that ends a `SHOW TABLE EXTENDED` row."""
    above: list[tuple[str, str]] = []
    _, found, tree = information.rpartition(_TREE)
    for indent, name, type_ in _BRANCH.findall(tree if found else ""):
        del above[indent.count("|") :]
        if not above or above[-1][1] == "struct":
            yield (*(step for step, _ in above), name)
        above.append((name, type_))
