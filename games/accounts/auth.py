"""Who is calling the API: a browser with a session, or a program with a token."""

from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer, SessionAuth

from games.accounts.credentials import credential_of_token, token_in
from games.accounts.models import User
from games.accounts.sessions import SessionStore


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
