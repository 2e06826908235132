"""What a socket signed in with, kept so that it can be checked again while the socket is open."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.accounts.models import ApiToken, User
from games.accounts.sessions import SessionStore, stored_key
from games.core.db.queries import fetch_all, fetch_one, placeholders

# Plain SQL takes a fifth of the ORM's time, which counts when everyone reconnects at once.
_TOKEN_OWNER = """
    SELECT token.user_id, token.id FROM accounts_apitoken token
    JOIN accounts_user account ON account.id = token.user_id
    WHERE token.digest = %s AND account.is_active
"""
_SESSION_DATA = (
    "SELECT session_key, session_data FROM django_session WHERE expire_date > %s AND session_key IN"
)
_PASSWORD_HASHES = "SELECT id, password FROM accounts_user WHERE is_active AND id IN"


@dataclass(frozen=True, slots=True)
class Credential:
    user_id: int
    token_id: int | None = None
    session_key: str | None = None
    """As the cookie has it."""
    password_hash: str | None = None


def credential_of_token(secret: str) -> Credential | None:
    row = fetch_one(_TOKEN_OWNER, ApiToken.digest_of(secret.strip()))
    return None if row is None else Credential(*row)


def token_in(headers: Mapping[str, str]) -> str | None:
    """Any other scheme is not ours: a private club's proxy may ask for Basic authentication."""
    scheme, _, secret = headers.get("authorization", "").strip().partition(" ")
    return secret if scheme.lower() == "bearer" else None


def credentials_in(requests: Sequence[Mapping[str, str]]) -> list[Credential | None]:
    """From the headers of each."""
    jars = [parse_cookie(headers.get("cookie", "")) for headers in requests]
    keys = [jar.get(settings.SESSION_COOKIE_NAME) for jar in jars]
    sessions = credentials_of_sessions({key for key in keys if key})
    return [
        sessions.get(key or "") if secret is None else credential_of_token(secret)
        for key, secret in zip(keys, map(token_in, requests), strict=True)
    ]


def credentials_of_sessions(keys: Collection[str]) -> dict[str, Credential]:
    """The checks of `django.contrib.auth.get_user`."""
    if not keys:
        return {}
    now, store = connection.ops.adapt_datetimefield_value(timezone.now()), SessionStore()
    cookies = {stored_key(key): key for key in keys}
    stored = fetch_all(f"{_SESSION_DATA} {placeholders(cookies)}", now, *cookies)
    sessions = {cookies[key]: store.decode(data) for key, data in stored}
    owners = {key: int(each[SESSION_KEY]) for key, each in sessions.items() if SESSION_KEY in each}
    if not owners:
        return {}
    hashes = dict(fetch_all(f"{_PASSWORD_HASHES} {placeholders(owners)}", *owners.values()))
    account, found = User(), {}
    for key, user_id in owners.items():
        if user_id in hashes:
            account.password = hashes[user_id]
            given = sessions[key].get(HASH_SESSION_KEY, "")
            if constant_time_compare(given, account.get_session_auth_hash()):
                found[key] = Credential(user_id, session_key=key, password_hash=account.password)
    return found


def lapsed(credentials: Collection[Credential]) -> set[Credential]:
    """Those ended by signing out, a new password, a revoked token, a ban or a deletion."""
    users = User.objects.filter(pk__in={each.user_id for each in credentials}, is_active=True)
    passwords = dict(users.values_list("pk", "password"))
    tokens = ApiToken.objects.filter(pk__in={each.token_id for each in credentials})
    token_ids = set(tokens.values_list("pk", flat=True))
    sessions = Session.objects.filter(
        pk__in={stored_key(each.session_key) for each in credentials},
        expire_date__gt=timezone.now(),
    )
    session_keys = set(sessions.values_list("pk", flat=True))

    def holds(credential: Credential) -> bool:
        if credential.token_id is not None:
            return credential.token_id in token_ids and credential.user_id in passwords
        if credential.session_key is None or stored_key(credential.session_key) not in session_keys:
            return False
        if passwords.get(credential.user_id) == credential.password_hash:
            return True
        # A guest who adds a password keeps the session.
        return bool(credentials_of_sessions([credential.session_key]))

    return {credential for credential in credentials if not holds(credential)}
