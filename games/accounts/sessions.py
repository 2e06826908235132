"""Django's sessions in the database, stored so that a backup is safe to move and to lose.

A row has only a hash of its cookie, so whoever reads it cannot sign in. Its data is not signed with
the secret key, so it still works on a machine that has another.
"""

import hashlib
import json
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import connection
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.accounts.models import User

_COLUMN_LENGTH = 40
# Every request needs its session, its account, and whether staff have left that a notice.
_SESSION_AND_ACCOUNT = """
    SELECT account.*, session_data, EXISTS (
        SELECT 1 FROM moderation_decision WHERE player_id = account.id AND unread
    ) AS has_notices
    FROM django_session LEFT JOIN accounts_user account ON account.id = CAST({} AS bigint)
    WHERE session_key = %s AND expire_date > %s
"""
_ACCOUNT_ID = {
    "sqlite": f"IIF(json_valid(session_data), json_extract(session_data, '$.{SESSION_KEY}'), 0)",
    "postgresql": f"""substring(session_data FROM '"{SESSION_KEY}" *: *"([0-9]+)"')""",
}


def stored_key(cookie: str | None) -> str:
    """A cookie is 165 random bits, so a fast hash is enough."""
    return hashlib.sha256((cookie or "").encode()).hexdigest()[:_COLUMN_LENGTH]


class SessionStore(db.SessionStore):
    _account: User | None = None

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
        query = _SESSION_AND_ACCOUNT.format(_ACCOUNT_ID[connection.vendor])
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        for row in User.objects.raw(query, [stored_key(self.session_key), now]):
            self._account = row
            return self.decode(vars(row).pop("session_data"))
        self._session_key = None
        return {}

    def account(self) -> User | None:
        """Return the account that was read with the session, if it is plainly signed in.

        Django's `get_user` decides every other case, such as a ban or a changed password.
        """
        account_id, password_hash = self.get(SESSION_KEY), self.get(HASH_SESSION_KEY, "")
        account = self._account
        if account is None or not account.is_active or str(account.pk) != account_id:
            return None
        is_current = constant_time_compare(password_hash, account.get_session_auth_hash())
        return account if is_current else None

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data)
        session.session_key = stored_key(session.session_key)
        return session

    def delete(self, session_key: str | None = None) -> None:
        if cookie := session_key or self.session_key:
            super().delete(stored_key(cookie))
