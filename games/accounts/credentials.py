"""What a socket signed in with, kept so that it can be checked again while the socket is open."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.accounts.cookies import session_key_in
from games.accounts.models import ApiToken, User
from games.core.database import fetch_one

# Plain SQL takes a fifth of the ORM's time, which counts when everyone reconnects at once.
_TOKEN_OWNER = """
    SELECT token.user_id, token.id FROM accounts_apitoken token
    JOIN accounts_user account ON account.id = token.user_id
    WHERE token.digest = %s AND account.is_active
"""
_SESSION_DATA = (
    "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
)
_PASSWORD_HASH = "SELECT password FROM accounts_user WHERE id = %s AND is_active"


@dataclass(frozen=True, slots=True)
class Credential:
    user_id: int
    token_id: int | None = None
    session_key: str | None = None
    password_hash: str | None = None


def credential_of_token(secret: str) -> Credential | None:
    row = fetch_one(_TOKEN_OWNER, ApiToken.digest_of(secret.strip()))
    return None if row is None else Credential(*row)


def token_in(headers: Mapping[str, str]) -> str | None:
    """Any other scheme is not ours: a private club's proxy may ask for Basic authentication."""
    scheme, _, secret = headers.get("authorization", "").strip().partition(" ")
    return secret if scheme.lower() == "bearer" else None


def credential_in(headers: Mapping[str, str]) -> Credential | None:
    if (secret := token_in(headers)) is not None:
        return credential_of_token(secret)
    key = session_key_in(parse_cookie(headers.get("cookie", "")))
    return None if key is None else _credential_of_session(key)


def _credential_of_session(key: str) -> Credential | None:
    """The checks of `django.contrib.auth.get_user`."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    stored = fetch_one(_SESSION_DATA, key, now)
    session = SessionStore().decode(stored[0]) if stored else {}
    if SESSION_KEY not in session:
        return None
    user_id = int(session[SESSION_KEY])
    if (account := fetch_one(_PASSWORD_HASH, user_id)) is None:
        return None
    expected = User(password=account[0]).get_session_auth_hash()
    if not constant_time_compare(session.get(HASH_SESSION_KEY, ""), expected):
        return None
    return Credential(user_id, session_key=key, password_hash=account[0])


def lapsed(credentials: Collection[Credential]) -> set[Credential]:
    """Those ended by signing out, a new password, a revoked token, a ban or a deletion."""
    users = User.objects.filter(pk__in={each.user_id for each in credentials}, is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    tokens = ApiToken.objects.filter(pk__in={each.token_id for each in credentials})
    token_ids = set(tokens.values_list("pk", flat=True))
    sessions = Session.objects.filter(
        pk__in={each.session_key for each in credentials}, expire_date__gt=timezone.now()
    )
    session_keys = set(sessions.values_list("pk", flat=True))

    def holds(credential: Credential) -> bool:
        if credential.token_id is not None:
            return credential.token_id in token_ids and credential.user_id in passwords
        if credential.session_key is None or credential.session_key not in session_keys:
            return False
        if passwords.get(credential.user_id) == credential.password_hash:
            return True
        # A guest who adds a password keeps the session.
        return _credential_of_session(credential.session_key) is not None

    return {credential for credential in credentials if not holds(credential)}
