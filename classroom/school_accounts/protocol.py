"""Talking to the provider. Authlib does the protocol, and checks each token."""

from hashlib import sha256
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.models import Provider
from classroom.signing_in import addresses

PATIENCE_SECONDS = 5
ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")
WRONG_CLIENT = ("invalid_client", "unauthorized_client")
STALE = ("mismatching_state", "invalid_grant")


class NotSignedIn(Exception):
    """Nothing that an admin need hear of: a refusal, or a page that was stale or forged."""


class ProviderProblem(Exception):
    """The message is one line, for an admin."""


class Account(NamedTuple):
    key: str
    # For its owner to recognise it by. It is never stored.
    label: str


def return_address(request: HttpRequest) -> str:
    return addresses.join_url(request) + reverse("classroom:school_account_return")


def is_private_line(address: str) -> bool:
    """HTTPS, or this computer."""
    try:
        parts = urlsplit(address)
        if parts.scheme != "http":
            return parts.scheme == "https" and bool(parts.hostname)
        return parts.hostname == "localhost" or ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return False


def discover(issuer: str) -> tuple[str, dict[str, str]]:
    """The issuer as the provider writes it, and its endpoints."""
    address = f"{issuer.rstrip('/')}/.well-known/openid-configuration"
    try:
        said = requests.get(address, timeout=PATIENCE_SECONDS, allow_redirects=False).json()
        named, endpoints = str(said["issuer"]), {name: str(said[name]) for name in ENDPOINTS}
    except (ValueError, KeyError, TypeError):
        raise ProviderProblem(_("No OpenID Connect provider answers at that address.")) from None
    except requests.RequestException:
        raise ProviderProblem(_("Cardinal could not reach that address securely.")) from None
    if named.rstrip("/") != issuer.rstrip("/"):
        raise ProviderProblem(
            _("That provider calls itself %s. Give your school’s own.") % named[:200]
        )
    if not all(map(is_private_line, endpoints.values())):
        raise ProviderProblem(_("That provider does not use HTTPS."))
    return named, endpoints


def check_client(provider: Provider, request: HttpRequest) -> None:
    """Redeem a code that was never given. A provider looks at who is asking before the code."""
    try:
        _client(provider).fetch_access_token(redirect_uri=return_address(request), code="none")
    except AuthlibBaseError as error:
        if error.error in WRONG_CLIENT:
            raise _wrong_client() from None
    except requests.RequestException:
        raise _unreachable() from None


def send_to(provider: Provider, request: HttpRequest) -> HttpResponse:
    # A shared computer may still have the last person's account open.
    response: HttpResponse = _client(provider).authorize_redirect(
        request, return_address(request), prompt="select_account"
    )
    return response


def account_returning(provider: Provider, request: HttpRequest) -> Account:
    if "code" not in request.GET:
        raise NotSignedIn
    expected = {
        "iss": {"essential": True, "value": provider.issuer},
        "aud": {"essential": True, "value": provider.client_id},
    }
    try:
        claims = _client(provider).authorize_access_token(request, claims_options=expected)[
            "userinfo"
        ]
    except requests.RequestException:
        raise _unreachable() from None
    except (AuthlibBaseError, KeyError, ValueError) as error:
        code = getattr(error, "error", "")
        if code in STALE:
            raise NotSignedIn from None
        raise _wrong_client() if code in WRONG_CLIENT else _refused(error) from None
    if provider.domain and provider.domain not in (claims.get("hd"), claims.get("tid")):
        raise ProviderProblem(_("An account from outside %s was refused.") % provider.domain[:200])
    key = sha256(f"{provider.issuer} {claims['sub']}".encode()).hexdigest()
    return Account(key, str(claims.get("email") or claims.get("name") or "")[:200])


def _client(provider: Provider) -> Any:
    return OAuth().register(
        "school",
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        authorize_url=provider.endpoints["authorization_endpoint"],
        access_token_url=provider.endpoints["token_endpoint"],
        jwks_uri=provider.endpoints["jwks_uri"],
        client_kwargs={
            # Google and Microsoft name the school only to those who ask for these.
            "scope": "openid email profile",
            "code_challenge_method": "S256",
            "default_timeout": PATIENCE_SECONDS,
        },
    )


def _wrong_client() -> ProviderProblem:
    return ProviderProblem(_("The provider refused the client id or secret. A secret can expire."))


def _unreachable() -> ProviderProblem:
    return ProviderProblem(_("Cardinal could not reach the provider."))


def _refused(error: Exception) -> ProviderProblem:
    refusal = _("Its token was refused (%s). Check the issuer, and this computer’s clock.")
    return ProviderProblem(refusal % str(error)[:100])
