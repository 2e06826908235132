"""Who is calling: a browser with a session, or a program with a token."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, parse_cookie
from django.utils.functional import SimpleLazyObject
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer, SessionAuth

from games.accounts.models import ApiToken, User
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


def credential_of_token(secret: str) -> Credential | None:
    row = fetch_one(_TOKEN_OWNER, ApiToken.digest_of(secret.strip()))
    return None if row is None else Credential(*row)


def token_in(headers: Mapping[str, str]) -> str | None:
    """Any other scheme is not ours: a private club's proxy may ask for Basic authentication."""
    scheme, _, secret = headers.get("authorization", "").strip().partition(" ")
    return secret if scheme.lower() == "bearer" else None


def credentials_in(requests: Sequence[Mapping[str, str]]) -> list[Credential | None]:
    """Find the credential in each request's headers."""
    jars = [parse_cookie(headers.get("cookie", "")) for headers in requests]
    keys = [jar.get(settings.SESSION_COOKIE_NAME, "") for jar in jars]
    sessions = {key: Credential(pk, session_key=key) for key, pk in signed_in_with(keys).items()}
    return [
        sessions.get(key) if secret is None else credential_of_token(secret)
        for key, secret in zip(keys, map(token_in, requests), strict=True)
    ]


def lapsed(credentials: Collection[Credential]) -> set[Credential]:
    """Find those ended by signing out, a new password, a revoked token, a ban or a deletion."""
    tokens = ApiToken.objects.filter(pk__in={each.token_id for each in credentials})
    token_ids = set(tokens.filter(user__is_active=True).values_list("pk", flat=True))
    sessions = signed_in_with(each.session_key for each in credentials)
    return {
        each
        for each in credentials
        if each.token_id not in token_ids and sessions.get(each.session_key or "") != each.user_id
    }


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
