"""Claims about the type that values are stored as."""

import re
from collections.abc import Iterator

from .reading import Reading, pattern
from .sorts import Stated, StoredAs

_PLAIN_NUMBER = pattern(
    r"\balways an? (?:plain |simple |bare |single )?(?:number|numeric value)(?=[.,;)]|$)"
)
_TYPES = {
    "integer": "integer|int|bigint",
    "number": "decimal|float|floating[- ]point|double|real|numeric|number",
    "text": "text|string|varchar",
    "date": "date|datetime|timestamp",
    "boolean": "boolean|bool",
}
_TYPE = "|".join(_TYPES.values())
_STORED = pattern(
    rf"\b(?:(?:(?:stored|held|kept|saved|typed|encoded|represented) as|as(?= an? \w+ (?:number"
    rf"|label)))"
    rf" (?:an? |the (?=text|string))?(?P<stored>{_TYPE})s?(?: (?:value|label|type"
    r"|number)s?)?"
    rf"|(?:of type|data type(?: is|:)?|type:) (?P<of>{_TYPE})|(?P<named>{_TYPE})[- ](?:data )?type"
    r"(?=[),.]| column| field)"
    rf"|(?<=\()(?P<aside>int|integer|bigint|boolean|date)(?=\))"
    rf"|(?<=is an )(?P<column>integer) (?:column|field))\b"
)
_EPOCH = pattern(
    r"\b(?:unix (?:epoch )?time(?:stamp)?|(?:epoch|unix) (?:milli|micro|nano)?seconds"
    r"|epoch (?:millis|time(?:stamp)?)|(?:(?:milli|micro|nano)?seconds|millis|ms) since "
    r"(?:the )?(?:(?:unix )?epoch|1970(?:-01-01)?))\b"
)
_INTEGER = pattern(
    r"^(?:an? |the )?(?:(?:unique|positive|sequential|serial|surrogate|(?:auto|system)[- ]?"
    r"(?:increment(?:ing|ed)?|generated)),? ){0,3}(?P<word>integer|numeric)\b(?! (?:or|and))"
)


def storage_claims(reading: Reading) -> Iterator[Stated]:
    for said in reading.said(_PLAIN_NUMBER):
        yield StoredAs(type="number", **said.about())
    for said in reading.said(_STORED):
        word = said("stored") or said("of") or said("named") or said("column") or said("aside")
        for type_, words in _TYPES.items():
            if re.fullmatch(words, word, re.IGNORECASE):
                # Tools call whatever is not a number "text", as SQLite does.
                yield StoredAs(type=type_, **said.about(type_ == "text" and not said("stored")))  # pyright: ignore[reportArgumentType]
    for said in reading.said(_EPOCH):
        yield StoredAs(type="number", **said.about())
    for said in reading.said(_INTEGER):
        yield StoredAs(
            type="integer" if said("word").lower() == "integer" else "number", **said.about()
        )
