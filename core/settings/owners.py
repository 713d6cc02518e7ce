"""The `owners` section: patterns of names, each with the owner of what it matches."""

import fnmatch
import re
from collections.abc import Callable
from functools import cache

MAX_NAME_LENGTH = 255


def is_owner_name(name: str) -> bool:
    return bool(name.strip()) and len(name) <= MAX_NAME_LENGTH and not re.search("[\0-\x1f]", name)


def owner_finder(owners: dict[str, str]) -> Callable[[str], str | None]:
    """A function from an object's name to its owner. Later entries win."""
    patterns = [(_compiled(pattern), name.strip()) for pattern, name in reversed(owners.items())]

    @cache
    def find(name: str) -> str | None:
        # `shop.sales.*` takes in the schema itself.
        names = (name,) if name.count(".") > 1 else (name, f"{name}.")
        return next((owner for each, owner in patterns if any(map(each.match, names))), None)

    return find


def _compiled(pattern: str) -> re.Pattern[str]:
    """As in `table:`, `orders` and `sales.*` leave the parts before them open."""
    plain = re.sub(r"[\[?]", r"[\g<0>]", pattern)
    forms = (plain,) if pattern.count(".") > 1 else (plain, f"*.{plain}")
    return re.compile("|".join(map(fnmatch.translate, forms)), re.IGNORECASE)
