"""What a socket signed in with, kept so that it can be checked again while the socket is open."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpRequest, parse_cookie
from django.utils import timezone

from games.accounts.models import ApiToken, User

# Plain SQL takes a fifth of the ORM's time, which counts when everyone reconnects at once.
_TOKEN_OWNER = """
    SELECT token.user_id, token.id FROM accounts_apitoken token
    JOIN accounts_user account ON account.id = token.user_id
    WHERE token.digest = %s AND account.is_active
"""


@dataclass(frozen=True, slots=True)
class Credential:
    user_id: int
    token_id: int | None = None
    session_key: str | None = None
    password_hash: str | None = None


def credential_of_token(secret: str) -> Credential | None:
    with connection.cursor() as cursor:
        cursor.execute(_TOKEN_OWNER, [ApiToken.digest_of(secret.strip())])
        row = cursor.fetchone()
    return None if row is None else Credential(*row)


def credential_in(headers: Mapping[str, str]) -> Credential | None:
    if "authorization" in headers:
        scheme, _, secret = headers["authorization"].strip().partition(" ")
        return credential_of_token(secret) if scheme.lower() == "bearer" else None
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    if not (key.isascii() and key.isalnum()):
        return None
    request = HttpRequest()
    request.session = SessionStore(key)
    user = get_user(request)
    if not isinstance(user, User):
        return None
    return Credential(user.pk, session_key=key, password_hash=user.password)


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
        same_password = passwords.get(credential.user_id) == credential.password_hash
        return credential.session_key in session_keys and same_password

    return {credential for credential in credentials if not holds(credential)}
