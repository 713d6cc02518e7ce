"""A script that makes mask functions, for a site that has none that fit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

import msgspec

from ...model.masks import plain_type
from ...model.names import schema_of
from ...plan.plan import remark
from ...sql.text import literal, qualified

READERS = "pii_readers"
_SAFE_TYPE = re.compile(r"[a-z][a-z0-9_<>(),:]*")


def type_key(type_: str) -> str:
    """What the settings call a column's type: `decimal` for `decimal(10,2)`."""
    return re.split(r"[(<]", plain_type(type_))[0]


def name_for(catalog: str, type_: str) -> str:
    words = re.sub(r"[^a-z0-9]+", "_", plain_type(type_)).strip("_")
    return f"{catalog}.masks.hide_{words[:200]}"


def starter_script(functions: Mapping[str, str], named: set[str]) -> Iterator[str]:
    """`functions` has the type of each one to make. The settings have those that are `named`."""
    yield remark(f"Members of the account group {READERS} see real values. Put in your own group.")
    for schema in sorted(set(map(schema_of, functions))):
        yield f"CREATE SCHEMA IF NOT EXISTS {qualified(schema)};"
    settings = defaultdict(list)
    for name, type_ in sorted(functions.items()):
        if not _SAFE_TYPE.fullmatch(type_ := plain_type(type_)):
            yield remark(f"Write {name} yourself, for the type {type_}.")
            continue
        hidden = literal("***") if type_ == "string" else "NULL"
        type_ = type_ if "<" in type_ else type_.upper()
        yield f"CREATE FUNCTION IF NOT EXISTS {qualified(name)}(value {type_}) RETURNS {type_}"
        yield (
            f"  RETURN CASE WHEN is_account_group_member({literal(READERS)}) "
            f"THEN value ELSE {hidden} END;"
        )
        if name not in named:
            settings[type_key(type_)].append(name)
    if settings:
        yield remark("Then add to lakevet.yaml:")
        yield remark("masks:")
        for key, names in settings.items():
            yield remark(
                f"  {key}: {msgspec.json.encode(names if names[1:] else names[0]).decode()}"
            )
