"""What a DDL statement says, as the parser gives it."""

import msgspec

from ..model.live import Key
from ..model.target import Target


class Ddl(msgspec.Struct):
    target: Target


class CommentOn(Ddl):
    text: str


class AlterComments(Ddl):
    """Comments on columns and fields of the table `target`."""

    comments: dict[Target, str]


class SetTags(Ddl):
    tags: dict[str, str]
    keyword: str | None = "TABLE"
    """What follows ALTER; None for `SET TAG ON`, which takes one pair and needs the key unset."""


class UnsetTags(Ddl):
    keys: list[str]
    keyword: str | None = "TABLE"
    """What follows ALTER; None for `UNSET TAG ON`, which takes one key."""


class SetNullable(Ddl):
    nullable: bool


class AddKey(Ddl):
    """A foreign key if `key` has a `ref_table`, else the primary key."""

    key: Key


class DropKey(Ddl):
    name: str
    if_exists: bool = False
