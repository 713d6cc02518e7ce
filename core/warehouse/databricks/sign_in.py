"""Reaching a workspace and signing in, with no browser and no secret in any message."""

import os
import re
from typing import TYPE_CHECKING, Any

import requests
from urllib3.exceptions import ProtocolError

from ..address import Address
from ..base import Unavailable
from ..locate import is_host_of
from ..profiles import read_profile
from . import background
from .timing import Timing

if TYPE_CHECKING:
    from databricks.sdk.config import Config

_SECRETS = ("token", "password", "client_secret", "azure_client_secret")
_SECRET_VARIABLES = (
    *("DATABRICKS_TOKEN", "DATABRICKS_PASSWORD", "DATABRICKS_CLIENT_SECRET"),
    "ARM_CLIENT_SECRET",
)
_SDK_RETRY_SECONDS = 5


def sign_in(address: Address, timing: Timing, tick: background.Tick) -> "Config":
    settings = _settings(address)
    _trust_certificate_file()
    _reach(address, timing, tick)
    try:
        config = background.start(lambda: _configured(settings, timing))
        return background.outcome(config, tick, timing.reply)
    except (ValueError, OSError) as error:
        raise sign_in_failed(address, error) from None


def _configured(settings: dict[str, Any], timing: Timing) -> "Config":
    from databricks.sdk.config import Config

    config = Config(
        **settings
        | {"retry_timeout_seconds": _SDK_RETRY_SECONDS, "http_timeout_seconds": timing.reply}
    )
    config.authenticate()
    return config


def _settings(address: Address) -> dict[str, Any]:
    """A named profile outranks the environment, whose token may be another workspace's."""
    settings: dict[str, Any] = dict(read_profile(address.profile)) if address.profile else {}
    if "token" in settings:
        settings.setdefault("auth_type", "pat")
    elif "client_secret" in settings:
        settings.setdefault("auth_type", "oauth-m2m")
    if settings.get("auth_type", os.environ.get("DATABRICKS_AUTH_TYPE")) == "external-browser":
        raise Unavailable(f"lakevet opens no browser. Run {_login(address)}, and try again.")
    token = settings.get("token", os.environ.get("DATABRICKS_TOKEN", "")).strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise Unavailable(f"The token for {address.label} holds a space or a stray character.")
    if "auth_type" not in settings and not _environment_is_for(address):
        settings["auth_type"] = "databricks-cli"
    named = {"host": address.host, "profile": address.profile, "token": token}
    return settings | {name: value for name, value in named.items() if value}


def _environment_is_for(address: Address) -> bool:
    host = os.environ.get("DATABRICKS_HOST")
    return not host or is_host_of(host, address)


def _trust_certificate_file() -> None:
    if bundle := os.environ.get("SSL_CERT_FILE"):
        if not os.path.isfile(bundle):
            raise Unavailable(f"SSL_CERT_FILE names {bundle}, which is not a file.")
        # The SDK fetches tokens with bare `requests`, which reads only its own variable.
        os.environ["REQUESTS_CA_BUNDLE"] = bundle


def _reach(address: Address, timing: Timing, tick: background.Tick) -> None:
    """Any HTTP status will do. The libraries would retry a dead address for minutes."""
    url = f"{address.host}/.well-known/databricks-config"
    try:
        reply = background.start(
            lambda: requests.get(url, timeout=timing.reply, allow_redirects=False)
        )
        background.outcome(reply, tick, timing.reach)
    except requests.exceptions.SSLError as error:
        if "CERTIFICATE_VERIFY_FAILED" not in str(error):
            raise Unavailable(f"{address.label} does not speak HTTPS. Check the port.") from None
        raise Unavailable(
            f"The certificate of {address.label} is not trusted. Check the host, or name your "
            "organisation's CA bundle in SSL_CERT_FILE."
        ) from None
    except OSError as error:
        if not (error.args and isinstance(error.args[0], ProtocolError)):
            raise unreachable(address) from None


def unreachable(address: Address) -> Unavailable:
    return Unavailable(f"Cannot reach {address.label}. Check the host, the port and the network.")


def signed_out(address: Address) -> Unavailable:
    return Unavailable(
        f"{address.label} refused the token or sign-in: it is wrong or has expired. "
        f"Renew the token, or run {_login(address)}."
    )


def sign_in_failed(address: Address, error: Exception) -> Unavailable:
    reason = without_secrets(str(error), address)
    if "cannot configure default credentials" in reason:
        reason = "no token, client secret or CLI login was found"
    reason = re.split(r"\. (?:Config|Env): |\n", reason.removeprefix("default auth: "))[0]
    return Unavailable(
        f"Cannot sign in to {address.label}: {reason[:300].rstrip('.') or 'no reply'}. "
        f"Set DATABRICKS_TOKEN, name a --profile, or run {_login(address)}."
    )


def without_secrets(message: str, address: Address) -> str:
    profile = read_profile(address.profile) if address.profile else {}
    for secret in (*map(profile.get, _SECRETS), *map(os.environ.get, _SECRET_VARIABLES)):
        if secret and secret.strip():
            message = re.sub(rf"(?<!\w){re.escape(secret.strip())}(?!\w)", "***", message)
    return message


def _login(address: Address) -> str:
    target = f"--profile {address.profile}" if address.profile else f"--host {address.host}"
    return f"databricks auth login {target}"
