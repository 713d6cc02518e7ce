"""What a failure of the connector means for the statement that met it."""

import re

from databricks.sql.exc import (
    Error,
    RequestError,
    ReydenThriftUnsupportedError,
    ServerOperationError,
)

from ..address import Address
from ..base import NotSent, Refused, Unavailable, Uncertain, WarehouseError
from .sign_in import servers_reason, signed_out, without_secrets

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
_THROTTLE = "UC_INFORMATION_SCHEMA_PER_METASTORE_DB_RATE_LIMIT_EXCEEDED"
_QUOTA = re.compile(r"quota|maximum number|cannot create", re.IGNORECASE)
_EXPIRED = re.compile(r"[\w.:\s]*Invalid SessionHandle")
_MAX_MESSAGE_LENGTH = 1000


class Busy(Uncertain):
    """HTTP 429, 503 and the like."""

    def __init__(self, status: int, address: Address, reason: str) -> None:
        state = "is limiting requests" if status == 429 else "is not answering for now"
        super().__init__(f"{address.label} {state} (HTTP {status}).{reason}")
        self.status = status


class Throttled(Uncertain):
    """The metastore's rate limit, which comes as an SQL error and can last for minutes."""


class RealTime(Unavailable):
    def __init__(self, warehouse: str, reason: str = "") -> None:
        super().__init__(
            f"The warehouse {warehouse} is Real-Time, which lakevet cannot use.{reason} "
            "Choose another with --warehouse."
        )


class _BadRequest(Uncertain):
    """On an open session it may be the session's fault, and a new one tells."""


def explain(error: Exception, address: Address, warehouse: str) -> WarehouseError:
    cause = error.args[1] if isinstance(error, RequestError) and error.args[1:] else error
    if isinstance(cause, WarehouseError):
        return cause
    if not isinstance(error, Error):
        return _from_status(None, "", address, warehouse)
    said = error.context.get("error-message") if isinstance(error, RequestError) else error.message
    if _EXPIRED.match(said or ""):
        return NotSent(f"The session on the warehouse {warehouse} had expired.")
    if isinstance(error, RequestError):
        reason = servers_reason(said, address)
        return _from_status(error.context.get("http-code"), reason, address, warehouse)
    return _from_answer(error, address)


def explain_opening(error: Exception, address: Address, warehouse: str) -> WarehouseError:
    # Told that a warehouse is Real-Time, the connector tries a backend that is not installed.
    if isinstance(error.__cause__, ReydenThriftUnsupportedError):
        return RealTime(warehouse, servers_reason(error.__cause__.message, address))
    failure = explain(error, address, warehouse)
    return Unavailable(str(failure)) if isinstance(failure, _BadRequest) else failure


def _from_status(
    status: int | None, reason: str, address: Address, warehouse: str
) -> WarehouseError:
    if status == 401:
        return signed_out(address, reason)
    if status == 403:
        advice = reason or " Renew the token or sign-in, or ask for CAN USE on that warehouse."
        return Unavailable(
            f"{address.label} refused access to the warehouse {warehouse!r} (HTTP 403).{advice}"
        )
    if status == 400:
        advice = reason or " Check the host, and choose from lakevet warehouses."
        return _BadRequest(
            f"{address.label} refused a request to the warehouse {warehouse!r} (HTTP 400).{advice}"
        )
    if status in (404, 405, 501):
        return Unavailable(
            f"{address.label} has no warehouse {warehouse!r} that answers (HTTP {status}).{reason} "
            "Check the host, and choose from lakevet warehouses."
        )
    if status and status > 400:
        return Busy(status, address, reason)
    return Uncertain(f"The reply from {address.label} was lost.")


def _from_answer(error: Error, address: Address) -> WarehouseError:
    message = without_secrets(str(error.message or "The warehouse gave no reason."), address)
    # What follows is a Java stack trace, or the statement again.
    message = re.split(r"\n\s*(?:at |== SQL|JVM stacktrace)", message)[0].strip()
    message = message[:_MAX_MESSAGE_LENGTH]
    found = _ERROR_CLASS.search(message)
    error_class = found and (found[1] or found[2])
    # A quota has the same class, and no wait lifts it.
    if _THROTTLE in message or (error_class == "RESOURCE_EXHAUSTED" and not _QUOTA.search(message)):
        return Throttled(message)
    if _PASSING_CLASS.search(error_class) if error_class else _PASSING_PROSE.search(message):
        return Uncertain(message)
    if error_class or isinstance(error, ServerOperationError):
        return Refused(message, error_class)
    return Uncertain(message)
