"""What a failure of the connector means for the statement that met it."""

import re

from databricks.sql.exc import Error, RequestError, ServerOperationError

from ..address import Address
from ..base import NotSent, Refused, Unavailable, Uncertain, WarehouseError
from .sign_in import signed_out, without_secrets

_ERROR_CLASS = re.compile(
    r"\[(?:RequestId=\S+ ErrorClass=)?([A-Z][A-Z0-9_]+)(?:\.[\w.]+)?\]|^([A-Z][A-Z_]{3,}):"
)
_PASSING_CLASS = re.compile(
    r"CANCEL|TIMEOUT|TIMED_OUT|DEADLINE|TEMPORAR|REQUEST_LIMIT|TOO_MANY_REQUESTS|INTERNAL_ERROR"
)
_PASSING_PROSE = re.compile(
    r"(query|statement|operation|job)\b[^`'\"]*\b(cancell?ed|timed out)\b|too many requests",
    re.IGNORECASE,
)
_EXPIRED = re.compile(r"[\w.:\s]*Invalid SessionHandle")
_MAX_MESSAGE_LENGTH = 1000


class Busy(Uncertain):
    """HTTP 429, 503 and the like."""

    def __init__(self, status: int, address: Address) -> None:
        reason = "is limiting requests" if status == 429 else "is not answering for now"
        super().__init__(f"{address.label} {reason} (HTTP {status}).")
        self.status = status


def explain(error: Exception, address: Address, warehouse: str) -> WarehouseError:
    cause = error.args[1] if isinstance(error, RequestError) and error.args[1:] else error
    if isinstance(cause, WarehouseError):
        return cause
    if isinstance(error, Error) and _EXPIRED.match(str(error.message)):
        return NotSent(f"The session on the warehouse {warehouse} had expired.")
    if isinstance(error, RequestError):
        return _from_status(error.context.get("http-code"), address, warehouse)
    if isinstance(error, Error):
        return _from_answer(error, address)
    return _from_status(None, address, warehouse)


def _from_status(status: int | None, address: Address, warehouse: str) -> WarehouseError:
    if status == 401:
        return signed_out(address)
    if status == 403:
        return Unavailable(
            f"{address.label} refused the token or sign-in for the warehouse {warehouse!r}. "
            "Renew it, or ask for CAN USE on that warehouse."
        )
    if status in (400, 404, 405, 501):
        return Unavailable(
            f"{address.label} has no warehouse {warehouse!r} that answers (HTTP {status}). "
            "Check the host, and choose from lakevet warehouses."
        )
    if status and status > 400:
        return Busy(status, address)
    return Uncertain(f"The reply from {address.label} was lost.")


def _from_answer(error: Error, address: Address) -> WarehouseError:
    message = without_secrets(str(error.message or "The warehouse gave no reason."), address)
    # What follows is a Java stack trace, or the statement again.
    message = re.split(r"\n\s*(?:at |== SQL|JVM stacktrace)", message)[0].strip()
    message = message[:_MAX_MESSAGE_LENGTH]
    found = _ERROR_CLASS.search(message)
    error_class = found and (found[1] or found[2])
    if _PASSING_CLASS.search(error_class) if error_class else _PASSING_PROSE.search(message):
        return Uncertain(message)
    if error_class or isinstance(error, ServerOperationError):
        return Refused(message, error_class)
    return Uncertain(message)
