"""Check digits as SQL conditions on `value`, so that no number has to leave the warehouse."""

from string import ascii_uppercase
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

_DIGITS = "regexp_replace(value, '[^0-9]', '')"
_LONGEST_CARD = 19
_IBAN_AS_DIGITS = 72
_DIGITS_PER_PIECE = 12


class Weighted(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The digits, each times its weight, add up to one of the `remainders` of `modulus`."""

    weights: Annotated[list[int], Meta(min_length=1, max_length=40)]
    modulus: Annotated[int, Meta(ge=2)]
    remainders: Annotated[list[int], Meta(min_length=1)] = msgspec.field(
        default_factory=lambda: [0]
    )


Checksum = Literal["luhn", "iban"] | Weighted


def checksum_sql(checksum: Checksum) -> str:
    if isinstance(checksum, Weighted):
        return _weighted(checksum)
    return _luhn() if checksum == "luhn" else _iban()


def _digit(digits: str, place: int) -> str:
    # No cast, which ANSI mode could refuse.
    return f"(ascii(substring({digits}, {place}, 1)) - 48)"


def _weighted(checksum: Weighted) -> str:
    digits = f"lpad({_DIGITS}, {len(checksum.weights)}, '0')"
    terms = (f"{weight} * {_digit(digits, n)}" for n, weight in enumerate(checksum.weights, 1))
    remainders = ", ".join(map(str, checksum.remainders))
    return f"pmod({' + '.join(terms)}, {checksum.modulus}) IN ({remainders})"


def _luhn() -> str:
    digits = f"lpad({_DIGITS}, {_LONGEST_CARD}, '0')"
    doubled = f"translate({digits}, '0123456789', '0246813579')"
    terms = (_digit(digits if n % 2 else doubled, n) for n in range(1, _LONGEST_CARD + 1))
    return f"({' + '.join(terms)}) % 10 = 0"


def _iban() -> str:
    """The remainder by 97 of a number too long for any type, so it is taken piece by piece."""
    compact = "regexp_replace(upper(value), '[^0-9A-Z]', '')"
    number = f"concat(substring({compact}, 5), left({compact}, 4))"
    for code, letter in enumerate(ascii_uppercase, 10):
        number = f"replace({number}, '{letter}', '{code}')"
    number = f"lpad({number}, {_IBAN_AS_DIGITS}, '0')"
    terms = (
        f"CAST(substring({number}, {start + 1}, {_DIGITS_PER_PIECE}) AS BIGINT) * "
        f"{pow(10, _IBAN_AS_DIGITS - _DIGITS_PER_PIECE - start, 97)}"
        for start in range(0, _IBAN_AS_DIGITS, _DIGITS_PER_PIECE)
    )
    return f"({' + '.join(terms)}) % 97 = 1"
