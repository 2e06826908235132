"""Django's sessions in the database, stored so that a backup is safe to move and to lose.

A row has only a hash of its cookie, so whoever reads it cannot sign in. Its data is not signed with
the secret key, so it still works on a machine that has another.
"""

import json
from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.base_session import AbstractBaseSession
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import BigIntegerField, QuerySet
from django.db.models.expressions import RawSQL
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.accounts.models import User, digest_of
from games.core.db.queries import placeholders

# Cookies have names of their own, since every site on a host shares them, whatever its port.
MESSAGES_COOKIE = "rouge_noir_messages"
BEGAN_BY = "began_by"
"""A key of the session. It is "sign-up" in the browser that made the account, or else "link"."""
_COLUMN_LENGTH = 40
_RENEWED_EVERY = timedelta(hours=1)
# Every request needs its session, its account, and whether staff have left that a notice.
_SESSION_AND_ACCOUNT = """
    SELECT account.*, session_key, session_data, expire_date < %s AS is_due, EXISTS (
        SELECT 1 FROM moderation_decision WHERE player_id = account.id AND unread
    ) AS has_notices
    FROM django_session LEFT JOIN accounts_user account ON account.id = CAST({} AS bigint)
    WHERE expire_date > %s AND session_key IN {}
"""
# A migration has indexed these, so a change to one needs another.
_ACCOUNT_ID = {
    "sqlite": f"IIF(json_valid(session_data), json_extract(session_data, '$.{SESSION_KEY}'), 0)",
    "postgresql": f"""substring(session_data FROM '"{SESSION_KEY}" *: *"([0-9]+)"')""",
}


def stored_key(cookie: str | None) -> str:
    return digest_of(cookie or "")[:_COLUMN_LENGTH]


def _read(keys: Collection[str]) -> Iterable[Any]:
    """Read sessions, each as the account that it names, in one query and so at one moment."""
    query = _SESSION_AND_ACCOUNT.format(_ACCOUNT_ID[connection.vendor], placeholders(keys))
    now = timezone.now()
    due = now + timedelta(seconds=settings.SESSION_COOKIE_AGE) - _RENEWED_EVERY
    moments = map(connection.ops.adapt_datetimefield_value, (due, now))
    return User.objects.raw(query, [*moments, *keys]) if keys else ()


def is_signed_in(session: "SessionBase | dict[str, Any]", account: User) -> bool:
    """Make the checks of `django.contrib.auth.get_user`."""
    if not account.is_active or str(account.pk) != session.get(SESSION_KEY):
        return False
    return constant_time_compare(session.get(HASH_SESSION_KEY, ""), account.get_session_auth_hash())


def _accounts(keys: Collection[str]) -> dict[str, User]:
    decode = SessionStore().decode
    return {
        row.session_key: row for row in _read(keys) if is_signed_in(decode(row.session_data), row)
    }


def account_behind(key: str) -> User | None:
    """Say who a session is signed in as, given its key as it is stored."""
    return _accounts([key]).get(key)


def signed_in_with(cookies: Iterable[str | None]) -> dict[str, User]:
    """Give the account for each session cookie that is signed in."""
    keys = {stored_key(cookie): cookie for cookie in cookies if cookie}
    return {keys[key]: account for key, account in _accounts(keys).items()}


def sessions_of(user: User) -> QuerySet[Session]:
    """Find those that name the account, whether or not they are still signed in."""
    account = RawSQL(f"CAST({_ACCOUNT_ID[connection.vendor]} AS bigint)", [], BigIntegerField())
    return Session.objects.alias(account=account).filter(account=user.pk)


def keep_signed_in(user: User, keys: Collection[str]) -> None:
    """Carry these sessions over a change of password, in the same transaction."""
    store, change = SessionStore(), {HASH_SESSION_KEY: user.get_session_auth_hash()}
    for session in Session.objects.select_for_update().filter(pk__in=keys):
        session.session_data = store.encode(store.decode(session.session_data) | change)
        session.save(update_fields=["session_data"])


def came_by_link(request: HttpRequest) -> bool:
    return request.session.get(BEGAN_BY) == "link"


class SessionStore(db.SessionStore):
    _account: Any = None

    # Django's own would query by the cookie itself. These call the methods below.
    aload, aexists, acreate = SessionBase.aload, SessionBase.aexists, SessionBase.acreate
    asave, adelete = SessionBase.asave, SessionBase.adelete

    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            return dict(json.loads(session_data))
        except ValueError:
            return {}

    def load(self) -> dict[str, Any]:
        for row in _read([stored_key(self.session_key)]):
            self._account = row
            return self.decode(row.session_data)
        self.flush()  # so that a key which the browser chose is never stored
        return {}

    def account(self) -> User | None:
        """Return the account that was read with the session, if it is plainly signed in.

        Django's `get_user` decides every other case, such as a ban or a changed password.
        """
        account = self._account if SESSION_KEY in self else None
        return account if account and is_signed_in(self, account) else None

    def renew(self) -> bool:
        """Put off its end, if that is due. Its data is left alone, as a form may be changing it."""
        if not (self._account and self._account.is_due and self.account()):
            return False
        end = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        return bool(Session.objects.filter(pk=stored_key(self.session_key)).update(expire_date=end))

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data)
        session.session_key = stored_key(session.session_key)
        return session

    def delete(self, session_key: str | None = None) -> None:
        if cookie := session_key or self.session_key:
            super().delete(stored_key(cookie))


def set_private_cookie(
    response: HttpResponse, name: str, value: str, max_age: int | timedelta | None
) -> None:
    """Set one that is guarded as the session's is, and that no script can read."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age, secure=secure, httponly=True, samesite="Lax")


class _MessageCookie(CookieStorage):
    cookie_name = MESSAGES_COOKIE


class Messages(FallbackStorage):
    storage_classes = (_MessageCookie, SessionStorage)
