"""Who is calling: a browser with a session, or a program with a token."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, parse_cookie
from django.utils.functional import SimpleLazyObject
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer, SessionAuth

from games.accounts.models import ApiToken, User, digest_of
from games.accounts.sessions import SessionStore, signed_in_with
from games.core.db.queries import fetch_one

# Plain SQL takes a fifth of the ORM's time, which counts when everyone reconnects at once.
_TOKEN_OWNER = """
    SELECT token.user_id, token.id FROM accounts_apitoken token
    JOIN accounts_user account ON account.id = token.user_id
    WHERE token.digest = %s AND account.is_active
"""


@dataclass(frozen=True, slots=True)
class Credential:
    """What a socket signed in with, kept so that it can be checked again while it is open."""

    user_id: int
    token_id: int | None = None
    session_key: str | None = None
    """It is as the cookie has it, not as it is stored."""
    saved_settings: dict[str, Any] | None = field(default=None, compare=False)


def credential_of_token(secret: str) -> Credential | None:
    row = fetch_one(_TOKEN_OWNER, digest_of(secret.strip()))
    return None if row is None else Credential(*row)


def token_in(headers: Mapping[str, str]) -> str | None:
    """Any other scheme is not ours: a private club's proxy may ask for Basic authentication."""
    scheme, _, secret = headers.get("authorization", "").strip().partition(" ")
    return secret if scheme.lower() == "bearer" else None


def credentials_in(requests: Sequence[Mapping[str, str]]) -> list[Credential | None]:
    """Find the credential in each request's headers."""
    jars = [parse_cookie(headers.get("cookie", "")) for headers in requests]
    keys = [jar.get(settings.SESSION_COOKIE_NAME, "") for jar in jars]
    sessions = _credentials_of_sessions(keys)
    return [
        sessions.get(key) if secret is None else credential_of_token(secret)
        for key, secret in zip(keys, map(token_in, requests), strict=True)
    ]


def _credentials_of_sessions(keys: Iterable[str | None]) -> dict[str, Credential]:
    return {
        key: Credential(user.pk, session_key=key, saved_settings=user.saved_settings)
        for key, user in signed_in_with(keys).items()
    }


def read_again(credentials: Collection[Credential]) -> dict[Credential, Credential]:
    """Give each as it is now, unless a sign-out, new password, revocation or ban has ended it."""
    tokens = ApiToken.objects.filter(pk__in={each.token_id for each in credentials})
    current = [
        *starmap(Credential, tokens.filter(user__is_active=True).values_list("user", "pk")),
        *_credentials_of_sessions(each.session_key for each in credentials).values(),
    ]
    return {each: each for each in current}


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        credential = credential_of_token(token)
        if credential is None:
            raise AuthenticationError
        request.user = User.objects.get(pk=credential.user_id)
        return request.user


class CookieAuth(SessionAuth):
    def __call__(self, request: HttpRequest) -> object:
        # Without a session the answer is "sign in", not a complaint about CSRF.
        return super().__call__(request) if request.user.is_authenticated else None


def _anyone(request: HttpRequest) -> AnonymousUser:
    return AnonymousUser()


SIGNED_IN = [TokenAuth(), CookieAuth()]
ANYONE = [*SIGNED_IN, _anyone]
"""For routes that are public, but say more to a player who is known."""


def player(request: HttpRequest) -> User:
    """In a view or route that requires signing in."""
    assert isinstance(request.user, User)
    return request.user


def uses_token(request: HttpRequest) -> bool:
    """In a route, where a token that is sent comes before any cookie."""
    return token_in(request.headers) is not None


def viewer(request: HttpRequest) -> User | None:
    if type(request.user) is SimpleLazyObject:  # type: ignore[comparison-overlap]
        assert isinstance(request.session, SessionStore)
        request.user = request.session.account() or get_user(request)
    return request.user if isinstance(request.user, User) else None
